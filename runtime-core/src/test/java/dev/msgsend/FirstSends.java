package dev.msgsend;

import static dev.msgsend.spi.Internals.MODEL;

import java.lang.invoke.MethodType;

/** What an interpreter does as it starts, written with no lambda. {@link EmbeddingTest} runs it. */
final class FirstSends implements Policy, Lambda {
  public static void main(String[] arguments) {
    FirstSends both = new FirstSends();
    DynRuntime runtime = new DynRuntime(both, RuntimeOptions.defaults());
    Implementation code = Implementation.of(Signature.objects(0).withKeyword("k", 0), both);
    DynClass base = runtime.draftClass("Base", null).method("f", code).register();
    DynClass sub = runtime.draftClass("Sub", base).method("g", code).register();
    sub.addLateIvar("x", Object.class);
    runtime.bindType(Long.class, sub);
    runtime.bindValue(null, sub);
    runtime.global("object").set(sub.newInstance());

    Object object = runtime.global("object").get();
    for (Object receiver : new Object[] {object, 1L, null}) {
      runtime.selector("g").withNames("k").send(receiver, 1);
    }
    MODEL
        .ivarAccess(
            runtime.selector("x"), MethodType.methodType(void.class, Object.class, Object.class))
        .send(object, 1);
    MODEL.ivarAccess(runtime.selector("x"), MethodType.genericMethodType(1)).send(object);
  }

  @Override
  public Object run(Call call) {
    return call.selector().name().equals("g") ? call.superSend("f") : call.argument(0);
  }
}
