package dev.msgsend.link;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynField;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Policy;
import dev.msgsend.Selector;
import dev.msgsend.cases.Access;
import dev.msgsend.internal.Handles;
import dev.msgsend.site.SendSite;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The bootstrap methods for {@code invokedynamic}. They are a stable contract: a class file that
 * names them links with every later release, from any class loader.
 *
 * <p>The instruction's own name is ignored, since it cannot hold every selector. {@code runtime} is
 * a handle without parameters that gives the {@link DynRuntime}, such as a getter of the language's
 * static field; it is called once per site. {@code tag} is nothing, or one constant for the
 * {@link Policy}. In the types below, {@code T} and {@code R} are any types: primitives stay
 * unboxed where the method agrees, and are converted where it does not.
 */
public final class Bootstraps {
  private Bootstraps() {}

  /** A send, of type {@code (T receiver, T... arguments)R}. */
  public static CallSite send(
      Lookup caller,
      String name,
      MethodType type,
      MethodHandle runtime,
      String selector,
      Object... tag) {
    return site(message(runtime, selector, type, tag), type);
  }

  /**
   * A send that tells the policy the calling class, of type {@code (MethodContext, T receiver, T...
   * arguments)R}.
   */
  public static CallSite sendFrom(
      Lookup caller,
      String name,
      MethodType type,
      MethodHandle runtime,
      String selector,
      Object... tag) {
    return SendSite.of(
        Access.inContext(message(runtime, selector, afterContext("sendFrom", type), tag), false),
        type);
  }

  /** A super send, of type {@code (MethodContext, T self, T... arguments)R}. */
  public static CallSite superSend(
      Lookup caller,
      String name,
      MethodType type,
      MethodHandle runtime,
      String selector,
      Object... tag) {
    return SendSite.of(
        Access.inContext(message(runtime, selector, afterContext("superSend", type), tag), true),
        type);
  }

  /**
   * A send with a computed selector and spread arguments, of type {@code (Selector, T receiver,
   * Object[])R}.
   */
  public static CallSite spread(
      Lookup caller, String name, MethodType type, MethodHandle runtime, Object... tag) {
    check(isSpread(type), "spread", "(Selector, receiver, Object[])R", type);
    return SendSite.of(Access.spread(runtime(runtime), tag(tag), false), type);
  }

  /**
   * The super send like {@link #spread}, of type {@code (MethodContext, Selector, T self,
   * Object[])R}.
   */
  public static CallSite superSpread(
      Lookup caller, String name, MethodType type, MethodHandle runtime, Object... tag) {
    check(
        isSpread(afterContext("superSpread", type)),
        "superSpread",
        "(MethodContext, Selector, self, Object[])R",
        type);
    return SendSite.of(Access.spread(runtime(runtime), tag(tag), true), type);
  }

  /** A read of an ivar by name, of type {@code (T receiver)R}. It is cached like a send. */
  public static CallSite getIvar(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String ivar) {
    checkRead("getIvar", type, 1);
    return site(MODEL.ivarAccess(runtime(runtime).selector(ivar), type), type);
  }

  /** A write of an ivar by name, of type {@code (T receiver, T value)void}. */
  public static CallSite setIvar(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String ivar) {
    checkWrite("setIvar", type, 1);
    return site(MODEL.ivarAccess(runtime(runtime).selector(ivar), type), type);
  }

  /**
   * A read of a {@link DynField}, of type {@code (T receiver)R}. If there is none it gives
   * {@link DynRuntime#ABSENT}, or what {@link OpenPolicy#missingField} says.
   */
  public static CallSite getField(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String field) {
    checkRead("getField", type, 1);
    return site(Message.fieldRead(runtime(runtime), field, type.returnType()), type);
  }

  /** A write of a {@link DynField}, of type {@code (T receiver, T value)void}. */
  public static CallSite setField(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String field) {
    checkWrite("setField", type, 1);
    return site(Message.fieldWrite(runtime(runtime), field, type.parameterType(1)), type);
  }

  /**
   * A read of a {@link Global}, of type {@code ()R}. If that is undefined it gives
   * {@link DynRuntime#ABSENT}, or what {@link OpenPolicy#missingGlobal} says.
   */
  public static CallSite getGlobal(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String global) {
    checkRead("getGlobal", type, 0);
    return SendSite.of(Access.global(runtime(runtime), global, false), type);
  }

  /** A write of a {@link Global}, of type {@code (T value)void}. */
  public static CallSite setGlobal(
      Lookup caller, String name, MethodType type, MethodHandle runtime, String global) {
    checkWrite("setGlobal", type, 0);
    return SendSite.of(Access.global(runtime(runtime), global, true), type);
  }

  /**
   * A call of any value, of type {@code (T callee, T... arguments)R}. If that is not a
   * {@link Closure}, {@link OpenPolicy#call} says what runs.
   */
  public static CallSite call(
      Lookup caller, String name, MethodType type, MethodHandle runtime, Object... tag) {
    check(type.parameterCount() > 0, "call", "(callee, arguments...)R", type);
    return site(message(runtime, Selector.CALL, type, tag), type);
  }

  /**
   * A call of a {@link Closure}, of type {@code (T closure, T... arguments)R}. It knows no runtime,
   * so it asks no policy and is in no {@link SiteReport}; {@link #call} is.
   */
  public static CallSite callClosure(Lookup caller, String name, MethodType type) {
    check(
        type.parameterCount() > 0 && !type.parameterType(0).isPrimitive(),
        "callClosure",
        "(closure, arguments...)R",
        type);
    try {
      return new ClosureSite(type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Closure.call", e);
    }
  }

  private static Message message(
      MethodHandle runtime, String selector, MethodType type, Object[] tags) {
    Message message = Message.of(runtime(runtime).selector(selector), type);
    Object tag = tag(tags);
    return tag == null ? message : message.tagged(tag);
  }

  private static @Nullable Object tag(Object[] tags) {
    if (tags.length > 1) {
      throw new IllegalArgumentException("a site takes at most one tag, not " + tags.length);
    }
    return tags.length == 0 ? null : tags[0];
  }

  private static DynRuntime runtime(MethodHandle getter) {
    MethodType type = getter.type();
    if (type.parameterCount() != 0 || !DynRuntime.class.isAssignableFrom(type.returnType())) {
      throw new IllegalArgumentException(
          "the runtime handle must have the type ()DynRuntime, not " + type);
    }
    try {
      return requireNonNull(
          (DynRuntime) getter.invoke(),
          "the runtime handle gave null; set the runtime before the code runs");
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  private static CallSite site(Message message, MethodType type) {
    return SendSite.of(Access.of(message), type);
  }

  private static MethodType afterContext(String bootstrap, MethodType type) {
    check(
        type.parameterCount() > 1 && type.parameterType(0) == MethodContext.class,
        bootstrap,
        "(MethodContext, ...)R",
        type);
    return type.dropParameterTypes(0, 1);
  }

  private static boolean isSpread(MethodType type) {
    return type.parameterCount() == 3
        && type.parameterType(0) == Selector.class
        && type.parameterType(2) == Object[].class;
  }

  private static void checkRead(String bootstrap, MethodType type, int receivers) {
    check(
        type.parameterCount() == receivers && type.returnType() != void.class,
        bootstrap,
        receivers == 0 ? "()R" : "(receiver)R",
        type);
  }

  private static void checkWrite(String bootstrap, MethodType type, int receivers) {
    check(
        type.parameterCount() == receivers + 1 && type.returnType() == void.class,
        bootstrap,
        receivers == 0 ? "(value)void" : "(receiver, value)void",
        type);
  }

  private static void check(boolean fits, String bootstrap, String wanted, MethodType type) {
    if (!fits) {
      throw new IllegalArgumentException(
          "a " + bootstrap + " site must have the type " + wanted + ", not " + type);
    }
  }
}
