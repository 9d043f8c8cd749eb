package dev.msgsend.tools;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourcePresentationHint;

/**
 * Matches the file names of guest code with the client's. Each may reach a file by another path.
 */
final class Sources {
  private final Client client;
  private final Map<String, Optional<Path>> guestFiles = new ConcurrentHashMap<>();

  /** An editor would open a second window for a file under another path. */
  private final Map<Path, String> spellings = new ConcurrentHashMap<>();

  Sources(Client client) {
    this.client = client;
  }

  /** The real path of a guest's file, if it is on disk. */
  Optional<Path> find(String guestFile) {
    return guestFiles.computeIfAbsent(guestFile, name -> real(name, false));
  }

  /** The real path of a file that the client names. */
  Optional<Path> find(Source source) {
    String path = BadRequest.require(source.getPath(), "source.path");
    Optional<Path> found = real(path, client.usesUris);
    found.ifPresent(file -> spellings.put(file, path));
    return found;
  }

  private static Optional<Path> real(String name, boolean isUri) {
    try {
      Path path = isUri ? Path.of(URI.create(name)) : Path.of(name);
      return Optional.of(path.toRealPath()).filter(Files::isRegularFile);
    } catch (IOException | IllegalArgumentException | FileSystemNotFoundException noSuchFile) {
      return Optional.empty();
    }
  }

  Source describe(String guestFile) {
    Source source = new Source();
    Path file = find(guestFile).orElse(null);
    if (file == null) {
      source.setName(guestFile);
      source.setPresentationHint(SourcePresentationHint.DEEMPHASIZE);
    } else {
      Path named = Path.of(guestFile).toAbsolutePath().normalize();
      source.setName(String.valueOf(named.getFileName()));
      source.setPath(spellings.getOrDefault(
          file, client.usesUris ? named.toUri().toString() : named.toString()));
    }
    return source;
  }
}
