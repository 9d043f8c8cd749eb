package dev.msgsend.spi;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * An instance of a class that has no JVM class of its own, with its layout and its first slots
 * inside it. Each size extends the next smaller one, so one site serves every size that has the
 * slot. A slot holds null for a missing field, {@link #NIL}, a {@code NumberBox}, or the value.
 *
 * <p>The slots are public so that specialized code can reach one with a single instruction.
 */
public abstract class InlineObject extends DynObject {
  /** The most slots that an object has inside it. */
  public static final int MAX_SLOTS = 16;

  /** What a slot holds for nil. */
  public static final Object NIL = new Object();

  /** Its {@code FieldLayout}. Read plainly: a stale layout never leads to a wrong slot. */
  public Object layout;

  private InlineObject(DynClass isa, Object layout) {
    super(isa);
    this.layout = layout;
    VarHandle.releaseFence();
  }

  /** The smallest object with {@code slots} slots, which is at most {@link #MAX_SLOTS}. */
  public static InlineObject of(DynClass isa, Object layout, int slots) {
    return switch ((slots + 1) / 2) {
      case 0, 1 -> new Slots2(isa, layout);
      case 2 -> new Slots4(isa, layout);
      case 3 -> new Slots6(isa, layout);
      case 4 -> new Slots8(isa, layout);
      case 5, 6 -> new Slots12(isa, layout);
      default -> new Slots16(isa, layout);
    };
  }

  /** The JVM class that {@link #of} picks. */
  public static Class<? extends InlineObject> classFor(int slots) {
    return switch ((slots + 1) / 2) {
      case 0, 1 -> Slots2.class;
      case 2 -> Slots4.class;
      case 3 -> Slots6.class;
      case 4 -> Slots8.class;
      case 5, 6 -> Slots12.class;
      default -> Slots16.class;
    };
  }

  /** {@link #of} for one size, as a handle that takes the isa and the layout. */
  public static MethodHandle constructor(int slots) {
    MethodType type = MethodType.methodType(void.class, DynClass.class, Object.class);
    try {
      return MethodHandles.lookup()
          .findConstructor(classFor(slots), type)
          .asType(type.changeReturnType(DynObject.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("an object of " + slots + " slots", e);
    }
  }

  /** The getter or the setter of a slot. */
  public static MethodHandle accessor(int slot, boolean writes) {
    try {
      Lookup lookup = MethodHandles.lookup();
      return writes ? lookup.unreflectSetter(field(slot)) : lookup.unreflectGetter(field(slot));
    } catch (IllegalAccessException e) {
      throw new LinkageError("slot " + slot, e);
    }
  }

  /** The JVM field of a slot. */
  public static Field field(int slot) {
    try {
      return classFor(slot + 1).getDeclaredField("slot" + slot);
    } catch (NoSuchFieldException e) {
      throw new LinkageError("slot " + slot, e);
    }
  }

  /** The value of a filled slot that holds no {@code NumberBox}. */
  public static @Nullable Object valueOf(Object content) {
    return content == NIL ? null : content;
  }

  /** What a slot holds for a value. */
  public static Object contentOf(@Nullable Object value) {
    return value == null ? NIL : value;
  }

  /** How many slots are inside. */
  public abstract int capacity();

  /** What a slot inside holds. */
  public final @Nullable Object load(int slot) {
    return switch (slot) {
      case 0 -> ((Slots2) this).slot0;
      case 1 -> ((Slots2) this).slot1;
      case 2 -> ((Slots4) this).slot2;
      case 3 -> ((Slots4) this).slot3;
      case 4 -> ((Slots6) this).slot4;
      case 5 -> ((Slots6) this).slot5;
      case 6 -> ((Slots8) this).slot6;
      case 7 -> ((Slots8) this).slot7;
      case 8 -> ((Slots12) this).slot8;
      case 9 -> ((Slots12) this).slot9;
      case 10 -> ((Slots12) this).slot10;
      case 11 -> ((Slots12) this).slot11;
      case 12 -> ((Slots16) this).slot12;
      case 13 -> ((Slots16) this).slot13;
      case 14 -> ((Slots16) this).slot14;
      default -> ((Slots16) this).slot15;
    };
  }

  /** Fills or empties a slot inside. */
  public final void store(int slot, @Nullable Object content) {
    switch (slot) {
      case 0 -> ((Slots2) this).slot0 = content;
      case 1 -> ((Slots2) this).slot1 = content;
      case 2 -> ((Slots4) this).slot2 = content;
      case 3 -> ((Slots4) this).slot3 = content;
      case 4 -> ((Slots6) this).slot4 = content;
      case 5 -> ((Slots6) this).slot5 = content;
      case 6 -> ((Slots8) this).slot6 = content;
      case 7 -> ((Slots8) this).slot7 = content;
      case 8 -> ((Slots12) this).slot8 = content;
      case 9 -> ((Slots12) this).slot9 = content;
      case 10 -> ((Slots12) this).slot10 = content;
      case 11 -> ((Slots12) this).slot11 = content;
      case 12 -> ((Slots16) this).slot12 = content;
      case 13 -> ((Slots16) this).slot13 = content;
      case 14 -> ((Slots16) this).slot14 = content;
      default -> ((Slots16) this).slot15 = content;
    }
  }

  /** An object with 2 slots. */
  public static class Slots2 extends InlineObject {
    /** The slots that this size adds. */
    public @Nullable Object slot0, slot1;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots2(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 2;
    }
  }

  /** An object with 4 slots. */
  public static class Slots4 extends Slots2 {
    /** The slots that this size adds. */
    public @Nullable Object slot2, slot3;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots4(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 4;
    }
  }

  /** An object with 6 slots. */
  public static class Slots6 extends Slots4 {
    /** The slots that this size adds. */
    public @Nullable Object slot4, slot5;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots6(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 6;
    }
  }

  /** An object with 8 slots. */
  public static class Slots8 extends Slots6 {
    /** The slots that this size adds. */
    public @Nullable Object slot6, slot7;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots8(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 8;
    }
  }

  /** An object with 12 slots. */
  public static class Slots12 extends Slots8 {
    /** The slots that this size adds. */
    public @Nullable Object slot8, slot9, slot10, slot11;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots12(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 12;
    }
  }

  /** An object with 16 slots. */
  public static final class Slots16 extends Slots12 {
    /** The slots that this size adds. */
    public @Nullable Object slot12, slot13, slot14, slot15;

    /** The class must have had an instance before, since this checks nothing. */
    public Slots16(DynClass isa, Object layout) {
      super(isa, layout);
    }

    @Override
    public int capacity() {
      return 16;
    }
  }
}
