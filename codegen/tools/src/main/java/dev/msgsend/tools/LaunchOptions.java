package dev.msgsend.tools;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The arguments of a launch request. */
record LaunchOptions(Path program, List<String> arguments, boolean stopOnEntry, boolean noDebug) {
  static LaunchOptions of(Map<String, Object> request) {
    if (!(request.get("program") instanceof String program)) {
      throw new BadRequest("the launch request needs 'program', the path of the file to run");
    }
    if (!(request.getOrDefault("args", List.of()) instanceof List<?> arguments)
        || !arguments.stream().allMatch(String.class::isInstance)) {
      throw new BadRequest("'args' must be a list of strings");
    }
    return new LaunchOptions(
        find(request.get("cwd") instanceof String folder ? folder : "", program),
        arguments.stream().map(String.class::cast).toList(),
        Boolean.TRUE.equals(request.get("stopOnEntry")),
        Boolean.TRUE.equals(request.get("noDebug")));
  }

  private static Path find(String folder, String program) {
    try {
      Path file = Path.of(folder).resolve(program).toAbsolutePath();
      if (!Files.isRegularFile(file)) {
        throw new BadRequest("cannot launch " + file + ": there is no such file");
      }
      return file;
    } catch (InvalidPathException e) {
      throw new BadRequest("cannot launch " + program + ": " + e.getReason());
    }
  }
}
