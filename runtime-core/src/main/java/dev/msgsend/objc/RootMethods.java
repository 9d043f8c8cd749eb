package dev.msgsend.objc;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.internal.Types;
import org.jspecify.annotations.Nullable;

/**
 * Declares the two root classes. The methods that make objects and perform selectors are here, and
 * each other group has a class. All are public methods that take {@code self}, then the context if
 * they need the runtime, then the arguments.
 */
final class RootMethods {
  private RootMethods() {}

  static ClassDraft declareRoot(ClassDraft root) {
    declareMaking(root)
        .method("self", "self")
        .method("performSelector:", "perform")
        .method("performSelector:withObject:", "performWithOne")
        .method("performSelector:withObject:withObject:", "performWithTwo");
    Introspection.declare(root);
    RootForwarding.declare(root);
    ObjectMethods.declare(root);
    KeyValueCoding.declare(root);
    KeyValueObserving.declare(root);
    return root;
  }

  /** A proxy's instances answer only {@code init} and the hooks of forwarding. */
  static ClassDraft declareProxy(ClassDraft proxy) {
    RootForwarding.declare(declareMaking(proxy).root());
    return proxy;
  }

  private static RootDraft declareMaking(ClassDraft root) {
    return new RootDraft(root.classMethod("alloc", Implementation.allocator()), RootMethods.class)
        .classMethod("initialize", "initialize")
        .classMethod("new", "newInstance")
        .classMethod("class", "self")
        .method("init", "self");
  }

  public static void initialize(@Nullable Object self) {}

  public static @Nullable Object newInstance(@Nullable Object self, MethodContext context) {
    DynRuntime runtime = runtime(context);
    return runtime.send(runtime.send(self, "alloc"), "init");
  }

  public static @Nullable Object self(@Nullable Object self) {
    return self;
  }

  public static @Nullable Object perform(
      @Nullable Object self, MethodContext context, @Nullable Object selector) {
    return selectorArgument(context, selector).send(self);
  }

  public static @Nullable Object performWithOne(
      @Nullable Object self, MethodContext context, @Nullable Object selector, @Nullable Object a) {
    return offer(self, selectorArgument(context, selector), a);
  }

  public static @Nullable Object performWithTwo(
      @Nullable Object self,
      MethodContext context,
      @Nullable Object selector,
      @Nullable Object a,
      @Nullable Object b) {
    return offer(self, selectorArgument(context, selector), a, b);
  }

  private static @Nullable Object offer(
      @Nullable Object self, Selector selector, @Nullable Object... arguments) {
    return arguments.length > selector.arity().orElseThrow()
        ? ExtraArguments.offer(selector, self, arguments)
        : selector.send(self, arguments);
  }

  static ObjcRuntime runtime(MethodContext context) {
    return (ObjcRuntime) context.selector().runtime();
  }

  /** The class whose methods the receiver has, hidden or not. */
  static DynClass isaOf(DynRuntime runtime, @Nullable Object self) {
    return self instanceof DynObject object ? object.isa() : runtime.classOf(self);
  }

  /** A method's first argument, which must be a selector or the name of one. */
  static Selector selectorArgument(MethodContext context, @Nullable Object argument) {
    return argument instanceof String name
        ? runtime(context).selector(name)
        : argument(context, 0, argument, Selector.class);
  }

  /** An argument that must be a {@code type}, and not nil. */
  static <T> T argument(MethodContext context, int index, @Nullable Object value, Class<T> type) {
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    throw new ClassCastException("argument " + index + " of " + context + " must be "
        + type.getSimpleName() + ", not "
        + (value == null ? "nil" : Types.classOf(value).getSimpleName()));
  }
}
