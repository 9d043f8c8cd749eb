package dev.msgsend.bridge;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Loaders;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.Names;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The class of one runtime's views of one interface. */
final class ViewClass {
  final Class<?> jvmClass;

  /** Whether the runtime's objects may keep this class's loader alive. */
  final boolean mayBeKept;

  private final JavaBridge bridge;
  private final boolean ofClosures;
  private final MethodHandle constructor;

  /** The abstract method of a view {@code ofClosures} calls the closure. */
  ViewClass(JavaBridge bridge, Class<?> type, boolean ofClosures) {
    this.bridge = bridge;
    this.ofClosures = ofClosures;
    this.mayBeKept = Loaders.sees(bridge.runtime.options().classLoader(), type);
    StandInWriter writer = new StandInWriter(bridge, type, this);
    Selectors selectors = new Selectors(bridge.runtime, type);
    for (Member method : selectors.methods) {
      if (!ofClosures || method.isAbstract() || method.isOfObject()) {
        writer.override(method, code -> write(code, method, selectors.of(method)));
      }
    }
    Lookup lookup = writer.define(code -> {});
    jvmClass = lookup.lookupClass();
    try {
      constructor = lookup
          .findConstructor(jvmClass, methodType(void.class, DynObject.class))
          .asType(methodType(Object.class, DynObject.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a view of " + type.getName(), e);
    }
  }

  Object instantiate(DynObject object) {
    try {
      return (Object) constructor.invokeExact(object);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  private void write(MethodWriter code, Member method, List<Selector> selectors) {
    if (ofClosures && !method.isOfObject()) {
      code.answerByCallingClosure();
      return;
    }
    Optional<Selector> named = bridge.standard.selectorFor(method);
    boolean isStandard = method.isOfObject() || (named.isPresent() && method.isAbstract());
    List<Selector> tested = new ArrayList<>(selectors);
    // With nothing to fall back on, the last is sent regardless, so that it can be forwarded.
    Selector last = method.isAbstract() && !isStandard ? tested.remove(tested.size() - 1) : null;
    tested.removeIf(selector -> named.equals(Optional.of(selector)));
    for (Selector selector : tested) {
      MethodHandle test = named.isPresent()
          ? bridge.standard.outranks(selector, named.get(), method)
          : hasMethod(selector, method);
      code.when(test, () -> code.answerBySending(selector));
    }
    if (last != null) {
      code.answerBySending(last);
    } else if (isStandard) {
      code.answerWith(bridge.standard.code(method));
    } else {
      named.ifPresent(selector -> code.when(
          hasMethod(selector, method), () -> code.answerWith(bridge.standard.code(method))));
      code.answerWithSuper(null);
    }
  }

  private static MethodHandle hasMethod(Selector selector, Member method) {
    boolean isDefault = !method.isAbstract() && !method.isOfObject();
    MethodHandle test = isDefault
        ? Handles.find(lookup(), "overridesDefault")
        : Handles.find(lookup(), Names.class, "hasMethod");
    return insertArguments(test, 0, selector, method.type().parameterCount());
  }

  /** The root's methods, such as {@code init}, were not written with any interface in mind. */
  static boolean overridesDefault(Selector selector, int count, DynObject object) {
    return Names.hasMethod(selector, count, object) && !Names.isUniversal(object.isa(), selector);
  }
}
