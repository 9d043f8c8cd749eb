package dev.msgsend.objc;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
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
    return OptionalInt.of((int) selector.name().chars().filter(c -> c == ':').count());
  }

  @Override
  public boolean prepare(DynClass dynClass) {
    return Initialization.ensure(dynClass);
  }

  @Override
  public void resolve(LinkRequest request) {
    if (!Hooks.isHook(request)) {
      request
          .startClass()
          .flatMap(start -> Resolution.resolve(
              start, request.selector(), request.explanation().orElse(null)))
          .ifPresent(request::dependOn);
    }
  }

  @Override
  public Implementation hit(LinkRequest request) {
    if (request.implementation().equals(RootMethods.NEW)
        && request.argumentCount() == 0
        && request.signature().resultType() == Object.class) {
      return RootMethods.linkedNew(request.selector().runtime());
    }
    return request.isa().isHidden() && !request.isSuper()
        ? ObservedSetter.wrap(request)
        : request.implementation();
  }

  @Override
  public Implementation miss(LinkRequest request) {
    // A class with a root of its own may lack the hooks; then each counts as answering nil.
    DynClass isa = request.isa();
    boolean toNil =
        isa.isHidden() && isa.superclass() == null && request.javaType().isEmpty();
    return toNil || Hooks.isHook(request)
        ? Implementation.of(MethodHandles.empty(request.callType()))
        : Forwarding.link(request);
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
    if (((ObjcRuntime) dynClass.runtime()).classes.putIfAbsent(dynClass.name(), dynClass) != null) {
      throw new IllegalArgumentException(
          "cannot register " + dynClass + ": a class of that name exists; dispose of it first");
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
