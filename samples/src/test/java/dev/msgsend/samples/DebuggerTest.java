package dev.msgsend.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.tools.DebugAdapter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.ExceptionInfoArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.SetVariableArguments;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DebuggerTest {
  @TempDir
  Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aBreakpointStopsInAFunctionThatHasBeenHot() throws Exception {
    Path file = write("hot.lox", """
        fun goesOn(n) {
          var answer = n >= 0;
          return answer;
        }
        fun main() {
          var i = 0;
          while (goesOn(i)) {
            i = i + 1;
            if (i == 2000000) print "hot";
          }
          print "ended é";
        }
        main();
        """);
    try (Editor editor = new Editor("lox")) {
      editor.launch(file, false);
      assertThat(editor.printed.take()).isEqualTo("stdout: hot");
      assertThat(editor.breakAt(file, 3)[0].isVerified()).isTrue();
      assertThat(editor.awaitStop()).isEqualTo("breakpoint [goesOn:3, main:7, script:13]");
      assertThat(editor.resume()).isEqualTo("breakpoint [goesOn:3, main:7, script:13]");
      int locals = editor.scope(0, 0);
      assertThat(Double.valueOf(editor.variables(locals).get("n").getValue())).isGreaterThan(2e6);

      SetVariableArguments change = new SetVariableArguments();
      change.setVariablesReference(locals);
      change.setName("answer");
      change.setValue("false");
      editor.adapter.setVariable(change).get();
      assertThat(editor.resume()).isEqualTo("exit 0");
      assertThat(editor.printed).containsExactly("stdout: ended é");
      editor.adapter.disconnect(new DisconnectArguments()).get();
      assertThat(editor.process.waitFor()).isZero();
    }
  }

  @Test
  void stepsShowVariablesAndAnUncaughtExceptionKeepsItsFrames() throws Exception {
    Path file = write("steps.lox", """
        class Box {}
        fun outer(start) {
          var box = Box();
          box.label = "a";

          fun add(n) {
            start = start + n;
            return start;
          }
          add(1);
          add(2);
          add(nil);
        }
        outer(10);
        """);
    try (Editor editor = new Editor("lox")) {
      editor.breakAt(file, 5, 99);
      editor.launch(file, true);
      assertThat(editor.awaitStop()).isEqualTo("breakpoint [outer:6, script:14]");
      assertThat(editor.moved)
          .extracting(each -> each.isVerified() + " " + each.getLine())
          .containsExactlyInAnyOrder("true 6", "false null");
      assertThat(editor.stepOver()).isEqualTo("step [outer:10, script:14]");
      int locals = editor.scope(0, 0);
      assertThat(editor.values(locals))
          .containsExactly("start = 10", "box = Box instance", "add = <fn add>");
      assertThat(editor.values(editor.variables(locals).get("box").getVariablesReference()))
          .containsExactly("label = \"a\"");

      assertThat(editor.stepIn()).isEqualTo("step [add:7, outer:10, script:14]");
      assertThatThrownBy(() -> editor.values(locals))
          .hasMessageContaining("no stopped thread has the variables reference");
      assertThat(editor.values(editor.scope(0, 1))).containsExactly("start = 10");
      EvaluateArguments hover = new EvaluateArguments();
      hover.setFrameId(editor.frames().get(1).getId());
      hover.setExpression("box.label");
      assertThat(editor.adapter.evaluate(hover).get().getResult()).isEqualTo("\"a\"");

      assertThat(editor.stepOut()).isEqualTo("step [outer:10, script:14]");
      assertThat(editor.stepOver()).isEqualTo("step [outer:11, script:14]");
      assertThat(editor.stepOver()).isEqualTo("step [outer:12, script:14]");
      assertThat(editor.resume()).isEqualTo("exception [add:7, outer:12, script:14]");
      assertThat(editor.values(editor.scope(0, 0))).containsExactly("n = nil");
      assertThat(editor.values(editor.scope(1, 0))).contains("start = 13");
      ExceptionInfoArguments why = new ExceptionInfoArguments();
      why.setThreadId(editor.thread);
      assertThat(editor.adapter.exceptionInfo(why).get().getDescription())
          .startsWith("Operands must be");
      assertThat(editor.resume()).isEqualTo("exit 70");
    }
  }

  @Test
  void somShowsIvarsAndAnExitIsNoException() throws Exception {
    Path file = write("Main.som", """
        Main = ( | total |
          run = (
            total := 0.
            #(5 6) do: [ :each |
              total := total + each ].
            system exit: 3 )
        )
        """);
    try (Editor editor = new Editor("som")) {
      editor.breakAt(file, 5);
      editor.launch(file, true);
      assertThat(editor.awaitStop()).isEqualTo("breakpoint [closure in Main run:5, Main run:4]");
      editor.breakAt(file);
      assertThat(editor.stepOver()).isEqualTo("step [closure in Main run:5, Main run:4]");
      int locals = editor.scope(0, 0);
      assertThat(editor.values(locals)).containsExactly("self = an instance of Main", "each = 6");
      assertThat(editor.values(editor.variables(locals).get("self").getVariablesReference()))
          .containsExactly("total = 5");
      assertThat(editor.stepOut()).isEqualTo("step [Main run:6]");
      assertThat(editor.resume()).isEqualTo("exit 3");
    }
  }

  @Test
  void inputThatIsNotTheProtocolEndsTheSessionWithOneLine() {
    for (String input : new String[] {"hello\r\n\r\n", "Content-Length: 4\r\n\r\n{not"}) {
      assertThatIOException()
          .isThrownBy(() -> DebugAdapter.serve(
              (file, arguments, out, err) -> null,
              new ByteArrayInputStream(input.getBytes(UTF_8)),
              OutputStream.nullOutputStream()))
          .withMessageMatching(
              "the debugger's client sent what is not the Debug Adapter Protocol .*");
    }
  }

  @Test
  void badRequestsAreRefusedAndAClientThatGoesAwayLeavesNoGuestSuspended() throws Exception {
    Path file = write("spin.lox", "print \"go\";\nwhile (true) {}\n");
    try (Editor editor = new Editor("lox")) {
      assertThatThrownBy(() -> editor.launch(folder.resolve("none.lox"), false))
          .hasMessageEndingWith("none.lox: there is no such file");
      assertThatThrownBy(() -> editor.adapter.launch(Map.of()).get())
          .hasMessageContaining("needs 'program'");
      assertThatThrownBy(() -> editor.adapter.attach(Map.of()).get())
          .hasMessageContaining("does not support");
      assertThatThrownBy(editor::frames).hasMessageContaining("there is no thread 0");
      assertThat(editor.breakAt(folder.resolve("none.lox"), 1)[0].isVerified()).isFalse();

      editor.launch(file, false);
      editor.printed.take();
      editor.thread = editor.adapter.threads().get().getThreads()[0].getId();
      assertThatThrownBy(editor::stepOver).hasMessageContaining("is not stopped");
      PauseArguments pause = new PauseArguments();
      pause.setThreadId(editor.thread);
      editor.adapter.pause(pause).get();
      assertThat(editor.awaitStop()).isEqualTo("pause [script:2]");

      editor.process.getOutputStream().close();
      assertThat(editor.process.waitFor()).isEqualTo(74);
      assertThat(new String(editor.process.getErrorStream().readAllBytes(), UTF_8))
          .isEqualToIgnoringNewLines("the debugger's client went away, so the program was stopped");
    }
  }
}
