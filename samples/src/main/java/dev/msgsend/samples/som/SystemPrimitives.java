package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.symbolText;
import static dev.msgsend.samples.som.Values.text;
import static dev.msgsend.samples.som.Values.within;

import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.samples.launch.SourceFile;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Globals, files, output and time. */
public record SystemPrimitives(Universe universe) {
  /** Unwinds the program, so that {@code exit:} ends it and not the JVM. */
  static final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Exit(int status) {
      super(null, null, false, false);
      this.status = status;
    }
  }

  public @Nullable Object global(Object self, @Nullable Object name) {
    Object value = cell(name).get();
    return value == DynRuntime.ABSENT ? null : value;
  }

  public Object globalPut(Object self, @Nullable Object name, @Nullable Object value) {
    cell(name).set(value);
    return self;
  }

  public Object hasGlobal(Object self, @Nullable Object name) {
    return cell(name).get() != DynRuntime.ABSENT;
  }

  public @Nullable Object load(Object self, @Nullable Object name) {
    return universe.loader.load(symbolText(name));
  }

  public static @Nullable String loadFile(Object self, @Nullable Object name) {
    try {
      return SourceFile.read(text(name));
    } catch (SourceFile.Unreadable e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw new SomError(text(name), String.valueOf(e.getMessage()));
      }
      return null;
    }
  }

  @SuppressWarnings("DoNotCallSuggester") // Only a send calls it.
  public static Object exit(Object self, @Nullable Object status) {
    throw new Exit(within(status, Integer.MIN_VALUE, Integer.MAX_VALUE, "a status"));
  }

  public Object printString(Object self, @Nullable Object text) {
    universe.out.print(text(text));
    return self;
  }

  public Object printNewline(Object self) {
    universe.out.println();
    return self;
  }

  public Object errorPrint(Object self, @Nullable Object text) {
    universe.err.print(text(text));
    return self;
  }

  public Object errorPrintln(Object self, @Nullable Object text) {
    universe.err.println(text(text));
    return self;
  }

  public Object printStackTrace(Object self) {
    SomError.printFrames(universe.out);
    return true;
  }

  public Object time(Object self) {
    return (System.nanoTime() - universe.startNanos) / 1_000_000;
  }

  public Object ticks(Object self) {
    return (System.nanoTime() - universe.startNanos) / 1000;
  }

  public static Object fullGC(Object self) {
    System.gc();
    return true;
  }

  private Global cell(@Nullable Object name) {
    return universe.runtime.global(symbolText(name));
  }
}
