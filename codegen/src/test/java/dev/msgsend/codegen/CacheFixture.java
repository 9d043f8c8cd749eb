package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.Signature;
import dev.msgsend.cases.SiteLog;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A fixture that tells whether an access is cached: by what it asks, and by the sites it leaves.
 */
class CacheFixture extends Fixture {
  /** An access to a receiver, with one more value to use. */
  interface Use {
    Value write(Body body, Value receiver, Value value);
  }

  /** A policy that notes each call of a hook, and runs the default of any that has no answer. */
  static final class Hooks implements InvocationHandler {
    final List<String> asked = new ArrayList<>();
    final Map<String, Function<LinkRequest, Object>> answers = new HashMap<>();

    @Override
    public Object invoke(Object proxy, Method hook, Object[] arguments) throws Throwable {
      asked.add(hook.getName());
      Function<LinkRequest, Object> answer = answers.get(hook.getName());
      Object given = answer == null ? null : answer.apply((LinkRequest) arguments[0]);
      return given != null ? given : InvocationHandler.invokeDefault(proxy, hook, arguments);
    }
  }

  final Tier tier;
  final Hooks hooks;
  final DynClass things;
  final DynObject thing;

  CacheFixture(Tier tier, Class<? extends Policy> kind) {
    this(tier, kind, new Hooks());
  }

  private CacheFixture(Tier tier, Class<? extends Policy> kind, Hooks hooks) {
    super(
        tier,
        (Policy) Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, hooks),
        tier.options.withSiteTracking(true));
    this.tier = tier;
    this.hooks = hooks;
    things = runtime.draftClass("Thing", null).register();
    thing = things.newInstance();
  }

  /** Whether the tier has a profile worth the name when it specializes. */
  boolean specializes() {
    return tier == Tier.SPECIALIZED || tier == Tier.BOXED;
  }

  Closure caller(Use use) {
    return compiler.function(
        "caller", Signature.objects(2), b -> b.answer(use.write(b, b.argument(0), b.argument(1))));
  }

  Implementation method(Signature signature, Function<Body, Value> code) {
    return compiler.method("callee", signature, b -> b.answer(code.apply(b)));
  }

  Closure callee(Signature signature, Function<Body, Value> code) {
    return compiler.function("callee", signature, b -> b.answer(code.apply(b)));
  }

  /** Checks each result, that a warm site asks nothing, and that specialized code has no site. */
  Closure assertCached(Object receiver, Use use, Function<String, Object> expected) {
    Closure caller = caller(use);
    for (int round = 0; round < 40; round++) {
      if (round == 20) {
        hooks.asked.clear();
      }
      String value = "v" + round;
      assertThat(caller.call(receiver, value)).isEqualTo(expected.apply(value));
    }
    assertThat(hooks.asked).isEmpty();
    if (specializes()) {
      assertThat(reportsOfCallers()).allMatch(report -> report.tier().equals("specialized"));
      assertThat(SiteLog.All.of(runtime).summaries()).allMatch(SiteLog.Summary::isInterpreted);
    }
    return caller;
  }

  /** As {@link #assertCached}, and specialized code has the callee's body in it. */
  Closure assertInlined(Object receiver, Use use, Function<String, Object> expected) {
    Closure caller = assertCached(receiver, use, expected);
    if (specializes()) {
      assertThat(reportsOfCallers()).allMatch(report -> report.inlined().contains("callee"));
    }
    return caller;
  }

  private List<BodyReport> reportsOfCallers() {
    List<BodyReport> reports = BodyReport.of(runtime).stream()
        .filter(report -> report.name().equals("caller"))
        .toList();
    assertThat(reports).isNotEmpty();
    return reports;
  }

  /** Writes an immutable list of the values. */
  static Value list(Body body, Value... values) {
    return listOf(body, body.arrayOf(Object.class, List.of(values)));
  }

  static Value listOf(Body body, Value array) {
    return body.callStatic(Arrays.class, "asList", array.cast(Object[].class));
  }
}
