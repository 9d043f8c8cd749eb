package dev.msgsend.spi;

import static dev.msgsend.spi.Internals.MODEL;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.internal.Absent;
import dev.msgsend.internal.Handles;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.layout.ObjectState;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * An object with its layout and its first slots inside it. It is an instance of a class that has no
 * JVM class of its own, or else the <em>annex</em> that holds the fields of some other object, and
 * then has no isa.
 *
 * <p>A slot holds the value, or {@code ABSENT} for a missing field. One that the layout sets apart
 * for numbers may also hold {@link #BARE} or a {@link NumberBox}. A number of the slot's own type
 * is always bare if there is room for its bits. Those only ever hold that type, and are written
 * before the tag and read after it, so races are harmless.
 *
 * <p>Each size extends the next smaller one, so one site serves every size that has the slot. There
 * are six, since HotSpot tests for a class with one load only that far down. Their fields and
 * constructors are public for specialized code, which must end with a release fence.
 */
public abstract class InlineObject extends DynObject {
  /** The most slots that an object has inside it. */
  public static final int MAX_SLOTS = 16;

  /** What a slot holds while its number is in the object's bits. */
  public static final Object BARE = new Object();

  /** One of the JVM classes. */
  public record Size(int capacity, boolean isWide) {
    /**
     * The smallest with room for so many slots and, if it is wide, numbers; or else the largest.
     */
    public static Size fitting(int slots, int numbers, boolean isWide) {
      int needed = Math.max(slots, isWide ? 2 * numbers : 0);
      return new Size(
          needed > 12 ? MAX_SLOTS : needed > 8 ? 12 : Math.max(2, needed + needed % 2), isWide);
    }

    public Class<? extends InlineObject> type() {
      return isWide ? WideObject.classOf(capacity) : NarrowObject.classOf(capacity);
    }

    /** A new object. Its class must have had an instance before, since this checks nothing. */
    @SuppressWarnings("NullAway") // Nothing asks an annex for its isa.
    public InlineObject make(@Nullable DynClass isa, Object layout) {
      return publish(
          isWide ? WideObject.of(isa, layout, capacity) : NarrowObject.of(isa, layout, capacity));
    }

    /** {@link #make} as a handle that is a plain constructor. */
    public MethodHandle maker(@Nullable DynClass isa, Object layout) {
      Lookup lookup = MethodHandles.lookup();
      try {
        MethodHandle constructor =
            lookup.findConstructor(type(), methodType(void.class, DynClass.class, Object.class));
        return filterReturnValue(
            insertArguments(constructor, 0, isa, layout).asType(methodType(InlineObject.class)),
            Handles.find(lookup, InlineObject.class, "publish"));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("an object of " + capacity + " slots", e);
      }
    }

    /** Which of its bits belong to a slot of the layout; negative if none do. */
    public int bitsOf(FieldLayout layout, int slot) {
      return isWide ? bitsIn(capacity, layout, slot) : -1;
    }

    public Field slot(int index) {
      return field("slot", index);
    }

    /** The JVM field for the bits of a number. */
    public Field bits(int index) {
      return field("bits", index);
    }

    private Field field(String kind, int index) {
      try {
        return type().getField(kind + index);
      } catch (NoSuchFieldException e) {
        throw new LinkageError(kind + index, e);
      }
    }
  }

  /** Its {@link FieldLayout}. Read plainly: a stale layout never leads to a wrong slot. */
  public Object layout;

  InlineObject(DynClass isa, Object layout) {
    super(isa);
    this.layout = layout;
  }

  /** Ends a construction, so that no thread sees the object before what has been stored in it. */
  static InlineObject publish(InlineObject made) {
    VarHandle.releaseFence();
    return made;
  }

  /**
   * Gives an annex to an object that its constructor has just made, and has shown to no other code.
   */
  public static void attach(Object owner, Object annex) {
    MODEL.adoptUnshared((DynObject) owner, (InlineObject) annex);
  }

  /** How many slots are inside. */
  public abstract int capacity();

  public final Size size() {
    return new Size(capacity(), this instanceof WideObject);
  }

  public final FieldLayout layout() {
    return (FieldLayout) layout;
  }

  /** The value in a slot of a layout that the object has had, or {@code ABSENT}. */
  public final @Nullable Object get(FieldLayout known, int slot) {
    Object content = content(slot);
    if (content != BARE) {
      return NumberBox.read(content);
    }
    VarHandle.loadLoadFence();
    long bits = ((WideObject) this).bits(known.numberIndex(slot));
    return known.numberType(slot) == long.class
        ? (Object) bits
        : (Object) Double.longBitsToDouble(bits);
  }

  /** Stores a value, or {@code ABSENT}, in a slot of a layout that the object has had. */
  public final void put(FieldLayout known, int slot, @Nullable Object value) {
    int bits = this instanceof WideObject ? bitsIn(capacity(), known, slot) : -1;
    if (bits >= 0 && FieldLayout.typeOf(value) == known.numberType(slot)) {
      putBare(
          slot,
          bits,
          value instanceof Double fraction
              ? Double.doubleToRawLongBits(fraction)
              : (Long) requireNonNull(value));
    } else {
      fill(slot, value);
    }
  }

  private static int bitsIn(int capacity, FieldLayout layout, int slot) {
    int index = layout.numberIndex(slot);
    return Math.max(slot, 2 * index) < capacity ? index : -1;
  }

  public final void putBare(int slot, int bitsIndex, long bits) {
    WideObject wide = (WideObject) this;
    wide.setBits(bitsIndex, bits);
    if (wide.slot(slot) != BARE) {
      VarHandle.storeStoreFence();
      wide.setSlot(slot, BARE);
    }
  }

  public final boolean isFilled(int slot) {
    return content(slot) != Absent.VALUE;
  }

  public final @Nullable Object content(int slot) {
    int outside = slot - capacity();
    if (outside >= 0) {
      return contentOutside(outside);
    }
    return this instanceof WideObject wide ? wide.slot(slot) : ((NarrowObject) this).slot(slot);
  }

  public final void fill(int slot, @Nullable Object content) {
    int outside = slot - capacity();
    if (outside >= 0) {
      fillOutside(outside, content);
    } else if (this instanceof WideObject wide) {
      wide.setSlot(slot, content);
    } else {
      ((NarrowObject) this).setSlot(slot, content);
    }
  }

  /** What a slot holds, counting from the first that is outside the object. */
  public final @Nullable Object contentOutside(int index) {
    ObjectState outside = MODEL.stateOf(this);
    return outside == null ? Absent.VALUE : outside.load(index);
  }

  public final void fillOutside(int index, @Nullable Object content) {
    MODEL.ensureState(this).store(index, content);
  }
}
