package dev.msgsend.objc;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The messages that the runtime itself sends. The hooks are tagged, so that a missing one is not
 * forwarded in its turn.
 */
final class Hooks {
  final Message initialize;
  final Message resolveInstanceMethod;
  final Message resolveClassMethod;
  final Message forwardingTarget;
  final Message methodSignature;
  final Message forwardInvocation;
  final Message doesNotRecognize;
  final Selector valueForKey;
  final Selector setValueForKey;

  // Racy caches of interned messages, which most programs never need.
  private @Nullable Message overridesGetPath;
  private @Nullable Message overridesSetPath;

  Hooks(DynRuntime runtime) {
    initialize = hook(runtime, "initialize", methodType(void.class, Object.class));
    MethodType question = Signature.objects(1).callType();
    MethodType command = question.changeReturnType(void.class);
    resolveInstanceMethod = hook(runtime, "resolveInstanceMethod:", command);
    resolveClassMethod = hook(runtime, "resolveClassMethod:", command);
    forwardingTarget = hook(runtime, "forwardingTargetForSelector:", question);
    methodSignature = hook(runtime, "methodSignatureForSelector:", question);
    forwardInvocation = hook(runtime, "forwardInvocation:", command);
    doesNotRecognize = hook(runtime, "doesNotRecognizeSelector:", command);
    valueForKey = runtime.selector(KeyValueCoding.GET);
    setValueForKey = runtime.selector(KeyValueCoding.SET);
  }

  Message overridesGetPath() {
    Message known = overridesGetPath;
    if (known == null) {
      known = new Question.Overrides(KeyValueCoding.GET_PATH).message(valueForKey.runtime(), 0);
      overridesGetPath = known;
    }
    return known;
  }

  Message overridesSetPath() {
    Message known = overridesSetPath;
    if (known == null) {
      known = new Question.Overrides(KeyValueCoding.SET_PATH).message(valueForKey.runtime(), 0);
      overridesSetPath = known;
    }
    return known;
  }

  static Hooks of(DynRuntime runtime) {
    return ((ObjcRuntime) runtime).hooks;
  }

  static boolean isHook(LinkRequest request) {
    return request.tag().orElse(null) == Hooks.class;
  }

  /** Whether there is a method: an object that resolves or forwards everything has not offered. */
  static boolean has(DynObject object, String selector) {
    DynClass isa = object.isa();
    return isa.findMethod(isa.runtime().selector(selector)).isPresent();
  }

  private static Message hook(DynRuntime runtime, String selector, MethodType type) {
    return Message.of(runtime.selector(selector), type).tagged(Hooks.class);
  }
}
