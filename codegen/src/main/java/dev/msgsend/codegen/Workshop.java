package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What code generation keeps for each runtime: the shared loader, cells and the dump folder. */
final class Workshop {
  private static final int MAX_FILE_NAME = 100;

  final CodeLoader sharedLoader;
  final Cells cells = new Cells(this);

  /** Counts the methods that have asked for a {@link Padding}. */
  final AtomicInteger turns = new AtomicInteger();

  private final ClassLoader parent;
  private final @Nullable Path dumpFolder;
  private final Map<String, Integer> dumped = new HashMap<>();

  Workshop(DynRuntime runtime) {
    parent = runtime.options().classLoader();
    dumpFolder = runtime.options().dumpFolder().orElse(null);
    sharedLoader = new CodeLoader(parent);
  }

  CodeLoader newLoader() {
    return new CodeLoader(parent);
  }

  void dump(String className, byte[] bytes) {
    if (dumpFolder == null) {
      return;
    }
    Path file = dumpFolder.resolve(fileName(className));
    try {
      Files.createDirectories(dumpFolder);
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write a class to the dump folder " + dumpFolder, e);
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
