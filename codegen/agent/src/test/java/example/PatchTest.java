package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Call;
import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.MethodTable;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.agent.OpenMethods;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.host.JavaHost;
import dev.msgsend.objc.ObjcRuntime;
import example.Targets.Base;
import example.Targets.Derived;
import example.Targets.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Java's own calls see a patch, and otherwise behave as in Java. */
@ParameterizedClass
@MethodSource("setUps")
class PatchTest {
  private final ObjcRuntime runtime;
  private final List<OpenMethods> opened = new ArrayList<>();
  private final List<Object> log = new ArrayList<>();
  private final Tool tool = new Tool();

  PatchTest(RuntimeOptions options) {
    runtime = ObjcRuntime.create(options);
  }

  static List<Named<RuntimeOptions>> setUps() {
    RuntimeOptions eager = RuntimeOptions.defaults().withColdCalls(0);
    return List.of(
        Named.of("cold", eager.withColdCalls(Integer.MAX_VALUE)),
        Named.of("inline", eager),
        Named.of("unstable", eager.withRelinkBudget(0)),
        Named.of("adaptive", eager.withAdaptiveCompilation(true)));
  }

  @BeforeAll
  static void attach() {
    ByteBuddyAgent.install();
  }

  @AfterEach
  void closeAll() {
    opened.forEach(OpenMethods::close);
  }

  private OpenMethods open(Class<?> type, String... names) {
    opened.add(OpenMethods.open(runtime, type, names));
    return opened.get(opened.size() - 1);
  }

  private static Implementation code(Lambda lambda) {
    return Implementation.of(lambda);
  }

  private static Implementation wrapping(String left, String right) {
    return code(call -> left + call.proceed() + right);
  }

  private Implementation logging() {
    return code(call -> {
      log.add(call.argument(0));
      return call.proceed();
    });
  }

  @Test
  void patchesComposeAndComeOffInAnyOrder() {
    Base base = new Base();
    OpenMethods open = open(Base.class, "first");
    assertThat(base.first()).isEqualTo("first");
    MethodTable inner = open.patch("first", wrapping("(", ")"));
    open.patch("first", wrapping("[", "]"));
    Implementation old = open.method("first").setImplementation(wrapping("<", ">"));
    assertThat(base.first()).isEqualTo("[(<first>)]");
    assertThat(open.exclude(inner)).isTrue();
    assertThat(base.first()).isEqualTo("[<first>]");
    open.method("first").setImplementation(old);
    assertThat(base.first()).isEqualTo("[first]");
    open.close();
    assertThat(base.first()).isEqualTo("first");
  }

  @Test
  void anExchangeReachesJavaCallers() {
    Base base = new Base();
    OpenMethods open = open(Base.class, "first", "last");
    open.method("first").exchangeImplementations(open.method("last"));
    assertThat(base.first() + base.last()).isEqualTo("lastfirst");
    open.method("first").exchangeImplementations(open.method("last"));

    MethodTable mine = runtime.newMixin("Mine");
    mine.add("loud", wrapping("", "!"));
    open.method("first").exchangeImplementations(mine.find("loud").orElseThrow());
    assertThat(base.first() + base.last()).isEqualTo("first!last");
  }

  @Test
  void aCompiledMixinProceeds() {
    OpenMethods open = open(Tool.class, "depth", "drain");
    DynMethod drain = open.method("drain");
    String selector = drain.selector().name();
    MethodTable mixin = runtime.newMixin("PlusOne");
    mixin.add(
        selector,
        BodyCompiler.of(runtime)
            .method(
                selector,
                drain.signature(),
                body -> body.answer(body.superSend(selector, body.argument(0))
                    .cast(int.class)
                    .plus(body.constant(1)))));
    assertThat(open.prepend(mixin)).isTrue();
    assertThat(List.of(tool.drain(new int[] {3}), tool.depth(2))).containsExactly(1, 2);
  }

  @Test
  void eachOverloadProceedsToItself() {
    OpenMethods open = open(Tool.class, "put");
    open.patch("put", code(call -> call.selector() + " " + call.proceed()));
    open.patch("put(String)", wrapping("only ", ""));
    assertThat(List.of(tool.put((Object) "text"), tool.put("text"), tool.put((Date) null)))
        .containsExactly(
            "put(Object): Object", "only put(String): String", "put(java.util.Date): util");
    assertThatThrownBy(() -> open.method("put")).hasMessageContaining("is overloaded; name one of");
  }

  @Test
  void anInheritedMethodIsPatchedWhereItIsDeclaredAndSuperCallsSeeIt() {
    open(Derived.class, "greet").patch("greet", wrapping("", "!"));
    open(Base.class, "name").patch("name", wrapping("(", ")"));
    open(Derived.class, "name").patch("name", wrapping("[", "]"));
    assertThat(new Derived().name()).isEqualTo("[derived of (base)]");
    assertThat(new Base().greet()).isEqualTo("hello!");
  }

  @Test
  void aStaticMethodKeepsItsPrimitivesAndItsArray() {
    open(Tool.class, "initialize").patch("initialize", code(call -> {
      log.add(call.self());
      return (int) (1 + (long) call.proceed());
    }));
    assertThat(Tool.initialize(1, 2, 'a', true, 0, 0)).isEqualTo(103);
    assertThat(log).containsExactly(JavaHost.statics(Tool.class));
  }

  @Test
  void finalSynchronizedAndPrivateMethodsCanBePatched() {
    OpenMethods open = open(Tool.class, "isLocked", "secret");
    open.patch(
        "isLocked", code(call -> log.add(Thread.holdsLock(tool)) && (boolean) call.proceed()));
    open.patch("secret", code(call -> -(int) call.proceed()));
    assertThat(tool.isLocked()).isTrue();
    assertThat(log).containsExactly(true);
    assertThat(tool.reveal()).isEqualTo(-42);
  }

  @Test
  void eachRecursiveCallIsPatchedOnce() {
    open(Tool.class, "depth").patch("depth", logging());
    assertThat(tool.depth(3)).isEqualTo(3);
    assertThat(log).containsExactly(3, 2, 1, 0);
  }

  @Test
  void aPatchThatComesWhileTheOriginalRunsSeesTheNextCall() {
    OpenMethods open = open(Tool.class, "depth");
    Implementation original = open.method("depth").implementation();
    assertThat(tool.depth(0)).isZero();
    tool.step = () -> {
      tool.step = () -> {};
      open.patch("depth", logging());
    };
    assertThat(original.invoke(open.method("depth").selector(), tool, 2)).isEqualTo(2);
    assertThat(log).containsExactly(1, 0);
  }

  @Test
  void aCallThatSpansClosingAndOpeningIsPatchedOnce() {
    OpenMethods open = open(Tool.class, "depth");
    open.patch("depth", code(call -> {
      open.close();
      open(Tool.class, "depth").patch("depth", logging());
      return call.proceed();
    }));
    assertThat(tool.depth(1)).isEqualTo(1);
    assertThat(log).containsExactly(0);
  }

  @Test
  void exceptionsPassUnwrappedBothWays() {
    IOException problem = new IOException();
    OpenMethods open = open(Tool.class, "fail", "depth");
    open.patch("fail", logging());
    open.patch("depth", code(call -> {
      throw problem;
    }));
    assertThatThrownBy(() -> tool.fail(problem)).isSameAs(problem);
    assertThatThrownBy(() -> tool.fail(problem)).isSameAs(problem);
    assertThat(log).hasSize(2);
    assertThatThrownBy(() -> tool.depth(0)).isSameAs(problem);
  }

  @Test
  void aProceedThatFailsLeavesTheNextCallPatched() {
    DynMethod depth = open(Tool.class, "depth").method("depth");
    Implementation original = depth.setImplementation(logging());
    assertThatThrownBy(() -> original.invoke(depth.selector(), null, 0))
        .isInstanceOf(NullPointerException.class);
    assertThat(tool.depth(0)).isZero();
    assertThat(log).containsExactly(0);
  }

  @Test
  void aWrongResultThrowsAtTheJavaCallerFromTheMethodsFirstLine() {
    open(Base.class, "first").patch("first", code(call -> 1));
    assertThatThrownBy(() -> new Base().first())
        .hasMessage("the result of first() must be String, not Integer 1")
        .satisfies(thrown -> assertThat(thrown.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("first") && frame.getLineNumber() > 0));
  }

  @Test
  void twoWhoOpenOneMethodShareItUntilBothHaveClosed() {
    OpenMethods one = open(Base.class, "first");
    OpenMethods other = open(Derived.class, "first", "last");
    one.patch("first", wrapping("(", ")"));
    other.patch("first", wrapping("[", "]"));
    assertThat(new Base().first()).isEqualTo("[(first)]");
    one.close();
    one.close();
    assertThat(new Base().first()).isEqualTo("[first]");
    assertThatThrownBy(() -> one.patch("first", code(Call::proceed)))
        .hasMessageEndingWith("closed");
  }
}
