package dev.msgsend.samples.som;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.msgsend.samples.launch.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where classes come from: the first folder that has one, or else the folders inside the jar. The
 * first folder is the program's own. The suffix is {@code .som} as the program's own file spells
 * it, which may be in capitals.
 */
record ClassPath(List<Path> folders, String suffix, List<String> builtIn) {
  /** The classes in the jar's {@code kernel} folder. Looking there would search the whole JDK. */
  static final Set<String> KERNEL = Set.of(
      "Array",
      "Block",
      "Block1",
      "Block2",
      "Block3",
      "Boolean",
      "Class",
      "Double",
      "False",
      "Integer",
      "Metaclass",
      "Method",
      "Nil",
      "Object",
      "Primitive",
      "String",
      "Symbol",
      "System",
      "True");

  record Source(String file, String text) {}

  @Nullable
  Source find(String className) {
    // A program can ask for any symbol, but only a name can be a class.
    if (!Scanner.isName(className)) {
      return null;
    }
    for (int i = 0; i < folders.size(); i++) {
      Path path = fileIn(folders.get(i), className);
      if (path != null && (i > 0 || !isReserved(className))) {
        return new Source(path.toString(), read(path.toString()));
      }
    }
    String file = className + ".som";
    for (String folder : builtIn) {
      try (InputStream in = ClassPath.class.getResourceAsStream(folder + "/" + file)) {
        if (in != null) {
          return new Source(file, new String(in.readAllBytes(), UTF_8));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return null;
  }

  /**
   * Whether the program's folder may not supply the class. A file there that happens to be named
   * like a class of the kernel would break every program beside it, so only a whole kernel counts.
   */
  boolean isReserved(String className) {
    Path own = folders.get(0);
    return KERNEL.contains(className)
        && (fileIn(own, "Object") == null
            || fileIn(own, "Class") == null
            || fileIn(own, "Metaclass") == null);
  }

  private @Nullable Path fileIn(Path folder, String className) {
    for (String each : List.of(suffix, ".som", ".SOM")) {
      Path path = folder.resolve(className + each);
      if (Files.isRegularFile(path)) {
        return path;
      }
    }
    return null;
  }

  private static String read(String file) {
    try {
      return SourceFile.read(file);
    } catch (SourceFile.Unreadable e) {
      throw new SomError(file, String.valueOf(e.getMessage()));
    }
  }
}
