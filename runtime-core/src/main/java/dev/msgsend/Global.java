package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.GlobalSource;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A named cell. Compiled code reads it as a constant until it changes; one that keeps changing
 * costs about what a field does, and is written with release and read with acquire. Get one from
 * {@link DynRuntime#global}.
 */
public final class Global {
  private static final int CHANGES_TO_GIVE_UP = 50;
  private static final VarHandle CONTENT =
      Handles.field(MethodHandles.lookup(), Global.class, "content");

  /** A value that code may have taken as a constant. Only the lock's holder replaces one. */
  private record Pinned(@Nullable Object value, Assumption unchanged) {}

  /**
   * Where the value is, for good, once the global has changed often. A write there need not look
   * for a {@link Pinned}, so it is a plain store.
   */
  private record Changing(InlineObject cell, FieldLayout layout) {}

  /** Stands in a {@link Pinned} for a value that the {@link GlobalSource} has yet to give. */
  private static final Object UNLOADED = new Object();

  private final DynRuntime runtime;
  private final String name;

  /** What keeps it alive while it has a value, unless something else does. */
  private final @Nullable Globals table;
  /**
   * The value, bare, {@link Pinned} or {@link Changing}: one field, so that no write can slip past
   * a pinning.
   */
  private volatile @Nullable Object content = DynRuntime.ABSENT;

  /** Whether the language has asked to hear of changes, which must then stay possible. */
  private volatile boolean isWatched;

  /** Null unless it caches a binding, which a class's field never does. */
  private @Nullable GlobalSource source;

  /** A lost count is harmless. */
  private int changes;

  /** A racy cache. */
  private @Nullable Message whenMissing;

  Global(DynRuntime runtime, String name, @Nullable Globals table) {
    this.table = table;
    this.runtime = runtime;
    this.name = name;
  }

  /** A cell that is not one of the runtime's globals. */
  static Global unlisted(DynRuntime runtime, String name, @Nullable Object value) {
    Global cell = new Global(runtime, name, null);

    cell.content = value;
    return cell;
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The value, or {@link DynRuntime#ABSENT}. */
  public @Nullable Object get() {
    Object seen = content;
    if (seen instanceof Changing changing) {
      Object value = changing.cell.get(changing.layout, 0);
      VarHandle.acquireFence();
      return value;
    }
    return seen instanceof Pinned pinned
        ? (pinned.value == UNLOADED ? load(pinned) : pinned.value)
        : seen;
  }

  private @Nullable Object load(Pinned unloaded) {
    Object value = requireNonNull(source).load(this);
    CONTENT.compareAndSet(this, (Object) unloaded, (Object) new Pinned(value, unloaded.unchanged));
    return value;
  }

  /**
   * Forgets the value, so that the next read asks the source. It is too late for one that is
   * {@link Changing}.
   */
  void unload() {
    source = runtime.globalSource;
    isWatched = true;
    synchronized (runtime.lock) {
      Object seen = content;
      if (!(seen instanceof Changing)) {
        replace(seen, new Pinned(UNLOADED, new Assumption(runtime.lock)));
      }
    }
  }

  /**
   * What guest code reads: the value, or for an undefined global the result of
   * {@link OpenPolicy#missingGlobal}.
   */
  public @Nullable Object read() {
    Object value = get();
    return value != DynRuntime.ABSENT ? value : readMissing();
  }

  private @Nullable Object readMissing() {
    if (!(runtime.policy instanceof OpenPolicy)) {
      return DynRuntime.ABSENT;
    }
    Message message = whenMissing;
    if (message == null) {
      message = Message.missingGlobal(runtime, name);
      whenMissing = message;
    }
    return message.send(null);
  }

  /** Stores a value; {@link DynRuntime#ABSENT} undefines the global. */
  public void set(@Nullable Object newValue) {
    while (true) {
      Object seen = content;
      if (source != null && seen instanceof Pinned) {
        source.willWrite(this);
      }
      if (seen instanceof Changing changing) {
        VarHandle.releaseFence();
        changing.cell.put(changing.layout, 0, newValue);
        return;
      } else if (seen instanceof Pinned pinned && runtime.areIdentical(pinned.value, newValue)) {
        return;
      }
      Object next = isWatched || ++changes < CHANGES_TO_GIVE_UP ? newValue : changing(newValue);
      if ((table != null && (isUndefined(seen) || isUndefined(next)))
          ? defineOrUndefine(table, seen, next)
          : replace(seen, next)) {
        return;
      }
    }
  }

  private static boolean isUndefined(@Nullable Object content) {
    return (content instanceof Pinned pinned ? pinned.value : content) == DynRuntime.ABSENT;
  }

  /** It is kept before it gets a value, so that a stack overflow in between loses nothing. */
  private boolean defineOrUndefine(Globals table, @Nullable Object seen, @Nullable Object next) {
    synchronized (runtime.lock) {
      table.kept.add(this);
      boolean isDone = replace(seen, next);
      if (isUndefined(content) && !isWatched) {
        table.kept.remove(this);
      }
      return isDone;
    }
  }

  private Changing changing(@Nullable Object value) {
    FieldLayout layout = new FieldLayout().successor(name, runtime.slotTypeFor(value));
    InlineObject cell =
        InlineObject.Size.fitting(1, 1, runtime.holdsNumbersBare()).make(null, layout);
    cell.put(layout, 0, value);
    return new Changing(cell, layout);
  }

  @Nullable
  InlineObject cell() {
    return content instanceof Changing changing ? changing.cell : null;
  }

  private boolean replace(@Nullable Object seen, @Nullable Object next) {
    if (!(seen instanceof Pinned pinned)) {
      return CONTENT.compareAndSet(this, seen, next);
    }
    synchronized (runtime.lock) {
      pinned.unchanged.invalidate();
      return CONTENT.compareAndSet(this, seen, next);
    }
  }

  /**
   * An assumption that ends with the next change. Take it before reading the value. If the global
   * had changed dozens of times before this was first asked, it has ended already.
   */
  public Assumption whileUnchanged() {
    synchronized (runtime.lock) {
      isWatched = true;
      if (table != null) {
        table.kept.add(this); // A listener may be all that is left to hear of its definition.
      }
    }
    Assumption unchanged = pin();
    if (unchanged == null) {
      unchanged = runtime.newAssumption();
      unchanged.invalidate();
    }
    return unchanged;
  }

  /** Null if the global is {@link Changing}. */
  @Nullable
  Assumption pin() {
    synchronized (runtime.lock) {
      while (true) {
        Object seen = content;
        if (seen instanceof Changing) {
          return null;
        }
        Pinned next = seen instanceof Pinned pinned
            ? new Pinned(pinned.value, Assumption.renew(pinned.unchanged, runtime.lock))
            : new Pinned(seen, new Assumption(runtime.lock));
        next.unchanged.subject = this;
        if (CONTENT.compareAndSet(this, seen, (Object) next)) {
          return next.unchanged;
        }
      }
    }
  }

  /** The name. */
  @Override
  public String toString() {
    return name;
  }
}
