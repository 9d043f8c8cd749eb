package dev.msgsend;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An instance variable of one class. Ivars of the same name in different classes are distinct. */
public final class Ivar {
  private static final MethodHandle GET_LATE = Handles.find(MethodHandles.lookup(), "getLate");
  private static final MethodHandle SET_LATE =
      Handles.find(MethodHandles.lookup(), DynField.class, "set");

  final Implementation reader;
  final Implementation writer;

  private final DynClass owner;
  private final String name;
  private final @Nullable Field field;
  private final MethodHandle getter;
  private final MethodHandle setter;
  // Racy caches, as most ivars are only ever reached by compiled code.
  private @Nullable MethodHandle boxedGetter;
  private @Nullable MethodHandle boxedSetter;

  private Ivar(
      DynClass owner,
      String name,
      @Nullable Field field,
      MethodHandle getter,
      MethodHandle setter) {
    this.owner = owner;
    this.name = name;
    this.field = field;
    this.getter = getter;
    this.setter = setter;
    this.reader = Implementation.of(getter, Signature.of(getter.type().returnType()));
    this.writer =
        Implementation.of(setter, Signature.of(void.class, getter.type().returnType()));
  }

  static Ivar inField(DynClass owner, String name, Lookup lookup, Field field) {
    try {
      return new Ivar(
          owner, name, field, lookup.unreflectGetter(field), lookup.unreflectSetter(field));
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot reach " + field, e);
    }
  }

  static Ivar late(DynClass owner, String name, Class<?> type) {
    Limits.checkName("ivar", name);
    if (type == void.class) {
      throw new IllegalArgumentException("the ivar " + name + " cannot have the type void");
    }
    DynField slot = new DynField(new Object());
    MethodHandle getter = insertArguments(GET_LATE, 0, slot, Conversions.zero(type))
        .asType(methodType(type, DynObject.class));
    return new Ivar(
        owner,
        name,
        null,
        getter,
        SET_LATE.bindTo(slot).asType(methodType(void.class, DynObject.class, type)));
  }

  static @Nullable Object getLate(DynField slot, @Nullable Object zero, DynObject object) {
    Object value = slot.get(object);
    return value == DynRuntime.ABSENT ? zero : value;
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The type of the value. */
  public Class<?> type() {
    return getter.type().returnType();
  }

  /** The class that declares it. */
  public DynClass owner() {
    return owner;
  }

  /**
   * The JVM field that holds it; empty for an ivar {@linkplain DynClass#addLateIvar added to a live
   * class}.
   */
  public Optional<Field> jvmField() {
    return Optional.ofNullable(field);
  }

  /**
   * A handle that takes an object and reads this ivar. It also serves as the implementation of a
   * getter.
   */
  public MethodHandle getter() {
    return getter;
  }

  /**
   * A handle that takes an object and a value and writes this ivar. It also serves as the
   * implementation of a setter.
   */
  public MethodHandle setter() {
    return setter;
  }

  /** Reads this ivar of {@code object}, boxing a primitive. */
  public @Nullable Object get(DynObject object) {
    check(object);
    MethodHandle handle = boxedGetter;
    if (handle == null) {
      handle = getter.asType(methodType(Object.class, DynObject.class));
      boxedGetter = handle;
    }
    try {
      return (Object) handle.invokeExact(object);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /**
   * Writes this ivar of {@code object}. A value that does not fit its type throws
   * {@link ClassCastException}.
   */
  public void set(DynObject object, @Nullable Object value) {
    check(object);
    Object converted = type() == Object.class
        ? value
        : Conversions.convert(value, type(), () -> "the ivar " + this);
    MethodHandle handle = boxedSetter;
    if (handle == null) {
      handle = setter.asType(methodType(void.class, DynObject.class, Object.class));
      boxedSetter = handle;
    }
    try {
      handle.invokeExact(object, converted);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  Class<?> storageType() {
    return getter.type().parameterType(0);
  }

  private void check(DynObject object) {
    if (!storageType().isInstance(requireNonNull(object, "object"))) {
      throw new IllegalArgumentException(object + " does not have the ivar " + this);
    }
  }

  /** Such as {@code Account.balance}. */
  @Override
  public String toString() {
    return owner + "." + name;
  }
}
