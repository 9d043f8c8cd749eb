package dev.msgsend.host;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.ObjcRuntime;

/** Runtimes whose call sites stay in one state. */
enum Sites {
  COLD(RuntimeOptions.defaults().withColdCalls(Integer.MAX_VALUE)),
  INLINE(RuntimeOptions.defaults().withColdCalls(0)),
  MEGAMORPHIC(RuntimeOptions.defaults().withColdCalls(0).withInlineLimit(0)),
  UNSTABLE(RuntimeOptions.defaults().withColdCalls(0).withRelinkBudget(0));

  @SuppressWarnings("ImmutableEnumChecker") // Options never change.
  private final RuntimeOptions options;

  Sites(RuntimeOptions options) {
    this.options = options;
  }

  ObjcRuntime closedRuntime() {
    return ObjcRuntime.create(options);
  }

  ObjcRuntime openRuntime() {
    ObjcRuntime runtime = closedRuntime();
    JavaHost.enable(runtime, member -> true);
    return runtime;
  }

  /** One send through a new site. */
  static Object send(DynRuntime runtime, Object receiver, String selector, Object... arguments) {
    return Sender.of(runtime.selector(selector), arguments.length).sendWith(receiver, arguments);
  }
}
