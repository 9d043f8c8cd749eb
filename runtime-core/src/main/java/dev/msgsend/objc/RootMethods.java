package dev.msgsend.objc;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Call;
import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods of the root class. Where a program passes a selector, its name will do too. */
final class RootMethods {
  private static final Signature PREDICATE = Signature.of(boolean.class, Object.class);
  static final MethodHandle NO_RESOLVER =
      MethodHandles.empty(methodType(boolean.class, Object.class, Selector.class));

  static final Implementation NEW =
      Implementation.of(call -> runtime(call).send(call.sendSelf("alloc"), "init"));

  private RootMethods() {}

  /**
   * {@link #NEW} for one class: its two sends get sites of their own, so the JIT sees the
   * allocation.
   */
  static Implementation linkedNew(DynRuntime runtime) {
    return Implementation.of(MethodHandles.filterReturnValue(
        Sender.of(runtime.selector("alloc"), 0).handle(),
        Sender.of(runtime.selector("init"), 0).handle()));
  }

  static ClassDraft declare(ClassDraft root) {
    lifeCycle(root);
    introspection(root);
    forwarding(root);
    KeyValueCoding.declare(root);
    Observing.declare(root);
    return root;
  }

  private static void lifeCycle(ClassDraft root) {
    Implementation self = Implementation.of(MethodHandles.identity(Object.class));
    root.classMethod(
            "initialize",
            Implementation.of(MethodHandles.empty(methodType(void.class, Object.class))))
        .classMethod("alloc", Implementation.allocator())
        .classMethod("new", NEW)
        .classMethod("class", self)
        .method("init", self)
        .method("self", self);
  }

  private static void introspection(ClassDraft root) {
    root.method("class", Implementation.of(call -> runtime(call).classOf(call.self())))
        .method("superclass", Implementation.of(call -> classOf(call).superclass()))
        .classMethod(
            "superclass", Implementation.of(call -> call.self(DynClass.class).superclass()))
        .method(
            "isKindOfClass:",
            Implementation.of(
                PREDICATE,
                call -> call.argument(0) instanceof DynClass other
                    && classOf(call).inheritsFrom(other)))
        .method(
            "isMemberOfClass:",
            Implementation.of(PREDICATE, call -> classOf(call) == call.argument(0)))
        .method(
            "conformsToProtocol:",
            Implementation.of(PREDICATE, call -> conforms(classOf(call), call)))
        .classMethod(
            "conformsToProtocol:",
            Implementation.of(PREDICATE, call -> conforms(call.self(DynClass.class), call)))
        .method(
            "respondsToSelector:",
            Implementation.of(
                PREDICATE,
                call -> call.argument(0) != null && find(isaOf(call), call).isPresent()))
        .classMethod(
            "instancesRespondToSelector:",
            Implementation.of(
                PREDICATE, call -> find(call.self(DynClass.class), call).isPresent()))
        .classMethod(
            "instanceMethodSignatureForSelector:",
            Implementation.of(call -> signature(call.self(DynClass.class), call)));
    Implementation perform = Implementation.of(call -> {
      Object[] all = call.arguments();
      return selector(call).send(call.self(), Arrays.copyOfRange(all, 1, all.length));
    });
    root.method("performSelector:", perform)
        .method("performSelector:withObject:", perform)
        .method("performSelector:withObject:withObject:", perform);
  }

  private static void forwarding(ClassDraft root) {
    root.classMethod("resolveInstanceMethod:", Implementation.of(NO_RESOLVER))
        .classMethod("resolveClassMethod:", Implementation.of(NO_RESOLVER))
        .method(
            "forwardingTargetForSelector:",
            Implementation.of(
                MethodHandles.empty(methodType(Object.class, Object.class, Selector.class))))
        .method(
            "methodSignatureForSelector:", Implementation.of(call -> signature(isaOf(call), call)))
        .method(
            "forwardInvocation:",
            Implementation.of(Signature.of(void.class, Invocation.class), call -> {
              Selector selector = call.argument(0, Invocation.class).selector();
              runtime(call).hooks.doesNotRecognize.send(call.self(), selector);
              throw new UnrecognizedSelectorException(call.self(), selector);
            }))
        .method(
            "doesNotRecognizeSelector:",
            Implementation.of(Signature.of(void.class, Object.class), call -> {
              throw new UnrecognizedSelectorException(call.self(), selector(call));
            }));
  }

  static ObjcRuntime runtime(Call call) {
    return (ObjcRuntime) call.selector().runtime();
  }

  static DynClass isaOf(Call call) {
    return call.self() instanceof DynObject object
        ? object.isa()
        : runtime(call).classOf(call.self());
  }

  /**
   * What an instance says its class is, which it may override; for a class object, its metaclass.
   */
  private static DynClass classOf(Call call) {
    return !(call.self() instanceof DynClass) && call.sendSelf("class") instanceof DynClass claimed
        ? claimed
        : runtime(call).classOf(call.self());
  }

  private static boolean conforms(DynClass dynClass, Call call) {
    return call.argument(0) != null
        && ClassInfo.upward(dynClass)
            .anyMatch(info -> info.adopts(call.argument(0, Protocol.class)));
  }

  private static Selector selector(Call call) {
    return call.argument(0) instanceof String name
        ? runtime(call).selector(name)
        : call.argument(0, Selector.class);
  }

  private static Optional<DynMethod> find(DynClass isa, Call call) {
    return Resolution.find(isa, selector(call));
  }

  private static @Nullable Signature signature(DynClass isa, Call call) {
    Optional<DynMethod> method = find(isa, call);
    return method.isPresent() ? method.get().signature() : null;
  }
}
