package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The class of one runtime's views of one interface. */
final class ViewClass {
  private static final MethodHandle HAS_METHOD = Handles.find(ViewClass.class, "hasMethod");
  private static final MethodHandle EQUALS = Handles.find(ViewClass.class, "viewEquals");
  private static final MethodHandle HASH_CODE = Handles.find(ViewClass.class, "viewHashCode");
  private static final MethodHandle TO_STRING = Handles.find(ViewClass.class, "viewToString");

  private final MethodHandle constructor;

  /** For views of closures, {@code called} is the method that calls the closure. */
  ViewClass(JavaBridge bridge, Class<?> type, @Nullable Method called) {
    Lookup lookup = new StandInWriter(bridge, type, this)
        .define(
            "View",
            method -> JavaTypes.isOfObject(method)
                || JavaTypes.isAbstract(method)
                || (called == null && method.isDefault()),
            writer -> write(bridge, writer, called != null));
    try {
      constructor = lookup
          .findConstructor(lookup.lookupClass(), methodType(void.class, DynObject.class))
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

  private static void write(JavaBridge bridge, MethodWriter writer, boolean ofClosure) {
    Method method = writer.overridden();
    Function<Selector, MethodHandle> hasMethod = selector ->
        MethodHandles.insertArguments(HAS_METHOD, 0, selector, method.getParameterCount());
    if (JavaTypes.isOfObject(method)) {
      writer.sendIf(hasMethod);
      writer.answerWith(
          switch (method.getName()) {
            case "equals" -> EQUALS.bindTo(bridge.peers);
            case "hashCode" -> HASH_CODE;
            default -> TO_STRING;
          });
    } else if (ofClosure) {
      writer.callClosure();
    } else if (method.isDefault()) {
      writer.sendIf(hasMethod);
      writer.answerWithSuper();
    } else {
      writer.sendAlways(hasMethod);
    }
  }

  static boolean hasMethod(Selector selector, int count, StandIn view) {
    return Selectors.methodFor(view.standsFor(), selector, count) != null;
  }

  /** The object and its peer do not count: they would not say the same of the view. */
  static boolean viewEquals(Peers peers, StandIn view, @Nullable Object other) {
    return other instanceof StandIn that
        && view.standsFor().equals(that.standsFor())
        && !peers.isPeer(that);
  }

  static int viewHashCode(StandIn view) {
    return view.standsFor().hashCode();
  }

  static String viewToString(StandIn view) {
    return view.standsFor().toString();
  }
}
