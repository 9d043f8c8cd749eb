package dev.msgsend;

import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a running method knows besides its receiver and arguments: the selector that was sent, and
 * its own place among the receiver's ancestors, where super sends continue. It is a constant of
 * each link, so it costs nothing. An {@link Implementation} asks for it by taking it as the
 * parameter after {@code self}. Only the runtime can make or extend one.
 */
public class MethodContext {
  private static final int CALLS_BEFORE_SITES = 50;

  final Ancestor ancestor;

  private final Selector selector;
  private @Nullable Message lastSuper;
  private int coldCalls;
  private volatile @Nullable Map<Object, MethodHandle> handles;

  MethodContext(Selector selector, Ancestor ancestor) {
    this.selector = selector;
    this.ancestor = ancestor;
  }

  /**
   * The context that a method of {@code owner} would have for this receiver: for a super send from
   * code that is not running as that method, as Python's {@code super(C, self)} makes.
   *
   * @throws IllegalArgumentException if the owner's methods are not among the receiver's ancestors
   */
  public static MethodContext of(MethodTable owner, Selector selector, @Nullable Object receiver) {
    selector.runtime().checkOwns(owner.runtime, owner);
    DynClass isa = selector.runtime().isaOf(receiver);
    Ancestor place = Ancestor.among(isa, owner);
    if (place == null) {
      throw new IllegalArgumentException("cannot send " + selector + " to the super of " + owner
          + ": that is not an ancestor of " + isa.visible());
    }
    return place.context(selector.plain());
  }

  /** The selector that was sent: Objective-C's {@code _cmd}. */
  public final Selector selector() {
    return selector;
  }

  /** The class that the code was written in, or that its mixin is placed at. */
  public final DynClass holderClass() {
    return ancestor.owner.visible();
  }

  /** Makes a super send through the method cache. */
  public final @Nullable Object superSend(
      @Nullable Object self, Selector superSelector, @Nullable Object... arguments) {
    Message message = lastSuper;
    if (message == null
        || message.selector() != superSelector
        || message.argumentCount != arguments.length) {
      message = superSelector.message(arguments).toSuperOf(this);
      lastSuper = message;
    }
    return message.send(self, arguments);
  }

  /** See {@link Internals#perContext}. */
  static MethodHandle perContext(MethodHandle cold, Function<MethodContext, MethodHandle> linker) {
    MethodHandle orCold = insertArguments(Handles.find(MethodHandles.lookup(), "orElse"), 1, cold);
    MethodHandle select =
        insertArguments(Handles.find(MethodHandles.lookup(), "handleOf"), 1, linker);
    return Handles.callSelected(filterReturnValue(select, orCold), cold.type());
  }

  static MethodHandle orElse(@Nullable MethodHandle handle, MethodHandle other) {
    return handle != null ? handle : other;
  }

  /**
   * What {@code linker} gives for this context; null while it is cold. Racing threads may each ask.
   */
  @Nullable
  MethodHandle handleOf(Function<MethodContext, MethodHandle> linker) {
    Map<Object, MethodHandle> known = handles;
    if (known == null) {
      if (++coldCalls <= CALLS_BEFORE_SITES) {
        return null;
      }
      known = new ConcurrentHashMap<>(2);
      handles = known;
    }
    MethodHandle handle = known.get(linker);
    if (handle == null) {
      MethodHandle made = linker.apply(this);
      handle = Objects.requireNonNullElse(known.putIfAbsent(linker, made), made);
    }
    return handle;
  }

  /** Such as {@code -[Account withdraw:]}. */
  @Override
  public final String toString() {
    return holderClass().describe(selector);
  }
}
