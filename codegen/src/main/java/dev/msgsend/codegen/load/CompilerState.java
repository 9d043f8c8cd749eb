package dev.msgsend.codegen.load;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.pass.CodeSize;
import dev.msgsend.codegen.support.Stops;
import dev.msgsend.internal.WeakInterner;
import dev.msgsend.layout.BareIvar;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the compiler keeps for each runtime. */
public final class CompilerState {
  private static final int MAX_FILE_NAME = 100;

  public final DynRuntime runtime;

  /** The runtime's private side. */
  public final Internals internals;

  /** Null unless the runtime lets the embedder stop its guests. */
  public final @Nullable Stops stops;

  /** Whether a tool is attached, so that even an eager runtime must interpret its new bodies. */
  public volatile boolean isWatched;

  /** Counts the methods that have asked for padding. */
  public final AtomicInteger turns = new AtomicInteger();

  /** How many adaptive bodies have run. A lost count is harmless. */
  public int bodiesStarted;

  /** The estimated size past which a body is split. Tests lower it. */
  public volatile int maxMethodBytes = CodeSize.MAX_COMPILED;

  /** The guard at which each specialized body exits whatever it finds, or -1. Tests set it. */
  public volatile int forcedExit = -1;

  /** How many classes have had each name, for as long as one of them is loaded. */
  private final WeakInterner<String, AtomicInteger> namesakes = new WeakInterner<>();

  private final Map<String, Integer> dumped = new HashMap<>();

  /** Not a lambda, since linking one would delay the first class. */
  private static final class Factory implements Function<DynRuntime, CompilerState> {
    @Override
    public CompilerState apply(DynRuntime runtime) {
      return new CompilerState(runtime);
    }
  }

  private CompilerState(DynRuntime runtime) {
    this.runtime = runtime;
    this.internals = Internals.MODEL;
    this.stops = runtime.options().stopping() ? new Stops() : null;
    // The JVM's first trace initializes a class that all others need. Guest frames are often first
    // asked for at the end of the stack, where that would fail for good.
    var unused = Thread.currentThread().getStackTrace();
  }

  public static CompilerState of(DynRuntime runtime) {
    return runtime.service(CompilerState.class, new Factory());
  }

  /** Whether numbers may lose their boxes: see {@link BareIvar} and {@link NumberBox}. */
  public boolean unboxes() {
    return runtime.options().adaptiveCompilation() && !runtime.options().numberIdentity();
  }

  /**
   * Whether a value of the primitive type may go without its box. The box is then made later, or
   * more than once, so the guest must not be able to tell boxes apart.
   */
  public boolean mayStayBare(Class<?> type) {
    return type == boolean.class || ((type == long.class || type == double.class) && unboxes());
  }

  /** A loader for code that is to be unloaded on its own. */
  public CodeLoader newLoader() {
    return new CodeLoader(runtime.options().classLoader(), internals);
  }

  /**
   * A name for a declared class that tells it from its living namesakes, so that specialized code
   * can refer to both.
   */
  public String jvmNameFor(String name, CodeLoader loader) {
    AtomicInteger count = namesakes.add(name, new AtomicInteger());
    loader.keep(count);
    int number = count.incrementAndGet();
    return number == 1 ? name : name + "$" + number;
  }

  /** Writes a copy of a class file to the dump folder, if there is one. */
  public void dump(String className, byte[] bytes) {
    Path folder = runtime.options().dumpFolder().orElse(null);
    if (folder == null) {
      return;
    }
    try {
      Files.createDirectories(folder);
      Files.write(folder.resolve(fileName(className)), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write a class to the dump folder " + folder, e);
    }
  }

  /** Only characters that every file system takes, and distinct even where case is ignored. */
  private synchronized String fileName(String className) {
    String safe = className.replaceAll("[^A-Za-z0-9$]", "_");
    safe = safe.substring(0, Math.min(safe.length(), MAX_FILE_NAME));
    int count = dumped.merge(safe.toLowerCase(Locale.ROOT), 1, Integer::sum);
    return safe + (count == 1 ? "" : "-" + count) + ".class";
  }
}
