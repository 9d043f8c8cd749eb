package dev.msgsend.samples.lox;

import dev.msgsend.RuntimeOptions;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a program ended. Of a runtime error, it keeps the message and the innermost line. */
record Outcome(int status, List<String> out, List<String> err) {
  private static final Pattern COMMENT = Pattern.compile("// (?:expect: ?(?<out>.*)"
      + "|expect runtime error: (?<runtime>.+)"
      + "|(?:\\[(?:java )?line (?<line>\\d+)] )?(?<syntax>Error.*))");

  static Outcome ofRunning(Path file, RuntimeOptions options) throws Exception {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    LoxCommand command = new LoxCommand(options);
    command.takePlain(List.of(file.toString()));
    int status = command.run(new PrintWriter(out), new PrintWriter(err));
    List<String> report = err.toString().lines().toList();
    if (status == 70 && report.size() > 1) {
      report = List.of(report.get(0), report.get(1).replaceFirst("] in .*", "]"));
    }
    return new Outcome(status, out.toString().lines().toList(), report);
  }

  /** What a program's comments say of it. */
  static Outcome statedIn(List<String> source) {
    int status = 0;
    List<String> out = new ArrayList<>();
    List<String> err = new ArrayList<>();
    for (int line = 1; line <= source.size(); line++) {
      Matcher comment = COMMENT.matcher(source.get(line - 1));
      if (!comment.find()) {
        continue;
      }
      String place =
          "[line " + (comment.group("line") == null ? line : comment.group("line")) + "]";
      if (comment.group("out") != null) {
        out.add(comment.group("out"));
      } else if (comment.group("runtime") != null) {
        status = 70;
        err.addAll(List.of(comment.group("runtime"), place));
      } else {
        status = 65;
        err.add(place + " " + comment.group("syntax"));
      }
    }
    return new Outcome(status, out, err);
  }
}
