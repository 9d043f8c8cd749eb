package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Limits;
import dev.msgsend.internal.WeakInterner;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the caches know of a {@link Message}. They compare keys by identity, and each message has
 * its own; {@link #equals} serves only to find the message that exists already.
 *
 * <p>A key refers to the tag weakly, and not at all to its message. So a tag goes with the last
 * site that has it, even though classes have cached answers for it.
 */
final class MessageKey {
  final Selector selector;
  final Message.Kind kind;
  final @Nullable Ancestor caller;
  final int argumentCount;

  /** Where the search of a {@link MethodCache} starts. */
  final int slot;

  /** For a spread too long to have a call type, that of a boxed call without arguments. */
  private final MethodType type;

  private final @Nullable WeakReference<Object> tag;
  private final int hash;
  private final boolean isCall;

  MessageKey(
      Selector selector,
      MethodType type,
      int argumentCount,
      Message.Kind kind,
      @Nullable Object tag,
      @Nullable Ancestor caller) {
    this.selector = selector;
    this.type = type;
    this.argumentCount = argumentCount;
    this.kind = kind;
    this.tag = tag == null ? null : new WeakReference<>(tag);
    this.caller = caller;
    this.hash = ((selector.hashCode() * 31 + type.hashCode()) * 31 + argumentCount) * 31
        + kind.hashCode()
        + Objects.hashCode(tag) * 17;
    this.isCall = kind == Message.Kind.SEND && selector.isCall();
    this.slot = 0;
  }

  /** The copy that a new message keeps. Slots are dealt out so that few messages collide. */
  private MessageKey(MessageKey wanted) {
    this.selector = wanted.selector;
    this.type = wanted.type;
    this.argumentCount = wanted.argumentCount;
    this.kind = wanted.kind;
    this.tag = wanted.tag;
    this.caller = wanted.caller;
    this.hash = wanted.hash;
    this.isCall = wanted.isCall;
    this.slot = (selector.runtime().messageCount.incrementAndGet() * 0x9E3779B9) >>> 8;
  }

  /** The one message with a key equal to this. A new one holds {@code tag} strongly. */
  Message intern(@Nullable Object tag) {
    WeakInterner<MessageKey, Message> all = caller == null ? selector.messages : caller.messages;
    Message known = all.get(this);
    if (known != null) {
      return known;
    } else if (argumentCount < selector.shape.size()) {
      throw new IllegalArgumentException("a send of " + selector + " needs at least "
          + selector.shape.size() + " arguments, not " + argumentCount);
    }
    MessageKey key = new MessageKey(this);
    return all.add(key, new Message(key, tag));
  }

  MessageKey with(
      Selector newSelector,
      Message.Kind newKind,
      @Nullable Object newTag,
      @Nullable Ancestor newCaller) {
    return new MessageKey(newSelector, type, argumentCount, newKind, newTag, newCaller);
  }

  /** Whether the call has more arguments than a handle can take, and so is only made boxed. */
  boolean isLong() {
    return argumentCount > Limits.ARGUMENTS;
  }

  MethodType callType() {
    Limits.checkArguments(argumentCount);
    return type;
  }

  Class<?> receiverType() {
    return type.parameterType(0);
  }

  Class<?> argumentType(int index) {
    return isLong() ? Object.class : type.parameterType(index + 1);
  }

  Class<?> resultType() {
    return type.returnType();
  }

  boolean hasPrimitives() {
    return type.hasPrimitives();
  }

  /** Whether this is one of the messages that an {@link OpenPolicy} answers. */
  boolean isOpen() {
    return isCall
        || kind == Message.Kind.GET_FIELD
        || kind == Message.Kind.READ_FIELD
        || kind == Message.Kind.SET_FIELD
        || kind == Message.Kind.GET_GLOBAL;
  }

  boolean isSuper() {
    return kind == Message.Kind.SUPER;
  }

  /**
   * The class whose cache holds the answer. What lies above a method is the same for every
   * receiver.
   */
  DynClass isaOf(@Nullable Object receiver) {
    return isSuper() ? requireNonNull(caller).owner : selector.runtime().isaOf(receiver);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof MessageKey that)
        || selector != that.selector
        || !type.equals(that.type)
        || argumentCount != that.argumentCount
        || kind != that.kind
        || caller != that.caller) {
      return false;
    } else if (tag == null || that.tag == null) {
      return tag == null && that.tag == null;
    }
    Object mine = tag.get();
    Object theirs = that.tag.get();
    return this == that || (mine != null && theirs != null && mine.equals(theirs));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Whether it calls its receiver. */
  boolean isCall() {
    return isCall;
  }

  /** What errors call the method. */
  String name() {
    return isCall ? "a closure call" : selector.name();
  }
}
