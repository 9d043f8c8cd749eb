package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.DaemonThreads;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a runtime. Immutable: each {@code with} method gives a changed copy. Only
 * {@link #withNumberIdentity} and {@link #withJavaSelectors} change what a program computes. The
 * others change how it gets there, so tests use them to hold every call site in one state and every
 * body in one tier.
 */
public final class RuntimeOptions {
  private int coldCalls = 2;
  private int inlineLimit = 8;
  private int relinkBudget = 24;
  private long quietNanos = 100_000_000;
  private boolean siteTracking;
  private boolean adaptiveCompilation;
  private int compileThreshold = 250;
  private Executor compileExecutor = new DaemonThreads("msgsend compiler");
  private int recompileBudget = 32;
  private boolean numberIdentity = true;
  private boolean stopping = true;
  private ClassLoader classLoader = RuntimeOptions.class.getClassLoader();
  private @Nullable Path dumpFolder;
  private @Nullable JavaSelectors javaSelectors;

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
    RuntimeOptions copy = copy();
    copy.coldCalls = inRange("cold calls", calls, Integer.MAX_VALUE);
    return copy.published();
  }

  /** How many guards, at most 64, a site chains before it turns megamorphic. Default 8. */
  public RuntimeOptions withInlineLimit(int guards) {
    RuntimeOptions copy = copy();
    copy.inlineLimit = inRange("the inline limit", guards, 64);
    return copy.published();
  }

  /**
   * How often a site relinks, for any cause, before it turns unstable; with 0 it stays unstable.
   * Default 24.
   */
  public RuntimeOptions withRelinkBudget(int relinks) {
    RuntimeOptions copy = copy();
    copy.relinkBudget = inRange("the relink budget", relinks, Integer.MAX_VALUE);
    return copy.published();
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
    RuntimeOptions copy = copy();
    copy.quietNanos = period.toNanos();
    return copy.published();
  }

  /**
   * Whether call sites keep the records that a site report needs. Off by default, and then free.
   */
  public RuntimeOptions withSiteTracking(boolean tracking) {
    RuntimeOptions copy = copy();
    copy.siteTracking = tracking;
    return copy.published();
  }

  /**
   * The loader whose classes the runtime may keep alive, and the parent of its generated code. Java
   * receivers from a loader that this one cannot see work, but calls of their Java methods are not
   * inlined. Default: the library's own.
   */
  public RuntimeOptions withClassLoader(ClassLoader loader) {
    RuntimeOptions copy = copy();
    copy.classLoader = requireNonNull(loader, "loader");
    return copy.published();
  }

  /**
   * A folder that gets a copy of every generated class file, for {@code javap}. None by default.
   */
  public RuntimeOptions withDumpFolder(Path folder) {
    RuntimeOptions copy = copy();
    copy.dumpFolder = requireNonNull(folder, "folder");
    return copy.published();
  }

  /**
   * Whether bodies start in an interpreter, and are compiled from their profile once they are hot.
   * Off by default: each body is then compiled as it is declared, and its frames are plain JVM
   * frames that a Java debugger can step through.
   */
  public RuntimeOptions withAdaptiveCompilation(boolean adaptive) {
    RuntimeOptions copy = copy();
    copy.adaptiveCompilation = adaptive;
    return copy.published();
  }

  /**
   * How many calls and rounds of its loops a body runs in the interpreter before adaptive
   * compilation takes it; {@link Integer#MAX_VALUE} is for ever. Default 250.
   */
  public RuntimeOptions withCompileThreshold(int runs) {
    RuntimeOptions copy = copy();
    copy.compileThreshold = inRange("the compile threshold", runs, Integer.MAX_VALUE);
    return copy.published();
  }

  /**
   * Where adaptive compilation does work that would hold a guest up, such as compiling a very long
   * body. By default each task has a daemon thread, which ends with it. {@code Runnable::run} keeps
   * all work on the guest's thread.
   */
  public RuntimeOptions withCompileExecutor(Executor executor) {
    RuntimeOptions copy = copy();
    copy.compileExecutor = requireNonNull(executor, "executor");
    return copy.published();
  }

  /**
   * How many specialized versions in a row a body or a loop may lose before they have paid for
   * themselves. It then runs general code for a while; with 0 it always does. Default 32.
   */
  public RuntimeOptions withRecompileBudget(int versions) {
    RuntimeOptions copy = copy();
    copy.recompileBudget = inRange("the recompile budget", versions, Integer.MAX_VALUE);
    return copy.published();
  }

  /**
   * Whether two boxes of the same {@code long} or {@code double} are different objects to the
   * language's Java code. True by default. Without that identity, adaptive compilation keeps
   * numbers unboxed in variables, ivars and fields. A body finds equal numbers identical either
   * way.
   */
  public RuntimeOptions withNumberIdentity(boolean identity) {
    RuntimeOptions copy = copy();
    copy.numberIdentity = identity;
    return copy.published();
  }

  /**
   * Whether bodies check that the embedder has not stopped them. On by default. Once the JIT has
   * compiled it, a check costs nothing until a guest is stopped.
   */
  public RuntimeOptions withStopping(boolean stoppable) {
    RuntimeOptions copy = copy();
    copy.stopping = stoppable;
    return copy.published();
  }

  /**
   * The selectors that Java's {@code equals}, {@code hashCode}, {@code toString} and
   * {@code compareTo} send to this runtime's objects. By default, the
   * {@linkplain Policy#javaSelectors policy's}.
   */
  public RuntimeOptions withJavaSelectors(JavaSelectors selectors) {
    RuntimeOptions copy = copy();
    copy.javaSelectors = requireNonNull(selectors, "selectors");
    return copy.published();
  }

  /** See {@link #withJavaSelectors}. */
  public JavaSelectors javaSelectors() {
    return javaSelectors != null ? javaSelectors : JavaSelectors.none();
  }

  /** These options, with the policy's choice for what they leave open. */
  RuntimeOptions completedBy(Policy policy) {
    return javaSelectors != null ? this : withJavaSelectors(policy.javaSelectors());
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
    return Duration.ofNanos(quietNanos);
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

  /** See {@link #withAdaptiveCompilation}. */
  public boolean adaptiveCompilation() {
    return adaptiveCompilation;
  }

  /** See {@link #withCompileThreshold}. */
  public int compileThreshold() {
    return compileThreshold;
  }

  /** See {@link #withCompileExecutor}. */
  public Executor compileExecutor() {
    return compileExecutor;
  }

  /** See {@link #withRecompileBudget}. */
  public int recompileBudget() {
    return recompileBudget;
  }

  /** See {@link #withNumberIdentity}. */
  public boolean numberIdentity() {
    return numberIdentity;
  }

  /** See {@link #withStopping}. */
  public boolean stopping() {
    return stopping;
  }

  private RuntimeOptions copy() {
    RuntimeOptions copy = new RuntimeOptions();
    copy.coldCalls = coldCalls;
    copy.inlineLimit = inlineLimit;
    copy.relinkBudget = relinkBudget;
    copy.quietNanos = quietNanos;
    copy.siteTracking = siteTracking;
    copy.classLoader = classLoader;
    copy.dumpFolder = dumpFolder;
    copy.javaSelectors = javaSelectors;
    copy.adaptiveCompilation = adaptiveCompilation;
    copy.compileThreshold = compileThreshold;
    copy.compileExecutor = compileExecutor;
    copy.recompileBudget = recompileBudget;
    copy.numberIdentity = numberIdentity;
    copy.stopping = stopping;
    return copy;
  }

  private RuntimeOptions published() {
    VarHandle.releaseFence(); // The fields are not final, and options get shared between threads.
    return this;
  }

  private static int inRange(String what, int value, int most) {
    if (value < 0 || value > most) {
      throw new IllegalArgumentException(
          what + " must be between 0 and " + most + ", not " + value);
    }
    return value;
  }
}
