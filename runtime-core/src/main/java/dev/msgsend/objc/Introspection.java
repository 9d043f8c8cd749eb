package dev.msgsend.objc;

import static dev.msgsend.objc.RootMethods.runtime;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The root's methods that tell what an object is and what it answers. {@link Shortcuts} has faster
 * code for those that programs send in loops.
 */
final class Introspection {
  private Introspection() {}

  static void declare(ClassDraft root) {
    new RootDraft(root, Introspection.class)
        .method("class", "classOf")
        .method("superclass", "superclass")
        .classMethod("superclass", "superclassOfClass")
        .method("isKindOfClass:", "isKindOf")
        .method("isMemberOfClass:", "isMemberOf")
        .classMethod("isSubclassOfClass:", "isSubclassOf")
        .method("conformsToProtocol:", "conforms")
        .classMethod("conformsToProtocol:", "classConforms")
        .method("respondsToSelector:", "responds")
        .classMethod("instancesRespondToSelector:", "instancesRespond")
        .classMethod("instanceMethodSignatureForSelector:", "instanceSignature");
  }

  public static Object classOf(@Nullable Object self, MethodContext context) {
    return self instanceof DynObject object
        ? object.dynClass()
        : runtime(context).classOf(self);
  }

  public static @Nullable Object superclass(@Nullable Object self, MethodContext context) {
    return claimedClass(self, context).superclass();
  }

  public static @Nullable Object superclassOfClass(DynClass self) {
    return self.superclass();
  }

  public static boolean isKindOf(
      @Nullable Object self, MethodContext context, @Nullable Object other) {
    return other instanceof DynClass ancestor && claimedClass(self, context).inheritsFrom(ancestor);
  }

  public static boolean isMemberOf(
      @Nullable Object self, MethodContext context, @Nullable Object other) {
    return claimedClass(self, context) == other;
  }

  public static boolean isSubclassOf(DynClass self, @Nullable Object other) {
    return other instanceof DynClass ancestor && self.inheritsFrom(ancestor);
  }

  public static boolean conforms(
      @Nullable Object self, MethodContext context, @Nullable Object protocol) {
    return classConforms(claimedClass(self, context), context, protocol);
  }

  public static boolean classConforms(
      DynClass self, MethodContext context, @Nullable Object protocol) {
    for (DynClass each = self; each != null && protocol != null; each = each.superclass()) {
      ClassInfo info = ClassInfo.of(each);
      if (info != null && info.adopts(RootMethods.argument(context, 0, protocol, Protocol.class))) {
        return true;
      }
    }
    return false;
  }

  public static boolean responds(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    return signatureIn(RootMethods.isaOf(runtime(context), self), self, context, selector) != null;
  }

  public static boolean instancesRespond(
      DynClass self, MethodContext context, @Nullable Object selector) {
    return signatureIn(self, null, context, selector) != null;
  }

  public static @Nullable Object instanceSignature(
      DynClass self, MethodContext context, @Nullable Object selector) {
    return signatureIn(self, null, context, selector);
  }

  /**
   * What an instance says its class is, which it may override; for a class object, its metaclass.
   */
  private static DynClass claimedClass(@Nullable Object self, MethodContext context) {
    ObjcRuntime runtime = runtime(context);
    return !(self instanceof DynClass) && runtime.send(self, "class") instanceof DynClass claimed
        ? claimed
        : runtime.classOf(self);
  }

  /**
   * The signature of what a send to instances of {@code isa} would reach without forwarding. Only
   * when there is an {@code instance} can Java's members count.
   */
  static @Nullable Signature signatureIn(
      DynClass isa, @Nullable Object instance, MethodContext context, @Nullable Object argument) {
    if (argument == null) {
      return null;
    }
    Selector selector = RootMethods.selectorArgument(context, argument);
    Optional<DynMethod> method = Resolution.find(isa, selector);
    return JavaObjects.isJava(instance)
        ? JavaReceivers.signature(isa, instance, selector, method)
        : method.isPresent() ? method.get().signature() : null;
  }
}
