package dev.msgsend.samples.launch;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads source files, which are UTF-8. */
public final class SourceFile {
  private SourceFile() {}

  /** A file that gives no text. The message is the cause, in words for the user. */
  public static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    private Unreadable(String problem, Exception cause) {
      super(problem, cause);
    }
  }

  /** The text of a file, exactly as it is saved. */
  public static String read(String file) throws Unreadable {
    try {
      return Files.readString(Path.of(file));
    } catch (NoSuchFileException | InvalidPathException e) {
      throw new Unreadable("there is no such file", e);
    } catch (AccessDeniedException e) {
      throw new Unreadable("permission to read it is denied", e);
    } catch (CharacterCodingException e) {
      throw new Unreadable("it is not saved as UTF-8", e);
    } catch (IOException e) {
      throw new Unreadable(String.valueOf(e.getMessage()), e);
    }
  }

  /** The text without a byte order mark, and with every line ended by a line feed. */
  public static String normalize(String text) {
    return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }
}
