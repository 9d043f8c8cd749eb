package dev.msgsend.objc;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.JavaSelectors;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Answering;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Fills the model's seams with Objective-C's rules. Each rule lives in its own class; this one only
 * routes.
 */
final class ObjcPolicy implements Policy {
  private volatile @Nullable DynClass blockClass;

  @Override
  public OptionalInt arity(Selector selector) {
    String name = selector.name();
    int colons = 0;
    for (int at = name.indexOf(':'); at >= 0; at = name.indexOf(':', at + 1)) {
      colons++;
    }
    return OptionalInt.of(colons);
  }

  @Override
  public boolean prepare(DynClass dynClass) {
    return Initialization.ensure(dynClass);
  }

  @Override
  public JavaSelectors javaSelectors() {
    return JavaSelectors.none()
        .withEquals(ObjectMethods.IS_EQUAL, ObjectMethods.HASH)
        .withToString(ObjectMethods.DESCRIPTION);
  }

  @Override
  public void resolve(LinkRequest request) {
    Optional<DynClass> start = request.startClass();
    if (start.isPresent() && !Hooks.isHook(request) && Question.of(request) == null) {
      Optional<Assumption> failed = Resolution.resolve(
          start.get(), request.selector().plain(), request.explanation().orElse(null));
      if (failed.isPresent()) {
        request.dependOn(failed.get());
      }
    }
  }

  @Override
  public Implementation hit(LinkRequest request) {
    ObjcRuntime runtime = runtime(request);
    if (ShapedSends.isShaped(request)) {
      return ShapedSends.link(request);
    }
    Implementation found = request.implementation();
    if (runtime.originals.includes(request.method())) {
      return JavaReceivers.behindMember(request, Shortcuts.link(runtime, request, found));
    }
    Implementation announcing = mayBeObserved(request) ? ObservedSetter.wrap(request) : null;
    if (announcing != null) {
      return announcing;
    } else if (runtime.isForwarder(found)) {
      Route.of(request).tell("the method forwards");
      return Forwarding.link(request);
    }
    return request.selector().name().equals(runtime.toStringSelector)
            && request.argumentCount() == 0
        ? describing(found)
        : found;
  }

  /** A description that puts {@code self} into a string must find that it is under way. */
  private static Implementation describing(Implementation code) {
    return Implementation.of(call -> call.self() instanceof DynObject self
        ? Answering.run(self, Answering.TEXT, () -> code.invoke(call.selector(), self))
        : code.invoke(call.selector(), call.self()));
  }

  /** An observed object has a hidden isa, and its super sends belong to a change under way. */
  static boolean mayBeObserved(LinkRequest request) {
    return request.isa().isHidden() && !request.isSuper();
  }

  @Override
  public Implementation miss(LinkRequest request) {
    Question question = Question.of(request);
    if (question != null) {
      return question.link(runtime(request), request);
    }
    // A class with a root of its own may lack the hooks; then each counts as answering nil.
    DynClass isa = request.isa();
    boolean toNil =
        isa.isHidden() && isa.superclass() == null && request.javaType().isEmpty();
    if (toNil || Hooks.isHook(request)) {
      return Implementation.of(MethodHandles.empty(request.callType()));
    } else if (ShapedSends.isShaped(request)) {
      return ShapedSends.link(request);
    }
    Implementation lent = JavaReceivers.lent(request);
    return lent != null
        ? Shortcuts.link(runtime(request), request, lent)
        : Forwarding.link(request);
  }

  @Override
  public Implementation wrongCount(LinkRequest request) {
    Optional<Implementation> allowed = ExtraArguments.link(request);
    return allowed.isPresent() ? allowed.get() : Policy.super.wrongCount(request);
  }

  private static ObjcRuntime runtime(LinkRequest request) {
    return (ObjcRuntime) request.selector().runtime();
  }

  @Override
  public Optional<DynClass> closureClass(Signature signature) {
    return Optional.ofNullable(blockClass);
  }

  void setBlockClass(DynClass dynClass) {
    blockClass = dynClass;
  }

  @Override
  public void register(DynClass dynClass) {
    ClassInfo.attach(dynClass);
    ClassInfo.attach(dynClass.metaclass());
    if (!((ObjcRuntime) dynClass.runtime()).list(dynClass)) {
      throw new IllegalArgumentException(
          "cannot register " + dynClass + ": a class of that name exists; dispose of it first");
    }
  }

  @Override
  public void moved(DynObject object) {
    if (object.isa().isHidden()) {
      ((ObjcRuntime) object.isa().runtime()).subscriptions.remark(object);
    }
  }

  @Override
  public void disposed(DynClass dynClass) {
    ObjcRuntime runtime = (ObjcRuntime) dynClass.runtime();
    runtime.classes.remove(dynClass.name(), dynClass);
    runtime.info(dynClass).disposed = true;
    runtime.info(dynClass.metaclass()).disposed = true;
  }
}
