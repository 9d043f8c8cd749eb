package dev.msgsend.samples.lox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.States;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntSupplier;
import javax.script.Bindings;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EngineTest {
  private final ScriptEngineManager manager = new ScriptEngineManager();
  private final LoxEngine lox = (LoxEngine) manager.getEngineByExtension("lox");

  @Test
  void aScriptGivesItsLastExpression() throws ScriptException {
    assertThat(lox.eval(new StringReader("var a = 2; a * 3;"))).isEqualTo(6.0);
    assertThat(lox.eval("var b = a;")).isNull();
    assertThat(lox.eval("")).isNull();
  }

  @Test
  void bindingsAreGlobalsInBothDirections() throws ScriptException {
    lox.put("count", 3);
    lox.put("kept", 7);
    lox.put("nothing", null);
    manager.put("unit", 'm');
    lox.eval("count = count + 1; var label = nothing or \"k\" + unit;");
    assertThat(lox.get("count")).isEqualTo(4.0);
    assertThat(lox.get("kept")).isEqualTo(7);
    assertThat(lox.get("label")).isEqualTo("km");
    assertThat(lox.get("unit")).isNull();
  }

  @Test
  void eachSetOfBindingsHasItsOwnGlobals() throws ScriptException {
    Bindings other = lox.createBindings();
    lox.eval("var a = 1; var clock = 2;", other);
    assertThatThrownBy(() -> lox.eval("a;")).hasMessageStartingWith("Undefined variable 'a'.");
    assertThat(lox.eval("clock() > 0;")).isEqualTo(true);
    assertThat(lox.eval("a + clock;", other)).isEqualTo(3.0);
  }

  @Test
  void theFactorysSnippetsRunAndPrintToTheContextsWriter() throws ScriptException {
    StringWriter out = new StringWriter();
    lox.getContext().setWriter(out);
    ScriptEngineFactory factory = lox.getFactory();
    lox.eval("class A { show(x) { print x; } }");
    lox.eval(factory.getProgram(
        factory.getOutputStatement("hi"), factory.getMethodCallSyntax("A()", "show", "1")));
    assertThat(out.toString().lines()).containsExactly("hi", "1");
  }

  @Test
  void aMistakeNamesItsFileAndLineAndKeepsWhatRanBeforeIt() {
    lox.put(ScriptEngine.FILENAME, "rules.lox");
    assertThatThrownBy(() -> lox.eval("var a = 1;\n-nil;"))
        .isInstanceOf(ScriptException.class)
        .hasMessage("Operand must be a number. in rules.lox at line number 2");
    assertThat(lox.get("a")).isEqualTo(1.0);
    assertThatThrownBy(() -> lox.eval("\nprint;"))
        .isInstanceOf(ScriptException.class)
        .hasMessage("[line 2] Error at ';': Expect expression. in rules.lox at line number 2");
    assertThatThrownBy(() -> lox.eval("fun f() { f(); } f();"))
        .isInstanceOf(ScriptException.class)
        .hasMessageStartingWith("Stack overflow.");
  }

  @Test
  void javaCallsFunctionsClassesAndMethods() throws Exception {
    lox.eval("fun half(x) { return x / 2; } class Box { init(x) { this.x = x; this.f = half; }"
        + " plus(y) { return this.x + y; } }");
    assertThat(lox.invokeFunction("half", 5)).isEqualTo(2.5);
    Object box = lox.invokeFunction("Box", 1L);
    assertThat(lox.invokeMethod(box, "plus", 2)).isEqualTo(3.0);
    assertThat(lox.invokeMethod(box, "f", 2)).isEqualTo(1.0);
    assertThatThrownBy(() -> lox.invokeFunction("half"))
        .hasMessage("Expected 1 arguments but got 0.");
    assertThatThrownBy(() -> lox.invokeFunction("none")).isInstanceOf(NoSuchMethodException.class);
    assertThatThrownBy(() -> lox.invokeMethod(box, "x")).isInstanceOf(NoSuchMethodException.class);
    assertThatIllegalArgumentException().isThrownBy(() -> lox.invokeMethod("text", "plus"));
  }

  @Test
  @SuppressWarnings("unchecked")
  void functionsAndInstancesImplementInterfaces() throws ScriptException {
    Object answer =
        lox.eval("fun compare(a, b) { return b - a; } class A { getAsInt() { return 42; } } A();");
    List<Integer> numbers = new ArrayList<>(List.of(2, 3, 1));
    numbers.sort(lox.getInterface(Comparator.class));
    assertThat(numbers).containsExactly(3, 2, 1);
    assertThat(lox.getInterface(answer, IntSupplier.class).getAsInt()).isEqualTo(42);
    assertThat(lox.getInterface(Runnable.class)).isNull();
  }

  @Test
  void loxCallsAJavaFunctionWhichMayComeBack() throws ScriptException {
    lox.put("length", (Function<String, Integer>) String::length);
    lox.put("again", (Function<String, Object>) source -> {
      try {
        return lox.eval(source);
      } catch (ScriptException e) {
        throw new IllegalStateException(e);
      }
    });
    assertThat(lox.eval("var a = length(\"abc\"); again(\"a + 1;\");")).isEqualTo(4.0);
    assertThatThrownBy(() -> lox.eval("length(1);"))
        .isInstanceOf(ScriptException.class)
        .hasCauseInstanceOf(ClassCastException.class);
    assertThatThrownBy(() -> lox.eval("length();")).hasMessageContaining("Expected 1 arguments");
  }

  /** Binds a function that Lox can call. */
  private void putCallback(String name, Callable<Object> code) {
    lox.put(name, (Function<Object, Object>) ignored -> {
      try {
        return code.call();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    });
  }

  @Test
  void javaComesBackToTheFunctionsThatTheRunningScriptHasDeclared() throws ScriptException {
    putCallback("back", () -> lox.invokeFunction("f"));
    assertThat(lox.eval("fun f() { return 1; } back(nil);")).isEqualTo(1.0);
    assertThat(lox.eval("fun f() { return 2; } back(nil);")).isEqualTo(2.0);
  }

  @Test
  void javaComesBackWithOtherBindingsAndTheScriptKeepsItsOwn() throws ScriptException {
    Bindings other = lox.createBindings();
    other.put("a", 10);
    putCallback("back", () -> lox.eval("a = a + 1;", other));
    assertThat(lox.eval("var a = 1; back(nil) + a;")).isEqualTo(12.0);
    assertThat(other.get("a")).isEqualTo(11.0);
    assertThat(lox.get("a")).isEqualTo(1.0);
  }

  @Test
  void aBindingThatJavaChangesWhileAScriptRunsIsKept() throws ScriptException {
    lox.put("a", 1);
    putCallback("change", () -> lox.getBindings(ScriptContext.ENGINE_SCOPE).put("a", 2));
    lox.eval("change(nil);");
    assertThat(lox.get("a")).isEqualTo(2);
  }

  @Test
  void aBindingThatNoScriptCouldNameDoesNoHarm() throws ScriptException {
    lox.put("x".repeat(5000), 1);
    assertThat(lox.eval("1;")).isEqualTo(1.0);
  }

  @Test
  void printAndTheOperatorsAreNoMethodsToJava() throws ScriptException {
    Object instance = lox.eval("class A {} A();");
    assertThatThrownBy(() -> lox.invokeMethod(instance, "print"))
        .isInstanceOf(NoSuchMethodException.class);
    assertThatThrownBy(() -> lox.invokeMethod(instance, "==", instance))
        .isInstanceOf(NoSuchMethodException.class);
  }

  @ParameterizedTest
  @MethodSource(States.ALL)
  void hotCodeSeesEachChangeOfABinding(RuntimeOptions options) throws Exception {
    LoxEngine engine = new LoxEngine(options);
    engine.eval(
        "var total = 0; fun add() { for (var i = 0; i < 10; i = i + 1) total = total + rate; }");
    for (int round = 1; round <= 40; round++) {
      int rate = round / 4;
      engine.put("rate", rate);
      engine.put("total", 0);
      engine.invokeFunction("add");
      assertThat(engine.get("total")).isEqualTo(10.0 * rate);
    }
  }

  @Test
  void otherJavaObjectsAreOpaque() throws ScriptException {
    lox.put("list", List.of(1));
    assertThat(lox.eval("list;")).isSameAs(lox.get("list"));
    assertThatThrownBy(() -> lox.eval("list.size();"))
        .hasMessageStartingWith("Only instances have properties.");
  }

  @ParameterizedTest
  @MethodSource(States.ALL)
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aTimeLimitStopsLoopsAndRecursionAndTheEngineGoesOn(RuntimeOptions options) throws Exception {
    LoxEngine limited = new LoxEngine(options);
    limited.eval("fun fork(n) { if (n > 0) { fork(n - 1); fork(n - 1); } return n; }");
    limited.put(LoxEngine.TIME_LIMIT, Duration.ofMillis(100));
    assertThatThrownBy(() -> limited.eval("while (true) {}"))
        .isInstanceOf(ScriptException.class)
        .hasMessageStartingWith("Time limit exceeded.");
    assertThatThrownBy(() -> limited.invokeFunction("fork", 100))
        .hasMessageStartingWith("Time limit exceeded.");
    limited.put(LoxEngine.TIME_LIMIT, Duration.ofMinutes(1));
    assertThat(limited.invokeFunction("fork", 3)).isEqualTo(3.0);
  }

  @Test
  void aTimeLimitMustBeADuration() {
    lox.put(LoxEngine.TIME_LIMIT, 100);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lox.eval("1;"))
        .withMessageContaining("Duration");
  }
}
