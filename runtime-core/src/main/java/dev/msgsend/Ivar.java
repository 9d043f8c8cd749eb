package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Limits;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An instance variable of one class. Ivars of the same name in different classes are distinct. */
public final class Ivar {
  final IvarAccess access;

  private final DynClass owner;
  private final String name;

  // Racy caches, as most ivars are only ever reached by compiled code.
  private @Nullable Implementation reader;
  private @Nullable Implementation writer;

  Ivar(DynClass owner, String name, IvarAccess access) {
    this.owner = owner;
    this.name = name;
    this.access = access;
  }

  /** The selectors of the methods that {@link #addAccessors} made. */
  record Accessors(String getter, @Nullable String setter) {}

  /** An ivar for a live class. */
  static Ivar late(DynClass owner, String name, Class<?> type) {
    checkDeclaration(name, type);
    IvarHistory history = new IvarHistory(owner, name, type, null, IvarAccess.now());
    return new Ivar(owner, name, new IvarAccess.Late(type, history));
  }

  static void checkDeclaration(String name, Class<?> type) {
    Limits.checkName("ivar", name);
    if (requireNonNull(type, "type") == void.class) {
      throw new IllegalArgumentException("the ivar " + name + " cannot have the type void");
    }
  }

  /**
   * Gives a live class these ivars of its own, in the map's order, as reloading its source does.
   * Others go, unless they have {@linkplain #addAccessors accessors}. Instances keep their values
   * by name, also when a superclass gains an ivar that its subclass gives up. A new ivar starts as
   * nil or zero, and so does one whose type has changed to one that cannot hold the old value.
   * Those are {@linkplain DynClass#addLateIvar late ivars}.
   *
   * <p>Code that was compiled for an earlier type shares the value. While a method uses the ivar's
   * old JVM field, a value that does not fit there is refused.
   */
  public static void redeclare(DynClass dynClass, Map<String, Class<?>> ivars) {
    List<Ivar> all = new ArrayList<>();
    for (Map.Entry<String, Class<?>> entry : ivars.entrySet()) {
      all.add(Reloading.ivarFor(dynClass, entry.getKey(), entry.getValue()));
    }
    Reloading.redeclare(dynClass, all);
  }

  /**
   * Makes this ivar a stored property: its class gets a method that reads it and, unless
   * {@code setter} is null, one that writes it. A method that the class has already stays. A reload
   * keeps the ivar and these methods, or the ones that it declares in their place.
   */
  public void addAccessors(String getter, @Nullable String setter) {
    Accessors accessors = new Accessors(requireNonNull(getter, "getter"), setter);
    Accessors former = owner.storage.ivars.accessorsOf(name);
    putAccessors(owner.methods(), accessors);
    owner.storage.ivars.setAccessors(name, accessors);
    if (former != null && former.setter != null && !former.setter.equals(setter)) {
      synchronized (owner.runtime().lock) {
        if (isAccessor(owner.methods().get(owner.runtime().selector(former.setter)))) {
          owner.methods().remove(former.setter);
        }
      }
    }
  }

  void putAccessors(MethodTable table, Accessors accessors) {
    Selector getter = table.runtime.methodSelector(accessors.getter);
    Selector setter =
        accessors.setter == null ? null : table.runtime.methodSelector(accessors.setter);
    if (setter != null) { // A refusal must come before the getter is added.
      writer().signatureFor(setter.arity(), "cannot add " + table.describe(setter));
    }
    putAccessor(table, getter, reader());
    if (setter != null) {
      putAccessor(table, setter, writer());
    }
  }

  private void putAccessor(MethodTable table, Selector selector, Implementation code) {
    OptionalInt arity = selector.arity();
    synchronized (table.runtime.lock) {
      DynMethod known = table.get(selector);
      if (known == null || (isAccessor(known) && known.implementation().code != code.code)) {
        table.put(selector, arity, code, "cannot add " + table.describe(selector));
      }
    }
  }

  /** Whether the method reaches this ivar, as any of the types that it has had. */
  private boolean isAccessor(@Nullable DynMethod method) {
    return method != null
        && method.implementation().code instanceof IvarAccess.Code code
        && code.access.history == history();
  }

  /** Call under the runtime's lock. */
  IvarHistory history() {
    IvarHistory known = access.history;
    if (known == null) {
      IvarAccess.InField field = (IvarAccess.InField) access;
      known = new IvarHistory(owner, name, type(), field, field.since);
      access.history = known;
    }
    return known;
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** The type of the value. */
  public Class<?> type() {
    return access.type;
  }

  /** The class that declares it. */
  public DynClass owner() {
    return owner;
  }

  /**
   * The JVM field that holds it; empty for an ivar {@linkplain DynClass#addLateIvar added to a live
   * class}. Where {@linkplain RuntimeOptions#withNumberIdentity numbers have no identity}, the
   * field of an {@code Object} ivar may hold a private tag in place of a number, so read that
   * through {@link #getter}.
   */
  public Optional<Field> jvmField() {
    return access instanceof IvarAccess.InField inField
        ? Optional.of(inField.field)
        : Optional.empty();
  }

  /**
   * A handle that takes an object and reads this ivar. It also serves as the implementation of a
   * getter.
   */
  public MethodHandle getter() {
    return reader().code.handle();
  }

  /**
   * A handle that takes an object and a value and writes this ivar. It also serves as the
   * implementation of a setter.
   */
  public MethodHandle setter() {
    return writer().code.handle();
  }

  /** Reads this ivar of {@code object}, boxing a primitive. */
  public @Nullable Object get(DynObject object) {
    check(object);
    return access.get(object);
  }

  /**
   * Writes this ivar of {@code object}. A value that does not fit its type throws
   * {@link ClassCastException}.
   */
  public void set(DynObject object, @Nullable Object value) {
    check(object);
    boolean fits =
        value != null ? Types.boxed(type()).isInstance(value) : !type().isPrimitive();
    access.set(object, fits ? value : Conversions.convert(value, type(), () -> "the ivar " + this));
  }

  Implementation reader() {
    Implementation known = reader;
    if (known == null) {
      known = new Implementation(new IvarAccess.Code(access, false), Signature.of(type()));
      reader = known;
    }
    return known;
  }

  Implementation writer() {
    Implementation known = writer;
    if (known == null) {
      known =
          new Implementation(new IvarAccess.Code(access, true), Signature.of(void.class, type()));
      writer = known;
    }
    return known;
  }

  Class<?> storageType() {
    return access.holder;
  }

  private void check(DynObject object) {
    if (!storageType().isInstance(requireNonNull(object, "object"))) {
      throw new IllegalArgumentException(Layers.label(object) + " does not have the ivar " + this);
    }
  }

  /** Such as {@code Account.balance}. */
  @Override
  public String toString() {
    return owner + "." + name;
  }
}
