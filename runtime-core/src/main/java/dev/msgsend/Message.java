package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One kind of call: a selector, a call type, and what else a compiler tells about a site. It is the
 * key of the method caches, and all that a call site is made from. Equal messages are one object.
 * Most languages never need this type: senders and the bootstraps make their own.
 */
public final class Message {
  enum Kind {
    SEND,
    SUPER,
    /** A lookup that calls nothing and asks no policy. */
    FIND,
    GET_IVAR,
    SET_IVAR
  }

  record Key(
      Selector selector,
      MethodType type,
      Kind kind,
      @Nullable Object tag) {}

  final Key key;
  final @Nullable Holder caller;
  final int hash;
  final int argumentCount;

  private @Nullable Map<Implementation, WeakReference<Target>> sharedTargets;
  private @Nullable MethodHandle dispatcher;
  private int guardLane = -1;

  private Message(Key key, @Nullable Holder caller) {
    this.key = key;
    this.caller = caller;
    this.argumentCount = key.type.parameterCount() - 1;
    this.hash = (key.selector.runtime().messageCount.incrementAndGet() * 0x9E3779B9) >>> 8;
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
    return intern(new Key(selector, callType.erase(), Kind.SEND, null), null);
  }

  /** A read of the receiver's ivar called {@code name}, with the call type {@code (Object)type}. */
  public static Message ivarRead(Selector name, Class<?> type) {
    return intern(new Key(name, methodType(type, Object.class).erase(), Kind.GET_IVAR, null), null);
  }

  /**
   * A write of the receiver's ivar called {@code name}, with the call type
   * {@code (Object,type)void}.
   */
  public static Message ivarWrite(Selector name, Class<?> type) {
    return intern(
        new Key(name, methodType(void.class, Object.class, type).erase(), Kind.SET_IVAR, null),
        null);
  }

  static Message finder(Selector selector) {
    return intern(new Key(selector, MethodType.genericMethodType(1), Kind.FIND, null), null);
  }

  private static Message intern(Key key, @Nullable Holder caller) {
    return (caller == null ? key.selector.messages : caller.messages())
        .intern(key, same -> new Message(same, caller));
  }

  /**
   * This message with a constant for the {@link Policy}. Tags compare by {@code equals}; each has
   * its own cache entries.
   */
  public Message tagged(Object tag) {
    return intern(new Key(key.selector, key.type, key.kind, requireNonNull(tag, "tag")), caller);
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
    return intern(new Key(key.selector, key.type, kind, key.tag), place);
  }

  /** The selector. */
  public Selector selector() {
    return key.selector;
  }

  /** The exact type of this message's handles. */
  public MethodType callType() {
    return key.type;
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
    DynClass isa = isaOf(receiver);
    steps.accept("send " + isa.visible().describe(selector()));
    Consumer<String> indented = step -> steps.accept("  " + step);
    Object result = Linker.link(this, isa, indented).target.invoke(receiver, arguments);
    indented.accept(
        key.type.returnType() == void.class
            ? "returned"
            : "answered " + (result == null ? "nil" : result));
    return result;
  }

  /** What this message runs for {@code receiver} now, from the method cache. Good for one call. */
  public MethodHandle handleFor(@Nullable Object receiver) {
    return target(receiver).handle;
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

  Target target(@Nullable Object receiver) {
    return targetIn(isaOf(receiver));
  }

  Target targetIn(DynClass isa) {
    Target target = MethodCache.probe(isa, this);
    return target != null ? target : Linker.link(this, isa, null).target;
  }

  /**
   * The class whose cache holds the answer. What lies above a method is the same for every
   * receiver.
   */
  DynClass isaOf(@Nullable Object receiver) {
    return isSuper() ? requireNonNull(caller).owner : key.selector.runtime().isaOf(receiver);
  }

  @Nullable
  DynClass startClass(DynClass isa) {
    return isSuper() && requireNonNull(caller).rank >= Holder.OWN_RANK ? isa.superclass() : isa;
  }

  /** The lane that all merged guards of this message read. */
  synchronized int guardLane() {
    if (guardLane < 0) {
      guardLane = Lanes.assign(this);
    }
    return guardLane;
  }

  boolean isSuper() {
    return key.kind == Kind.SUPER;
  }

  /**
   * The target for an implementation: the same one for every class, and again when a swizzle is
   * undone.
   */
  Target sharedTarget(
      Implementation implementation, Signature signature, @Nullable MethodContext context) {
    Target known;
    synchronized (this) {
      WeakReference<Target> reference =
          sharedTargets == null ? null : sharedTargets.get(implementation);
      known = reference == null ? null : reference.get();
    }
    if (known != null && known.context == context && signature.equals(known.signature)) {
      return known;
    }
    Target made = new Target(this, implementation, signature, context);
    synchronized (this) {
      if (sharedTargets == null) {
        sharedTargets = new WeakHashMap<>(2);
      }
      sharedTargets.put(implementation, new WeakReference<>(made));
    }
    return made;
  }

  private void checkCount(@Nullable Object[] arguments) {
    if (arguments.length != argumentCount) {
      throw new IllegalArgumentException("this send of " + selector() + " was made for "
          + argumentCount + " arguments but got " + arguments.length);
    }
  }

  /** The selector and call type. */
  @Override
  public String toString() {
    return (isSuper() ? "super " : "") + selector() + " " + key.type;
  }
}
