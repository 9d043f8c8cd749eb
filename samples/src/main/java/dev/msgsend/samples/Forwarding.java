package dev.msgsend.samples;

import dev.msgsend.Call;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Selector;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.Invocation;
import dev.msgsend.objc.ObjcRuntime;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/**
 * {@code TestA} is sent two messages that it lacks, and each step of the forwarding chain takes
 * them in turn.
 */
@Command(
    name = "forwarding",
    description = "Resolvers, a forwarding target, an invocation, and a failure.")
final class Forwarding extends Sample {
  @Override
  public void run() {
    say("1. The resolvers add the missing methods.");
    sendBoth(withResolvers(ObjcRuntime.create()));
    say("2. A forwarding target takes the messages.");
    sendBoth(withTarget(ObjcRuntime.create()));
    say("3. A signature and forwardInvocation: do.");
    DynClass testA = withInvocation(ObjcRuntime.create());
    sendBoth(testA);
    say("4. Nothing takes funcA.");
    try {
      testA.newInstance().send("funcA");
    } catch (UnrecognizedSelectorException e) {
      say("   " + e.getMessage());
    }
  }

  private static void sendBoth(DynClass testA) {
    testA.newInstance().send("instanceMethod");
    testA.send("classMethod");
  }

  private DynClass withResolvers(ObjcRuntime objc) {
    return ClassBuilder.subclass(objc.root(), "TestA")
        .method("newInstanceMethod", announce("-[TestA newInstanceMethod]"))
        .classMethod("newClassMethod", announce("+[TestA newClassMethod]"))
        .classMethod(
            "resolveInstanceMethod:",
            Implementation.of(call ->
                alias(call, call.self(DynClass.class), "instanceMethod", "newInstanceMethod")))
        .classMethod(
            "resolveClassMethod:",
            Implementation.of(call -> alias(
                call, call.self(DynClass.class).metaclass(), "classMethod", "newClassMethod")))
        .register();
  }

  /**
   * If the resolver was asked for {@code missing}, adds the implementation of {@code existing}
   * under that selector.
   */
  private static @Nullable Object alias(Call call, DynClass side, String missing, String existing) {
    if (!call.argument(0, Selector.class).name().equals(missing)) {
      return call.proceed();
    }
    return side.methods()
        .add(missing, side.methods().find(existing).orElseThrow().implementation());
  }

  private DynClass withTarget(ObjcRuntime objc) {
    DynClass testB = testB(objc);
    return ClassBuilder.subclass(objc.root(), "TestA")
        .method("forwardingTargetForSelector:", Implementation.of(call -> testB.send("new")))
        .classMethod("forwardingTargetForSelector:", Implementation.of(call -> testB))
        .register();
  }

  private DynClass withInvocation(ObjcRuntime objc) {
    DynClass testB = testB(objc);
    return ClassBuilder.subclass(objc.root(), "TestA")
        .method(
            "methodSignatureForSelector:",
            Implementation.of(
                call -> testB.send("instanceMethodSignatureForSelector:", call.argument(0))))
        .method("forwardInvocation:", invokeOn(testB.newInstance()))
        .classMethod(
            "methodSignatureForSelector:",
            Implementation.of(call -> testB.send("methodSignatureForSelector:", call.argument(0))))
        .classMethod("forwardInvocation:", invokeOn(testB))
        .register();
  }

  private static Implementation invokeOn(Object target) {
    return Implementation.of(call -> {
      call.argument(0, Invocation.class).invokeWithTarget(target);
      return null;
    });
  }

  private DynClass testB(ObjcRuntime objc) {
    return ClassBuilder.subclass(objc.root(), "TestB")
        .method("instanceMethod", announce("-[TestB instanceMethod]"))
        .classMethod("classMethod", announce("+[TestB classMethod]"))
        .register();
  }

  private Implementation announce(String method) {
    return Implementation.of(call -> {
      say("   " + call.selector() + " ran " + method);
      return null;
    });
  }
}
