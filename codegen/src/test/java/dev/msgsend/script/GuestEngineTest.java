package dev.msgsend.script;

import static javax.script.ScriptContext.ENGINE_SCOPE;
import static javax.script.ScriptContext.GLOBAL_SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.StopScope;
import dev.msgsend.codegen.Value;
import dev.msgsend.objc.ObjcRuntime;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntBinaryOperator;
import javax.script.Bindings;
import javax.script.CompiledScript;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GuestEngineTest {
  /**
   * A line is {@code a = b}, a name, {@code call name}, {@code fun name}, {@code spin} or
   * {@code hoard}.
   */
  private static final class Tiny extends GuestEngineFactory implements ScriptLanguage {
    final DynRuntime runtime =
        ObjcRuntime.create(RuntimeOptions.defaults().withAdaptiveCompilation(true));

    Tiny() {
      super("Tiny", "1", "tiny");
      runtime.global("pi").set(3);
    }

    @Override
    public GuestEngine getScriptEngine() {
      return new GuestEngine(this, this);
    }

    @Override
    public DynRuntime runtime() {
      return runtime;
    }

    @Override
    public Closure compile(String file, String source) {
      return BodyCompiler.of(runtime).sourceFile(file).script(body -> {
        Value last = body.nil();
        int number = 0;
        for (String line : source.lines().toList()) {
          body.line(++number);
          last = statement(body, line.split(" "));
        }
        body.answer(last);
      });
    }

    private static Value statement(Body body, String[] words) {
      switch (words[0]) {
        case "call" -> {
          return body.global(words[1]).cast(Callable.class).call("call");
        }
        case "fun" ->
          body.setGlobal(
              words[1],
              body.function(
                  words[1], Signature.objects(0), code -> code.answer(code.constant(6.0))));
        case "spin" ->
          body.whileLoop(head -> head.global("pi").isNil().not(), (round, label) -> {});
        case "hoard" ->
          body.whileLoop(
              head -> head.global("pi").isNil().not(),
              (round, label) -> round.setGlobal(
                  "kept", round.constant("x").call("repeat", round.constant(1000))));
        default -> {
          if (words.length == 1) {
            return body.global(words[0]);
          }
          body.setGlobal(words[0], body.global(words[2]));
        }
      }
      return body.nil();
    }
  }

  private static final class Counted extends SimpleBindings {
    int reads;

    @Override
    public boolean containsKey(Object key) {
      reads++;
      return super.containsKey(key);
    }
  }

  public interface Shape {
    double area();

    @Override
    String toString();

    static Shape none() {
      return null;
    }
  }

  private final Tiny tiny = new Tiny();
  private final GuestEngine engine = tiny.getScriptEngine();

  @Test
  void anAssignmentGoesToTheEngineScopeEvenIfTheValueIsTheSame() throws ScriptException {
    Bindings shared = new SimpleBindings();
    engine.setBindings(shared, GLOBAL_SCOPE);
    shared.put("rate", 2);
    engine.eval("rate = rate");
    shared.put("rate", 99);
    assertThat(engine.eval("rate")).isEqualTo(2);
    engine.getBindings(ENGINE_SCOPE).remove("rate");
    assertThat(engine.eval("rate")).isEqualTo(99);
    shared.put("rate", 7);
    assertThat(engine.eval("rate")).isEqualTo(7);
  }

  @Test
  void anAssignmentOfAnEqualObjectIsKept() throws ScriptException {
    engine.put("a", new ArrayList<>());
    engine.put("b", new ArrayList<>());
    engine.eval("a = b");
    assertThat(engine.get("a")).isSameAs(engine.get("b"));
  }

  @Test
  void everyWayToChangeTheBindingsIsSeen() throws ScriptException {
    Bindings own = engine.getBindings(ENGINE_SCOPE);
    CompiledScript pi = engine.compile("pi");
    assertThat(pi.eval()).isEqualTo(3);
    own.putAll(Map.of("pi", 4));
    assertThat(pi.eval()).isEqualTo(4);
    own.replaceAll((name, value) -> 5);
    assertThat(pi.eval()).isEqualTo(5);
    own.put("pi", null);
    assertThat(pi.eval()).isNull();
    own.clear();
    assertThat(pi.eval()).isEqualTo(3);
    assertThat(pi.eval(new SimpleBindings(Map.of("pi", 6)))).isEqualTo(6);
    assertThat(pi.eval()).isEqualTo(3);
  }

  @Test
  void aGlobalStaysAConstantFromOneEvalToTheNext() throws ScriptException {
    engine.put("rate", 2);
    engine.eval("rate");
    var unchanged = tiny.runtime.global("rate").whileUnchanged();
    engine.put("other", 1);
    engine.eval("copy = other");
    assertThat(unchanged.isValid()).isTrue();
  }

  @Test
  void anEvalLooksAtOnlyAFewBindingsHoweverManyWereUsedBefore() throws ScriptException {
    Counted many = new Counted();
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      many.put("v" + i, i);
      all.append("v").append(i).append('\n');
    }
    engine.eval(all.toString(), many);
    many.reads = 0;
    assertThat(engine.eval("v7", many)).isEqualTo(7);
    assertThat(many.reads).isLessThan(50);
  }

  @Test
  void aNameThatIsGoneIsNotKept() throws Exception {
    engine.put("once", new Object());
    engine.eval("once");
    WeakReference<Global> global = new WeakReference<>(tiny.runtime.global("once"));
    engine.getBindings(ENGINE_SCOPE).remove("once");
    for (int i = 0; i < 20 && global.get() != null; i++) {
      System.gc();
    }
    assertThat(global.get()).isNull();
  }

  @Test
  void bindingsThatRefuseAnAssignmentKeepTheirValue() throws ScriptException {
    Bindings frozen = new SimpleBindings(Map.of("a", 1));
    assertThatThrownBy(() -> engine.eval("a = pi", frozen))
        .isInstanceOf(ScriptException.class)
        .hasCauseInstanceOf(UnsupportedOperationException.class);
    assertThat(engine.eval("a", frozen)).isEqualTo(1);
  }

  @Test
  void aFailureOfAnyKindHasItsFileLineAndCause() {
    engine.put(ScriptEngine.FILENAME, "rules.tiny");
    for (Exception problem : List.of(
        new IllegalStateException("no"),
        new java.io.IOException("no"),
        new ScriptException("no"))) {
      engine.put("f", (Callable<Object>) () -> {
        throw problem;
      });
      ScriptException thrown =
          catchThrowableOfType(ScriptException.class, () -> engine.eval("\uFEFFpi\ncall f"));
      assertThat(thrown).hasMessage("no in rules.tiny at line number 2").cause().isSameAs(problem);
    }
  }

  @Test
  void aNestedEvalHasItsOwnLimitAndTheOuterScriptGoesOn() throws ScriptException {
    Bindings limited = engine.createBindings();
    limited.put("tiny.timeLimit", Duration.ofMillis(20));
    engine.put("plugin", (Callable<Object>)
        () -> catchThrowableOfType(ScriptException.class, () -> engine.eval("spin", limited))
            .getMessage());
    assertThat(engine.eval("call plugin"))
        .isEqualTo("Time limit exceeded. in script at line number 1");
  }

  @Test
  void anOuterLimitEndsANestedEvalAndIsReportedOnce() {
    engine.put("tiny.timeLimit", Duration.ofMillis(200));
    engine.put("plugin", (Callable<Object>) () -> engine.eval("spin", engine.createBindings()));
    assertThatThrownBy(() -> engine.eval("call plugin"))
        .hasMessageStartingWith("Time limit exceeded.")
        .hasCauseInstanceOf(StopScope.Stopped.class);
  }

  @Test
  void anAllocationLimitEndsAScript() {
    engine.put("tiny.allocationLimit", 20_000_000);
    assertThatThrownBy(() -> engine.eval("hoard"))
        .hasMessageStartingWith("Allocation limit exceeded.");
  }

  @Test
  void functionsImplementAnInterfaceWithoutWhatEveryObjectHas() throws Exception {
    assertThat(engine.getInterface(Shape.class)).isNull();
    engine.eval("fun area");
    assertThat(engine.getInterface(Shape.class).area()).isEqualTo(6.0);
    assertThat(engine.invokeFunction("area", (Object[]) null)).isEqualTo(6.0);
    assertThatThrownBy(() -> engine.invokeFunction("pi")).isInstanceOf(NoSuchMethodException.class);
    assertThatThrownBy(() -> engine.invokeFunction("")).isInstanceOf(NoSuchMethodException.class);
  }

  @Test
  void aJavaNameGetsTheColonsOfALanguageThatCountsThem() throws Exception {
    Object adder = tiny.runtime
        .draftClass("Adder", null)
        .method(
            "applyAsInt::",
            Implementation.of(call -> (int) call.argument(0) + (int) call.argument(1)))
        .register()
        .newInstance();
    assertThat(engine.invokeMethod(adder, "applyAsInt", 1, 2)).isEqualTo(3);
    assertThat(engine.invokeMethod(adder, "applyAsInt::", 1, 2)).isEqualTo(3);
    assertThat(engine.getInterface(adder, IntBinaryOperator.class).applyAsInt(3, 4))
        .isEqualTo(7);
  }

  @Test
  void aRuntimeServesOneEngine() {
    assertThatIllegalArgumentException()
        .isThrownBy(tiny::getScriptEngine)
        .withMessageContaining("another script engine");
  }

  @Test
  void aFieldOfAClassIsNoBinding() throws Exception {
    DynClass module = tiny.runtime.draftClass("Module", null).register();
    module.setField("rate", 1);
    Closure read = BodyCompiler.of(tiny.runtime)
        .script(body -> body.answer(body.field(body.constant(module), "rate")));
    engine.put("change", (Callable<Object>) () -> {
      read.call();
      module.setField("rate", 2);
      return read.call();
    });
    assertThat(engine.eval("call change")).isEqualTo(2);
    assertThat(engine.getBindings(ENGINE_SCOPE)).containsOnlyKeys("change");
  }
}
