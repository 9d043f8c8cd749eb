package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Limits;
import dev.msgsend.site.CaseHandles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One kind of call: a selector, a call type, and what else a compiler tells about a site. Method
 * caches answer by message, and it is all that a call site is made from. Equal messages are one
 * object. Most languages never need this type: senders and the bootstraps make their own.
 */
public final class Message {
  enum Kind {
    SEND,
    SUPER,
    /** A lookup that calls nothing and asks no policy. */
    FIND,
    GET_IVAR,
    SET_IVAR,
    GET_FIELD,
    /** A read of a field that asks the policy first, and by default goes on as a GET_FIELD. */
    READ_FIELD,
    SET_FIELD,
    /** A read of a global that is undefined. */
    GET_GLOBAL,
    /**
     * A call that does not fit a closure, which has the selector's name. The tag is its signature.
     */
    MISFIT,
    /** Arguments for the initializer of a class that has none. */
    NO_INITIALIZER
  }

  final MessageKey key;
  final @Nullable Object tag;
  final int argumentCount;

  /** The method cache that last forgot this message's answer; see {@link MethodCache}. */
  int forgottenBy;

  // Racy caches: the loser's work is dropped.
  private @Nullable Target own;
  private @Nullable MethodHandle boxed;
  private @Nullable MethodHandle dispatcher;

  /** See {@link #sharedTarget}. It keeps none of them alive. Guarded by the key. */
  private @Nullable Map<Implementation, WeakReference<Target>> sharedTargets;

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

  /**
   * A read of the receiver's {@linkplain DynField field}, with the call type {@code (Object)type}.
   * If it has none, {@link OpenPolicy#missingField} says what runs. Any string is a name.
   */
  public static Message fieldRead(DynRuntime runtime, String name, Class<?> type) {
    return of(
        runtime.fieldSelector(name),
        methodType(type, Object.class),
        runtime.asksBeforeReads() ? Kind.READ_FIELD : Kind.GET_FIELD);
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
    return key.with(key.selector, key.kind, other.siteTag(), other.key.caller)
        .intern(other.siteTag());
  }

  /** The tag that a compiler gave the site. */
  @Nullable
  Object siteTag() {
    return key.kind == Kind.MISFIT ? null : tag;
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
    // An ordinary send tells only the class. Naming an ancestor of one object would leave an entry
    // for
    // each such object in the cache of the receiver's class.
    Ancestor place = kind == Kind.SUPER ? context.ancestor : context.holderClass().ancestry.own;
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
    if (key.kind == Kind.GET_FIELD) {
      Object value = Fields.find(receiver, selector().name());
      if (value != DynRuntime.ABSENT) {
        return Conversions.convertResult(value, key.resultType(), selector().name());
      }
    }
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
    Object result = needsAnswer(receiver)
        ? Linker.link(this, isa, indented).target().invoke(receiver, arguments)
        : send(receiver, arguments);
    indented.accept(
        key.resultType() == void.class
            ? "returned"
            : "answered " + (result == null ? "nil" : result));
    return result;
  }

  /** What this message runs for {@code receiver} now, from the method cache. Good for one call. */
  public MethodHandle handleFor(@Nullable Object receiver) {
    return handleForOneCall(receiver);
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
    return new Binding(CaseHandles.bind(this, receiver));
  }

  /** Whether this message runs its class's answer for {@code receiver}, as every send does. */
  boolean needsAnswer(@Nullable Object receiver) {
    return ownTargetFor(receiver) == null
        && (key.kind != Kind.GET_FIELD
            || Fields.find(receiver, selector().name()) == DynRuntime.ABSENT);
  }

  /** What this message runs for {@code receiver}, unless it reads a field that is there. */
  Target target(@Nullable Object receiver) {
    Target always = key.isOpen() ? ownTargetFor(receiver) : null;
    return always != null ? always : targetIn(isaOf(receiver));
  }

  private @Nullable Target ownTargetFor(@Nullable Object receiver) {
    return key.isCall() && receiver instanceof Closure ? ownTarget() : fixedTarget();
  }

  /** What an access to a field runs for every class, or null if the policy is asked. */
  @Nullable
  Target fixedTarget() {
    boolean isField = key.kind == Kind.GET_FIELD || key.kind == Kind.SET_FIELD;
    return isField && !(selector().runtime().policy instanceof OpenPolicy) ? ownTarget() : null;
  }

  /**
   * What no policy decides: a call of any closure, a store in a field, a read of one, or a missing
   * one's value.
   */
  Target ownTarget() {
    Target known = own;
    if (known == null) {
      Implementation code = key.kind == Kind.GET_FIELD
          ? BuiltInCode.absent()
          : (key.kind == Kind.READ_FIELD
                  ? new BuiltInCode.Reading(key, as(Kind.GET_FIELD, tag), null)
                  : key.isCall() ? new ClosureCall.Any(key) : new BuiltInCode.Store(key))
              .asImplementation();
      known = new Target(
          key, code, code.signature(), null, Target.match(code.signature(), CallShape.PLAIN, key));
      own = known;
    }
    return known;
  }

  /** What this message runs, as a handle that is good for one call. A cold target builds none. */
  MethodHandle handleForOneCall(@Nullable Object receiver) {
    if (key.kind == Kind.GET_FIELD) {
      return dispatcher();
    }
    Target target = target(receiver);
    if (target.isWorthAHandle()) {
      return target.handle();
    }
    MethodHandle known = boxed;
    if (known == null) {
      known = Target.boxedCall(callType());
      boxed = known;
    }
    return known.bindTo(target);
  }

  Target targetIn(DynClass isa) {
    return (Target) slotIn(isa);
  }

  MethodCache.Slot slotIn(DynClass isa) {
    MethodCache.Slot slot = MethodCache.probe(isa, key);
    return slot != null ? slot : Linker.link(this, isa, null).slot;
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

  /**
   * The target for a method. Every class that inherits the method gets the same one, and so does a
   * class whose swizzle has been undone.
   */
  Target sharedTarget(
      Implementation implementation, Signature signature, @Nullable MethodContext context) {
    if (isSuper()) {
      return new Target(key, implementation, signature, context); // Only one class caches it.
    }
    synchronized (key) {
      if (sharedTargets == null) {
        sharedTargets = new WeakHashMap<>(2);
      }
      WeakReference<Target> reference = sharedTargets.get(implementation);
      Target target = reference == null ? null : reference.get();
      if (target == null
          || target.context != context
          || !signature.equals(target.signature)
          || !implementation.variants.equals(target.implementation.variants)) {
        target = new Target(key, implementation, signature, context);
        sharedTargets.put(implementation, new WeakReference<>(target));
      }
      return target;
    }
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
    return (isSuper() ? "super " : "") + selector() + " "
        + (key.isLong() ? "with " + argumentCount + " arguments" : key.callType());
  }

  /** The same call as a message of another kind, with another tag. */
  Message as(Kind kind, @Nullable Object newTag) {
    return key.with(key.selector, kind, newTag, key.caller).intern(newTag);
  }
}
