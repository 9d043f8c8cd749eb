package dev.msgsend.bridge;

import dev.msgsend.RuntimeOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Copies the classes of views and peers to the runtime's dump folder. */
final class ClassDump {
  private final @Nullable Path folder;
  private final AtomicInteger count = new AtomicInteger();

  ClassDump(RuntimeOptions options) {
    folder = options.dumpFolder().orElse(null);
  }

  void write(String name, byte[] bytes) {
    if (folder == null) {
      return;
    }
    // The class builder's files have no dot in their stem, so the two never collide.
    String stem = name.replaceAll("[^A-Za-z0-9$]", "_") + "." + count.incrementAndGet();
    try {
      Files.write(Files.createDirectories(folder).resolve(stem + ".class"), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write a class to the dump folder " + folder, e);
    }
  }
}
