package dev.msgsend.bridge;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import dev.msgsend.host.JavaHost;
import dev.msgsend.objc.ObjcRuntime;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Named;

/** A runtime with its bridge, and one class to give methods to. */
final class BridgeFixture {
  static final String STATES = "dev.msgsend.bridge.BridgeFixture#states";

  final ObjcRuntime runtime;
  final JavaBridge bridge;
  final DynClass thing;
  final DynObject object;

  BridgeFixture(RuntimeOptions options) {
    runtime = ObjcRuntime.create(options);
    bridge = JavaBridge.of(runtime);
    thing = runtime.draftClass("Thing", runtime.root()).register();
    object = thing.newInstance();
  }

  static List<Named<RuntimeOptions>> states() {
    RuntimeOptions eager = RuntimeOptions.defaults().withColdCalls(0);
    return List.of(
        Named.of("cold", eager.withColdCalls(Integer.MAX_VALUE)),
        Named.of("inline", eager),
        Named.of("megamorphic", eager.withInlineLimit(0)),
        Named.of("unstable", eager.withRelinkBudget(0)));
  }

  void define(String selector, Lambda code) {
    thing.methods().replace(selector, Implementation.of(code));
  }

  <T> T view(Class<T> type) {
    return bridge.view(object, type);
  }

  void openJava() {
    JavaHost.enable(runtime, member -> true, bridge);
  }

  Closure closure(int parameters, Function<Body, Value> expression) {
    return BodyCompiler.of(runtime)
        .function("f", Signature.objects(parameters), body -> body.answer(expression.apply(body)));
  }
}
