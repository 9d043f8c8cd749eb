package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Op;
import dev.msgsend.layout.BareIvar;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** One read or write of an ivar's JVM field, with what it has met there. */
public final class IvarCache {
  /** Null unless the ivar can hold a number bare. */
  public final @Nullable BareIvar tag;

  /** The {@link Kinds} of the values that were bare. */
  public byte bare;

  /** The kinds of the others. */
  public byte plain;

  private final Field field;

  private IvarCache(Field field) {
    this.field = field;
    // Otherwise each access would walk the stack for its caller.
    var unused = field.trySetAccessible();
    this.tag = BareIvar.of(field);
  }

  /** One that may have met anything. */
  public static IvarCache unprofiled(Field field) {
    IvarCache made = new IvarCache(field);
    made.bare = Kinds.LONG | Kinds.DOUBLE;
    made.plain = Kinds.OTHER;
    return made;
  }

  /** That of the instruction at a position. */
  public static IvarCache at(Profile profile, int position) {
    if (profile.caches[position] instanceof IvarCache known) {
      return known;
    }
    IvarCache made =
        new IvarCache(((Op.Ivar) profile.routine.at(position).op).field().field());
    profile.caches[position] = made;
    return made;
  }

  @Nullable
  Object get(Object holder) throws IllegalAccessException {
    Object held = field.get(checked(holder));
    return note(BareIvar.read(held, holder), held instanceof BareIvar);
  }

  void set(Object holder, @Nullable Object value) throws IllegalAccessException {
    Object checked = checked(holder);
    Class<?> type = Kinds.numberType(Kinds.of(value));
    Object held = tag != null && type.isPrimitive() && tag.claim(type)
        ? tag.hold(checked, (Number) requireNonNull(value))
        : value;
    field.set(checked, held);
    note(value, held != value);
  }

  private @Nullable Object note(@Nullable Object value, boolean isBare) {
    if (isBare) {
      bare |= Kinds.of(value);
    } else {
      plain |= Kinds.of(value);
    }
    return value;
  }

  /** A lazy method takes any self. */
  private Object checked(Object holder) {
    return requireNonNull(field.getDeclaringClass().cast(holder));
  }
}
