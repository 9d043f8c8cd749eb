package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a runtime. Immutable: each {@code with} method gives a changed copy. No setting
 * changes what a send does, only how it gets there, so tests use them to hold every call site in
 * one state.
 */
public final class RuntimeOptions {
  private int coldCalls = 2;
  private int inlineLimit = 8;
  private int relinkBudget = 24;
  private Duration quietPeriod = Duration.ofMillis(100);
  private boolean siteTracking;
  private ClassLoader classLoader = RuntimeOptions.class.getClassLoader();
  private @Nullable Path dumpFolder;

  private RuntimeOptions() {}

  /** The options that suit a language in production. */
  public static RuntimeOptions defaults() {
    return new RuntimeOptions();
  }

  /**
   * How many calls a site serves from the method cache before it links; {@link Integer#MAX_VALUE}
   * is for ever. Default 2.
   */
  public RuntimeOptions withColdCalls(int calls) {
    return copy(options -> options.coldCalls = inRange("cold calls", calls, Integer.MAX_VALUE));
  }

  /** How many guards, at most 64, a site chains before it turns megamorphic. Default 8. */
  public RuntimeOptions withInlineLimit(int guards) {
    return copy(options -> options.inlineLimit = inRange("the inline limit", guards, 64));
  }

  /**
   * How often a site relinks, for any cause, before it turns unstable; with 0 it stays unstable.
   * Default 24.
   */
  public RuntimeOptions withRelinkBudget(int relinks) {
    return copy(
        options -> options.relinkBudget = inRange("the relink budget", relinks, Integer.MAX_VALUE));
  }

  /**
   * How long the method of an unstable site must stay unchanged before the site links again.
   * Default 100 ms.
   */
  public RuntimeOptions withQuietPeriod(Duration period) {
    if (period.isNegative() || period.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "the quiet period must be between zero and a day, not " + period);
    }
    return copy(options -> options.quietPeriod = period);
  }

  /**
   * Whether call sites keep the records that a site report needs. Off by default, and then free.
   */
  public RuntimeOptions withSiteTracking(boolean tracking) {
    return copy(options -> options.siteTracking = tracking);
  }

  /**
   * The loader whose classes the runtime may keep alive, and the parent of its generated code. Java
   * receivers from a loader that this one cannot see work, but are never inlined. Default: the
   * library's own.
   */
  public RuntimeOptions withClassLoader(ClassLoader loader) {
    return copy(options -> options.classLoader = requireNonNull(loader, "loader"));
  }

  /**
   * A folder that gets a copy of every generated class file, for {@code javap}. None by default.
   */
  public RuntimeOptions withDumpFolder(Path folder) {
    return copy(options -> options.dumpFolder = requireNonNull(folder, "folder"));
  }

  /** See {@link #withColdCalls}. */
  public int coldCalls() {
    return coldCalls;
  }

  /** See {@link #withInlineLimit}. */
  public int inlineLimit() {
    return inlineLimit;
  }

  /** See {@link #withRelinkBudget}. */
  public int relinkBudget() {
    return relinkBudget;
  }

  /** See {@link #withQuietPeriod}. */
  public Duration quietPeriod() {
    return quietPeriod;
  }

  /** See {@link #withSiteTracking}. */
  public boolean siteTracking() {
    return siteTracking;
  }

  /** See {@link #withClassLoader}. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  /** See {@link #withDumpFolder}. */
  public Optional<Path> dumpFolder() {
    return Optional.ofNullable(dumpFolder);
  }

  private RuntimeOptions copy(Consumer<RuntimeOptions> change) {
    RuntimeOptions copy = new RuntimeOptions();
    copy.coldCalls = coldCalls;
    copy.inlineLimit = inlineLimit;
    copy.relinkBudget = relinkBudget;
    copy.quietPeriod = quietPeriod;
    copy.siteTracking = siteTracking;
    copy.classLoader = classLoader;
    copy.dumpFolder = dumpFolder;
    change.accept(copy);
    VarHandle.releaseFence(); // The fields are not final, and options get shared between threads.
    return copy;
  }

  private static int inRange(String what, int value, int most) {
    if (value < 0 || value > most) {
      throw new IllegalArgumentException(
          what + " must be between 0 and " + most + ", not " + value);
    }
    return value;
  }
}
