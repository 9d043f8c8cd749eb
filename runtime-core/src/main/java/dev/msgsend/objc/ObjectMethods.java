package dev.msgsend.objc;

import static dev.msgsend.objc.RootMethods.runtime;

import dev.msgsend.ClassDraft;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.UnrecognizedSelectorException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The root's methods that describe, compare and copy an object. They never call a dynamic object's
 * Java methods, which by default send these selectors.
 */
final class ObjectMethods {
  static final String DESCRIPTION = "description";
  static final String IS_EQUAL = "isEqual:";
  static final String HASH = "hash";
  private static final String COPY = "copy";

  private ObjectMethods() {}

  static void declare(ClassDraft root) {
    new RootDraft(root, ObjectMethods.class)
        .method(DESCRIPTION, "description")
        .method(IS_EQUAL, "isEqual")
        .method(HASH, "hash")
        .method(COPY, "copy");
  }

  static boolean declares(String selector) {
    return List.of(DESCRIPTION, IS_EQUAL, HASH, COPY).contains(selector);
  }

  public static Object description(@Nullable Object self, MethodContext context) {
    if (self instanceof DynClass dynClass) {
      return dynClass.name();
    } else if (self instanceof DynObject object) {
      String identity = Integer.toHexString(System.identityHashCode(object));
      return "<" + object.dynClass().name() + ": 0x" + identity + ">";
    }
    return self == null ? "nil" : JavaObjects.description(runtime(context), self);
  }

  public static boolean isEqual(
      @Nullable Object self, MethodContext context, @Nullable Object other) {
    return areEqual(runtime(context), self, other);
  }

  static boolean areEqual(ObjcRuntime runtime, @Nullable Object self, @Nullable Object other) {
    return (self == null
            || self instanceof DynObject
            || JavaObjects.isOpaque(runtime, self, "equals"))
        ? self == StandIn.unwrap(other)
        : JavaObjects.allowing(runtime, self, "equals").equals(other);
  }

  public static int hash(@Nullable Object self, MethodContext context) {
    return hashOf(runtime(context), self);
  }

  static int hashOf(ObjcRuntime runtime, @Nullable Object self) {
    return (self == null
            || self instanceof DynObject
            || JavaObjects.isOpaque(runtime, self, "hashCode"))
        ? System.identityHashCode(self)
        : JavaObjects.allowing(runtime, self, "hashCode").hashCode();
  }

  public static @Nullable Object copy(@Nullable Object self, MethodContext context) {
    Selector withZone = runtime(context).selector("copyWithZone:");
    if (RootMethods.isaOf(runtime(context), self).findMethod(withZone).isPresent()) {
      return withZone.send(self, (Object) null);
    } else if (self == null
        || self instanceof DynClass
        || self instanceof Closure
        || JavaObjects.isValue(self)) {
      return self;
    }
    throw new UnrecognizedSelectorException(self, context.selector());
  }
}
