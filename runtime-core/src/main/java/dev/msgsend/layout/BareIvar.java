package dev.msgsend.layout;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets an untyped ivar hold a number with no box. The number's bits go in a {@code long} field
 * beside the ivar's own, and that one then holds this object as a <em>tag</em>. A tag never leaves
 * its field: every read goes through {@link #read}. A write may always put a plain object there.
 *
 * <p>Races are harmless. An ivar's bits only ever hold the kind of number that it was given first,
 * and they are written before the tag and read after it.
 */
public final class BareIvar {

  private static final ClassValue<Map<String, BareIvar>> BY_BITS_NAME = new ClassValue<>() {
    @Override
    protected Map<String, BareIvar> computeValue(Class<?> holder) {
      Map<String, BareIvar> found = new HashMap<>();
      for (Field field : holder.getDeclaredFields()) {
        if (field.getName().endsWith(bitsName(""))) {
          found.put(field.getName(), new BareIvar(field));
        }
      }
      return found;
    }
  };

  /** The field for the bits. */
  public final Field bits;

  private final AtomicReference<@Nullable Class<?>> kind = new AtomicReference<>();

  private BareIvar(Field bits) {
    this.bits = bits;
    // Otherwise each access would walk the stack for its caller.
    var unused = bits.trySetAccessible();
  }

  /**
   * The name of the field for an ivar's bits. No ivar's own field has a parenthesis in its name.
   */
  public static String bitsName(String fieldName) {
    return fieldName.concat("(bits)");
  }

  /** The tag for an ivar's field, or null if its class has no room for the bits. */
  public static @Nullable BareIvar of(Field field) {
    return BY_BITS_NAME.get(field.getDeclaringClass()).get(bitsName(field.getName()));
  }

  /**
   * Makes the type the one that it holds bare, unless it has another already, and tells whether it
   * now has this: {@code long}, {@code double}, or {@code Object} for an ivar that is never bare.
   */
  public boolean claim(Class<?> type) {
    return kind.get() == type || (kind.get() == null && kind.compareAndSet(null, type));
  }

  /**
   * Stores a {@code Long} or a {@code Double} whose type it has {@linkplain #claim claimed}, and
   * gives the tag.
   */
  public Object hold(Object holder, Number number) throws IllegalAccessException {
    bits.setLong(
        holder,
        number instanceof Double fraction
            ? Double.doubleToRawLongBits(fraction)
            : number.longValue());
    return afterBits();
  }

  /** The tag, for a store that must follow that of the bits. */
  public Object afterBits() {
    VarHandle.storeStoreFence();
    return this;
  }

  /** The value of an ivar of {@code holder} whose field holds {@code held}. */
  public static @Nullable Object read(@Nullable Object held, Object holder) {
    if (!(held instanceof BareIvar tag)) {
      return held;
    }
    VarHandle.loadLoadFence();
    try {
      return tag.box(tag.bits.getLong(holder));
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + tag.bits, e);
    }
  }

  /** As {@link #read}, for compiled code that has loaded the bits too. */
  public @Nullable Object value(@Nullable Object held, long loaded) {
    return held == this ? box(loaded) : held;
  }

  private Object box(long loaded) {
    return kind.get() == long.class ? (Object) loaded : (Object) Double.longBitsToDouble(loaded);
  }
}
