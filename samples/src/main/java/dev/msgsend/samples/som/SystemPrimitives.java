package dev.msgsend.samples.som;

import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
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

  @Primitive("System>>global:")
  static @Nullable Object global(Universe universe, Object self, @Nullable Object name) {
    Object value = cell(universe, name).get();
    return value == DynRuntime.ABSENT ? null : value;
  }

  @Primitive("System>>global:put:")
  static Object putGlobal(
      Universe universe, Object self, @Nullable Object name, @Nullable Object value) {
    cell(universe, name).set(value);
    return self;
  }

  @Primitive("System>>hasGlobal:")
  static boolean hasGlobal(Universe universe, Object self, @Nullable Object name) {
    return cell(universe, name).get() != DynRuntime.ABSENT;
  }

  @Primitive("System>>load:")
  static @Nullable Object load(Universe universe, Object self, @Nullable Object name) {
    return universe.loader.load(Symbol.textOf(name)).orElse(null);
  }

  @Primitive("System>>loadFile:")
  static @Nullable String loadFile(Object self, @Nullable Object name) {
    try {
      return ClassPath.read(Path.of(StringPrimitives.text(name)));
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  @Primitive("System>>exit:")
  @SuppressWarnings("DoNotCallSuggester") // Only a send calls it.
  static Object exit(Object self, @Nullable Object status) {
    throw new Exit(
        IntegerPrimitives.within(status, Integer.MIN_VALUE, Integer.MAX_VALUE, "a status"));
  }

  @Primitive("System>>printString:")
  static Object print(Universe universe, Object self, @Nullable Object text) {
    universe.out.print(StringPrimitives.text(text));
    return self;
  }

  @Primitive("System>>printNewline")
  static Object printNewline(Universe universe, Object self) {
    universe.out.println();
    return self;
  }

  @Primitive("System>>errorPrint:")
  static Object errorPrint(Universe universe, Object self, @Nullable Object text) {
    universe.err.print(StringPrimitives.text(text));
    return self;
  }

  @Primitive("System>>errorPrintln:")
  static Object errorPrintln(Universe universe, Object self, @Nullable Object text) {
    universe.err.println(StringPrimitives.text(text));
    return self;
  }

  @Primitive("System>>printStackTrace")
  static boolean printStackTrace(Universe universe, Object self) {
    printFrames(universe.out);
    return true;
  }

  @Primitive("System>>time")
  static long milliseconds(Universe universe, Object self) {
    return microseconds(universe, self) / 1000;
  }

  @Primitive("System>>ticks")
  static long microseconds(Universe universe, Object self) {
    return (System.nanoTime() - universe.startNanos) / 1000;
  }

  @Primitive("System>>fullGC")
  static boolean fullGc(Object self) {
    System.gc();
    return true;
  }

  static void printFrames(PrintWriter to) {
    SomError.somFrames(new Throwable())
        .forEach(frame -> to.println("  at " + SomError.position(frame)));
  }

  private static Global cell(Universe universe, @Nullable Object name) {
    return universe.runtime.global(Symbol.textOf(name));
  }
}
