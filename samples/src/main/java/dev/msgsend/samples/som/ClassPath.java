package dev.msgsend.samples.som;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where classes come from: the first folder that has one, or else the folders inside the jar. */
record ClassPath(List<Path> folders, List<String> builtIn) {
  record Source(String file, String text) {}

  Optional<Source> find(String className) {
    // A program can ask for any symbol, but only a name can be a class.
    if (!Scanner.NAME.matcher(className).matches()) {
      return Optional.empty();
    }
    String file = className + ".som";
    try {
      for (Path folder : folders) {
        Path path = folder.resolve(file);
        if (Files.isRegularFile(path)) {
          return Optional.of(new Source(path.toString(), read(path)));
        }
      }
      for (String folder : builtIn) {
        try (InputStream in = ClassPath.class.getResourceAsStream(folder + "/" + file)) {
          if (in != null) {
            return Optional.of(new Source(file, new String(in.readAllBytes(), UTF_8)));
          }
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw new SomError(file, "cannot be read: " + e.getMessage());
    }
  }

  static String read(Path file) throws IOException {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new SomError(file.toString(), "expected UTF-8 text; save the file in that encoding");
    }
  }
}
