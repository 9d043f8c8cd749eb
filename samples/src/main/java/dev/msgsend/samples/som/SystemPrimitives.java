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
final class SystemPrimitives {
  /** Unwinds the program, so that {@code exit:} ends it and not the JVM. */
  static final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Exit(int status) {
      super(null, null, false, false);
      this.status = status;
    }
  }

  private SystemPrimitives() {}

  static @Nullable Object global(Universe universe, Object self, @Nullable Object name) {
    Object value = cell(universe, name).get();
    return value == DynRuntime.ABSENT ? null : value;
  }

  static Object globalPut(
      Universe universe, Object self, @Nullable Object name, @Nullable Object value) {
    cell(universe, name).set(value);
    return self;
  }

  static Object hasGlobal(Universe universe, Object self, @Nullable Object name) {
    return cell(universe, name).get() != DynRuntime.ABSENT;
  }

  static @Nullable Object load(Universe universe, Object self, @Nullable Object name) {
    return universe.loader.load(symbolText(name));
  }

  static @Nullable String loadFile(Object self, @Nullable Object name) {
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
  static Object exit(Object self, @Nullable Object status) {
    throw new Exit(within(status, Integer.MIN_VALUE, Integer.MAX_VALUE, "a status"));
  }

  static Object printString(Universe universe, Object self, @Nullable Object text) {
    universe.out.print(text(text));
    return self;
  }

  static Object printNewline(Universe universe, Object self) {
    universe.out.println();
    return self;
  }

  static Object errorPrint(Universe universe, Object self, @Nullable Object text) {
    universe.err.print(text(text));
    return self;
  }

  static Object errorPrintln(Universe universe, Object self, @Nullable Object text) {
    universe.err.println(text(text));
    return self;
  }

  static Object printStackTrace(Universe universe, Object self) {
    SomError.printFrames(universe.out);
    return true;
  }

  static Object time(Universe universe, Object self) {
    return (System.nanoTime() - universe.startNanos) / 1_000_000;
  }

  static Object ticks(Universe universe, Object self) {
    return (System.nanoTime() - universe.startNanos) / 1000;
  }

  static Object fullGC(Object self) {
    System.gc();
    return true;
  }

  private static Global cell(Universe universe, @Nullable Object name) {
    return universe.runtime.global(symbolText(name));
  }
}
