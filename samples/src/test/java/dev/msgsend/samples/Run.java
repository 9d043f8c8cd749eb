package dev.msgsend.samples;

import java.io.PrintWriter;
import java.io.StringWriter;

/** One run of {@code samples.jar} in this JVM. */
public record Run(int status, String out, String err) {
  public static Run of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
    return new Run(status, out.toString(), err.toString());
  }
}
