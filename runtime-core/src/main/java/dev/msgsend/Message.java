package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Limits;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One kind of call: a selector, a call type, and what else a compiler tells about a site. Method
 * caches answer by message, and it is all that a call site is made from. Equal messages are one
 * object. Most languages never need this type: senders and the bootstraps make their own.
 */
public sealed class Message permits CallMessage, FieldRead, FieldWrite {
  enum Kind {
    SEND,
    SUPER,
    /** A lookup that calls nothing and asks no policy. */
    FIND,
    GET_IVAR,
    SET_IVAR,
    GET_FIELD,
    SET_FIELD,
    /** A read of a global that is undefined. */
    GET_GLOBAL
  }

  final MessageKey key;
  final @Nullable Object tag;
  final int argumentCount;

  /** The method cache that last forgot this message's answer; see {@link MethodCache}. */
  int forgottenBy;

  // Racy caches: the loser's work is dropped.
  private volatile @Nullable SharedTargets sharedTargets;
  private @Nullable MethodHandle dispatcher;

  Message(MessageKey key, @Nullable Object tag) {
    this.key = key;
    this.tag = tag;
    this.argumentCount = key.argumentCount;
  }

  /**
   * An ordinary send. {@code callType} takes the receiver first; its reference types count as
   * {@code Object}.
   */
  public static Message of(Selector selector, MethodType callType) {
    if (callType.parameterCount() == 0) {
      throw new IllegalArgumentException(
          "a send of " + selector + " needs a receiver, but its type is " + callType);
    }
    Limits.checkArguments(callType.parameterCount() - 1);
    return of(selector, callType, Kind.SEND);
  }

  /** A read of the receiver's ivar called {@code name}, with the call type {@code (Object)type}. */
  public static Message ivarRead(Selector name, Class<?> type) {
    return of(name, methodType(type, Object.class), Kind.GET_IVAR);
  }

  /**
   * A write of the receiver's ivar called {@code name}, with the call type
   * {@code (Object,type)void}.
   */
  public static Message ivarWrite(Selector name, Class<?> type) {
    return of(name, methodType(void.class, Object.class, type), Kind.SET_IVAR);
  }

  /**
   * A read of the receiver's {@linkplain DynField field}, with the call type {@code (Object)type}.
   * If it has none, {@link OpenPolicy#missingField} says what runs. Any string is a name.
   */
  public static Message fieldRead(DynRuntime runtime, String name, Class<?> type) {
    return of(runtime.fieldSelector(name), methodType(type, Object.class), Kind.GET_FIELD);
  }

  /**
   * A write of the receiver's {@linkplain DynField field}, with the call type
   * {@code (Object,type)void}, unless {@link OpenPolicy#assignField} has something else to run.
   */
  public static Message fieldWrite(DynRuntime runtime, String name, Class<?> type) {
    return of(
        runtime.fieldSelector(name), methodType(void.class, Object.class, type), Kind.SET_FIELD);
  }

  /**
   * A call of the receiver, which is a send of {@link Selector#CALL}. If that is not a closure,
   * {@link OpenPolicy#call} says what runs.
   */
  public static Message call(DynRuntime runtime, MethodType callType) {
    return of(runtime.selector(Selector.CALL), callType);
  }

  /**
   * What {@link Global#read} sends to nil while the global is undefined, with the call type
   * {@code (Object)Object}. {@link OpenPolicy#missingGlobal} says what runs.
   */
  public static Message missingGlobal(DynRuntime runtime, String name) {
    Selector selector = runtime.fieldSelector(Limits.checkName("global", name));
    return of(selector, MethodType.genericMethodType(1), Kind.GET_GLOBAL);
  }

  static Message finder(Selector selector) {
    return of(selector, MethodType.genericMethodType(1), Kind.FIND);
  }

  /**
   * A send of {@code count} objects, as a spread makes. Past the limit on arguments it has no call
   * type and no handle, but it can be {@linkplain #send sent} and reaches a rest parameter.
   */
  public static Message boxed(Selector selector, int count) {
    if (count <= Limits.ARGUMENTS) {
      return of(selector, MethodType.genericMethodType(Limits.checkArguments(count) + 1));
    }
    MethodType type = MethodType.genericMethodType(1);
    return new MessageKey(selector, type, count, Kind.SEND, null, null).intern(null);
  }

  static Message of(Selector selector, MethodType callType, Kind kind) {
    int count = callType.parameterCount() - 1;
    return new MessageKey(selector, callType.erase(), count, kind, null, null).intern(null);
  }

  /** The same call with another selector. */
  Message withSelector(Selector selector) {
    return key.with(selector, key.kind, tag, key.caller).intern(tag);
  }

  /** This message with the tag and the caller of {@code other}. */
  Message sentLike(Message other) {
    return key.with(key.selector, key.kind, other.tag, other.key.caller).intern(other.tag);
  }

  /**
   * This message with a constant for the {@link Policy}. Tags compare by {@code equals}; each has
   * its own cache entries.
   */
  public Message tagged(Object tag) {
    return key.with(key.selector, key.kind, requireNonNull(tag, "tag"), key.caller)
        .intern(tag);
  }

  /**
   * This message as sent by the method running in {@code context}, so that the policy learns the
   * calling class.
   */
  public Message from(MethodContext context) {
    return from(context, key.kind);
  }

  /** This message as a super send of the method running in {@code context}. */
  public Message toSuperOf(MethodContext context) {
    return from(context, Kind.SUPER);
  }

  private Message from(MethodContext context, Kind kind) {
    selector().runtime().checkOwns(context.selector().runtime(), context);
    // An ordinary send tells only the class. Naming a per-object holder would leave an entry for
    // each such object in the cache of the receiver's class.
    Holder place = kind == Kind.SUPER ? context.holder : context.holderClass().ancestry.own;
    return key.with(key.selector, kind, tag, place).intern(tag);
  }

  /** The selector. */
  public Selector selector() {
    return key.selector;
  }

  /**
   * What kind of access this is: {@code send}, {@code call}, {@code ivar}, {@code field} or
   * {@code global}.
   */
  public String kind() {
    if (key.kind == Kind.GET_IVAR || key.kind == Kind.SET_IVAR) {
      return "ivar";
    } else if (!key.isOpen()) {
      return "send";
    }
    return key.kind == Kind.SEND ? "call" : key.kind == Kind.GET_GLOBAL ? "global" : "field";
  }

  /** The exact type of this message's handles. */
  public MethodType callType() {
    return key.callType();
  }

  /** Sends through the method cache, with boxed arguments and result. */
  public @Nullable Object send(@Nullable Object receiver, @Nullable Object... arguments) {
    checkCount(arguments);
    return target(receiver).invoke(receiver, arguments);
  }

  /**
   * Sends past the caches, telling {@code steps} how it goes. A policy uses it to explain the sends
   * it makes itself.
   */
  public @Nullable Object explain(
      Consumer<String> steps, @Nullable Object receiver, @Nullable Object... arguments) {
    checkCount(arguments);
    return Explanation.send(this, steps, receiver, arguments);
  }

  /** What this message runs for {@code receiver} now, from the method cache. Good for one call. */
  public MethodHandle handleFor(@Nullable Object receiver) {
    return target(receiver).handle();
  }

  /**
   * A handle that sends this message to any receiver through the method cache, with no lock and no
   * allocation.
   */
  public MethodHandle dispatcher() {
    MethodHandle known = dispatcher;
    if (known == null) {
      known = Dispatcher.of(this);
      dispatcher = known;
    }
    return known;
  }

  /**
   * What this message runs for {@code receiver} and its like, in the form that an inline cache
   * needs.
   */
  public Binding bind(@Nullable Object receiver) {
    DynClass isa = isaOf(receiver);
    return Binding.of(Linker.link(this, isa, null), isa, receiver);
  }

  /** Whether this message runs its class's answer for {@code receiver}, as every send does. */
  boolean needsAnswer(@Nullable Object receiver) {
    return true;
  }

  Target target(@Nullable Object receiver) {
    return targetIn(isaOf(receiver));
  }

  Target targetIn(DynClass isa) {
    Target target = MethodCache.probe(isa, key);
    return target != null ? target : Linker.link(this, isa, null).target;
  }

  DynClass isaOf(@Nullable Object receiver) {
    return key.isaOf(receiver);
  }

  @Nullable
  DynClass startClass(DynClass isa) {
    return isSuper() && !requireNonNull(key.caller).isBeforeItsClass() ? isa.superclass() : isa;
  }

  boolean isSuper() {
    return key.isSuper();
  }

  /** The target for a method, which is the same one for every class that inherits it. */
  Target sharedTarget(
      Implementation implementation, Signature signature, @Nullable MethodContext context) {
    SharedTargets targets = sharedTargets;
    if (targets == null) {
      targets = new SharedTargets();
      sharedTargets = targets;
    }
    return targets.get(key, implementation, signature, context);
  }

  final void checkCount(@Nullable Object[] arguments) {
    if (arguments.length != argumentCount) {
      throw new IllegalArgumentException("this send of " + selector() + " was made for "
          + argumentCount + " arguments but got " + arguments.length);
    }
  }

  /** The selector and call type. */
  @Override
  public String toString() {
    return (isSuper() ? "super " : "") + selector() + " "
        + (key.isLong() ? "with " + argumentCount + " arguments" : key.callType());
  }
}
