package dev.msgsend.codegen;

import static dev.msgsend.DynRuntime.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("try")
class ToolHookTest {
  private static final RuntimeOptions ADAPTIVE = RuntimeOptions.defaults()
      .withAdaptiveCompilation(true)
      .withNumberIdentity(false)
      .withSiteTracking(true)
      .withCompileThreshold(20);
  private static final RuntimeOptions GENERAL =
      ADAPTIVE.withCompileThreshold(0).withRecompileBudget(0);

  private DynRuntime runtime;
  private BodyCompiler compiler;
  private final List<String> events = new ArrayList<>();

  private final GuestListener log = new GuestListener() {
    @Override
    public void onCall(LiveFrame frame) {
      events.add("call " + frame.position().name());
    }

    @Override
    public void onLine(LiveFrame frame) {
      events.add("" + frame.line());
    }

    @Override
    public void onThrow(LiveFrame frame, Throwable exception) {
      events.add("throw at " + frame.line());
    }

    @Override
    public void onReturn(LiveFrame frame, Object answer) {
      events.add("return " + answer);
    }

    @Override
    public void onUnwind(LiveFrame frame, Throwable cause) {
      events.add("unwind " + frame.position().name());
    }
  };

  static List<RuntimeOptions> adaptiveTiers() {
    return List.of(ADAPTIVE.withCompileThreshold(Integer.MAX_VALUE), ADAPTIVE, GENERAL);
  }

  private void use(RuntimeOptions options) {
    runtime = new DynRuntime(new Policy() {}, options);
    compiler = BodyCompiler.of(runtime).sourceFile("a.src");
  }

  private ToolHook onLine(Consumer<LiveFrame> action) {
    return ToolHook.attach(runtime, new GuestListener() {
      @Override
      public void onLine(LiveFrame frame) {
        action.accept(frame);
      }
    });
  }

  /** Adds twice each number below its argument. */
  private Closure sum() {
    Closure twice = compiler.function("twice", Signature.objects(1), body -> {
      body.line(9);
      body.answer(body.argument(0).cast(long.class).times(body.constant(2L)));
    });
    return compiler.function("sum", Signature.objects(1), body -> {
      body.line(1);
      Variable i = body.variable("i", long.class, body.constant(0L));
      Variable total = body.variable("total", long.class, body.constant(0L));
      body.line(2);
      body.whileLoop(head -> i.get().lessThan(body.argument(0).cast(long.class)), (round, loop) -> {
        round.line(3);
        total.set(
            total.get().plus(round.callClosure(round.constant(twice), i.get()).cast(long.class)));
        round.line(2);
        i.set(i.get().plus(round.constant(1L)));
      });
      body.line(4);
      body.answer(total.get());
    });
  }

  private String tierOf(String name) {
    return BodyReport.of(runtime).stream()
        .filter(report -> report.name().equals(name))
        .findAny()
        .orElseThrow()
        .tier()
        .toString();
  }

  private void assertReports(Closure sum) {
    events.clear();
    assertThat(sum.call(2L)).isEqualTo(2L);
    assertThat(events)
        .containsExactly(
            "call sum",
            "1",
            "2",
            "3",
            "call twice",
            "9",
            "return 0",
            "2",
            "3",
            "call twice",
            "9",
            "return 2",
            "2",
            "4",
            "return 2");
  }

  @ParameterizedTest
  @MethodSource("adaptiveTiers")
  void hotCodeReportsEverythingAndGetsFastAgainHoweverOftenItIsWatched(RuntimeOptions options) {
    use(options.recompileBudget() > 0 ? options.withRecompileBudget(3) : options);
    Closure sum = sum();
    for (int i = 0; i < 200; i++) {
      sum.call(3L);
    }
    String hot = tierOf("sum");
    for (int round = 0; round < 6; round++) {
      try (ToolHook hook = ToolHook.attach(runtime, log)) {
        assertReports(sum);
      }
      events.clear();
      for (int i = 0; i < 200; i++) {
        sum.call(3L);
      }
      assertThat(events).isEmpty();
      assertThat(tierOf("sum")).isEqualTo(hot);
    }
  }

  @Test
  void anEagerRuntimeReportsWhatIsDeclaredWhileAListenerIsAttached() {
    use(RuntimeOptions.defaults());
    Closure sum;
    try (ToolHook hook = ToolHook.attach(runtime, log)) {
      sum = sum();
      assertReports(sum);
    }
    assertThat(sum.call(4L)).isEqualTo(12L);
  }

  @Test
  void anotherThreadAttachesToAHotLoopAndEndsItThroughAVariable() throws Exception {
    use(ADAPTIVE);
    Closure spin = compiler.function("spin", Signature.objects(1), body -> {
      body.variable("dead", Object.class, body.constant("gone"));
      Variable limit = body.variable("limit", long.class, body.argument(0).cast(long.class));
      Variable i = body.variable("i", long.class, body.constant(0L));
      body.line(2);
      body.whileLoop(
          head -> i.get().lessThan(limit.get()),
          (round, loop) -> i.set(i.get().plus(round.constant(1L))));
      body.answer(limit.get());
    });
    CompletableFuture<Object> answer =
        CompletableFuture.supplyAsync(() -> spin.call(Long.MAX_VALUE));
    while (BodyReport.of(runtime).isEmpty() || !tierOf("spin").equalsIgnoreCase("specialized")) {
      Thread.sleep(5);
    }
    Map<String, Object> seen = new HashMap<>();
    try (ToolHook hook = onLine(frame -> {
      frame.variables().forEach(name -> seen.putIfAbsent(name, frame.get(name)));
      frame.set("limit", 7L);
    })) {
      assertThat(answer.get()).isEqualTo(7L);
    }
    assertThat(seen).containsEntry("dead", ABSENT).containsEntry("limit", Long.MAX_VALUE);
    assertThat((Long) seen.get("i")).isGreaterThan(10);
  }

  @Test
  void variablesAreSeenInTheirScopeAndWrittenThroughToClosures() {
    use(ADAPTIVE);
    List<Object> seen = new ArrayList<>();
    Closure script = compiler.script(body -> {
      Variable unused = body.variable("unused", Object.class, body.constant("kept"));
      Variable shared = body.variable("shared", long.class, body.constant(1L));
      body.block(
          (inner, label) -> inner.variable("ended", Object.class, inner.nil()).get());
      body.line(3);
      body.callClosure(body.closure(Signature.objects(0), code -> {
        code.line(5);
        shared.set(shared.get().plus(code.constant(1L)));
        code.answer(code.nil());
      }));
      body.answer(shared.get());
    });
    try (ToolHook hook = onLine(frame -> {
      if (frame.line() == 5) {
        LiveFrame caller = frame.stack().get(1);
        seen.addAll(List.of(
            frame.variables(),
            frame.isCaptured("shared"),
            caller.variables(),
            caller.get("unused")));
        assertThatThrownBy(() -> frame.set("shared", "text"))
            .hasMessage("variable 'shared' needs long but is given String");
        assertThatIllegalArgumentException().isThrownBy(() -> caller.get("ended"));
        caller.set("shared", 41L);
      }
    })) {
      assertThat(script.call()).isEqualTo(42L);
    }
    assertThat(seen).containsExactly(List.of("shared"), true, List.of("unused", "shared"), "kept");
  }

  @Test
  void anExceptionIsReportedInEachFrameAndANonLocalReturnIsNone() {
    use(ADAPTIVE);
    Closure script = compiler.script(body -> {
      body.line(1);
      body.tryCatch(
          attempt -> attempt.callClosure(attempt.function("fails", Signature.objects(0), code -> {
            code.line(2);
            code.raise(code.constant(new IllegalStateException()));
          })),
          IllegalStateException.class,
          (handler, e) -> handler.callClosure(handler.closure(
              Signature.objects(0), code -> code.home().exit(code.constant("early")))));
      body.answer(body.nil());
    });
    try (ToolHook hook = ToolHook.attach(runtime, log)) {
      script.call();
    }
    assertThat(events)
        .containsExactly(
            "call script",
            "1",
            "call fails",
            "2",
            "throw at 2",
            "unwind fails",
            "throw at 1",
            "call script",
            "unwind script",
            "return early");
  }

  @Test
  void guestCodeThatAListenerRunsIsNotReportedAndEachListenerHasItsOwnEnd() {
    use(ADAPTIVE);
    Closure sum = sum();
    try (ToolHook hook = ToolHook.attach(runtime, log)) {
      try (ToolHook other = onLine(frame -> sum.call(1L))) {
        assertReports(sum);
      }
      assertReports(sum);
    }
  }

  @Test
  void aListenerHearsOfLazyBodiesAndCanListTheirLines() {
    use(ADAPTIVE);
    Consumer<Body> code = body -> {
      body.line(7);
      body.answer(body.closure(Signature.objects(0), inner -> {
        inner.line(8);
        inner.answer(inner.nil());
      }));
    };
    List<GuestCode> declared = new ArrayList<>();
    Closure before = compiler.lazy().function("before", Signature.objects(0), code);
    try (ToolHook hook = ToolHook.attach(runtime, new GuestListener() {
      @Override
      public void onDeclare(GuestCode body) {
        declared.add(body);
      }
    })) {
      compiler.lazy().function("wrong", Signature.objects(0), body -> body.line(1));
    }
    assertThat(declared).extracting(GuestCode::name).containsExactly(before.name(), "wrong");
    assertThat(declared).noneMatch(GuestCode::isBuilt);
    assertThat(declared).extracting(GuestCode::lines).containsExactly(List.of(7, 8), List.of());
  }
}
