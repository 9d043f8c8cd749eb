package dev.msgsend.samples.lox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.BuildException;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.samples.launch.GuestProgram;
import dev.msgsend.samples.launch.SourceFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a file of Lox, or a prompt, and reports mistakes as a command should. */
final class Shell extends GuestProgram {
  private static final int SYNTAX_ERROR = 65;
  private static final int NO_INPUT = 66;
  private static final int RUNTIME_ERROR = 70;

  /** Null for a prompt on standard input. */
  private final @Nullable String file;

  private final RuntimeOptions options;
  private @Nullable Lox lox;

  Shell(@Nullable String file, RuntimeOptions options, PrintWriter out, PrintWriter err) {
    super(out, err, RUNTIME_ERROR);
    this.file = file;
    this.options = options;
  }

  private synchronized Lox lox() {
    if (lox == null) {
      lox = new Lox(options, out);
    }
    return lox;
  }

  @Override
  protected DynRuntime runtime() {
    return lox().runtime;
  }

  @Override
  protected int run() {
    try {
      return file == null
          ? prompt(new BufferedReader(new InputStreamReader(System.in, UTF_8)))
          : run(file, SourceFile.read(file));
    } catch (SourceFile.Unreadable | IOException e) {
      err.println(
          "Can't read " + (file == null ? "the input" : file) + ": " + e.getMessage() + ".");
      return NO_INPUT;
    }
  }

  int prompt(BufferedReader in) throws IOException {
    while (true) {
      out.append("> ").flush();
      String line = in.readLine();
      if (line == null) {
        out.println();
        return 0;
      }
      run("prompt", line);
    }
  }

  private int run(String name, String source) {
    try {
      List<Ast.Statement> program = Parser.parse(source);
      lox().compile(name, program).call();
      return 0;
    } catch (SyntaxError e) {
      err.println(e.getMessage());
      return SYNTAX_ERROR;
    } catch (LoxError | BuildException | VirtualMachineError e) {
      return fail(LoxError.describe(e), e);
    }
  }

  @Override
  protected String show(@Nullable Object value) {
    return value instanceof String text ? '"' + text + '"' : lox().text(value);
  }

  @Override
  protected List<String> describe(String problem, List<GuestFrame> frames) {
    List<String> lines = new ArrayList<>(List.of(problem));
    for (GuestFrame frame : frames) {
      String name = frame.name().equals("script") ? "script" : frame.name() + "()";
      lines.add("[line " + frame.line().orElse(1) + "] in " + name);
    }
    return lines;
  }
}
