package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.BareIvar;
import dev.msgsend.spi.BuiltIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the value of an {@link Ivar} is held, and how to reach it with or without a handle. */
abstract class IvarAccess {
  private static long clock;

  final Class<?> type;

  /** The JVM class of the objects that have room for the value. */
  final Class<?> holder;

  /** Null for a JVM field that no reload has touched. */
  volatile @Nullable IvarHistory history;

  private IvarAccess(Class<?> type, Class<?> holder) {
    this.type = type;
    this.holder = holder;
  }

  /** Orders ivars, to tell one that moved to a superclass from one that was hidden all along. */
  static synchronized long now() {
    return ++clock;
  }

  abstract @Nullable Object get(DynObject object);

  /** The value has the right type. */
  abstract void set(DynObject object, @Nullable Object value);

  abstract MethodHandle getter();

  abstract MethodHandle setter();

  /** The value as this type, which a reload may have replaced by another. */
  final @Nullable Object getFrom(IvarHistory ivar, DynObject object) {
    Object value = ivar.get(object);
    return ivar.type() == type
        ? value
        : Conversions.convert(value, type, () -> "for code from before a reload, the ivar " + ivar);
  }

  final void setIn(IvarHistory ivar, DynObject object, @Nullable Object value) {
    Class<?> current = ivar.type();
    ivar.set(
        object,
        current == type ? value : Conversions.convert(value, current, () -> "the ivar " + ivar));
  }

  /**
   * In a field of the object's JVM class. Boxed access is by reflection, which needs no warming up.
   */
  static final class InField extends IvarAccess {
    private final Lookup lookup;
    final Field field;
    private final boolean mayBeBare;

    /** Null if reflection may reach the field. */
    private final @Nullable VarHandle closed;

    private List<MethodHandle> given = List.of();

    /** When it was declared, by {@link #now}. */
    final long since = now();

    InField(Lookup lookup, Field field, RuntimeOptions options) throws IllegalAccessException {
      super(field.getType(), field.getDeclaringClass());
      if (Modifier.isFinal(field.getModifiers())) {
        throw new IllegalAccessException(field + " is final");
      }
      this.lookup = lookup;
      this.field = field;
      this.mayBeBare = options.adaptiveCompilation() && BareIvar.of(field) != null;
      boolean isPublic = Modifier.isPublic(field.getModifiers()) && Types.isPublic(holder);
      this.closed = isPublic ? null : lookup.unreflectVarHandle(field);
    }

    @Override
    @Nullable
    Object get(DynObject object) {
      IvarHistory known = history;
      return known != null && known.isRetyped() ? getFrom(known, object) : load(object);
    }

    @Override
    void set(DynObject object, @Nullable Object value) {
      IvarHistory known = history;
      if (known != null && known.isRetyped()) {
        setIn(known, object, value);
      } else {
        store(object, value);
      }
    }

    @Nullable
    Object load(DynObject object) {
      try {
        return BareIvar.read(
            closed != null ? (Object) closed.get(object) : field.get(object), object);
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot read " + field, e);
      }
    }

    void store(DynObject object, @Nullable Object value) {
      try {
        if (closed != null) {
          closed.set(object, value);
        } else {
          field.set(object, value);
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot write " + field, e);
      }
    }

    /** Whether the handle is one that {@link #getter} or {@link #setter} gave. */
    synchronized boolean gave(MethodHandle handle) {
      return given.contains(handle);
    }

    private synchronized MethodHandle give(MethodHandle handle) {
      if (given.isEmpty()) {
        given = new ArrayList<>(2);
      }
      given.add(handle);
      return handle;
    }

    @Override
    MethodHandle getter() {
      try {
        MethodHandle getter = lookup.unreflectGetter(field);
        if (!mayBeBare) {
          return give(getter);
        }
        MethodHandle read = Handles.find(MethodHandles.lookup(), BareIvar.class, "read");
        return give(
            MethodHandles.foldArguments(read.asType(methodType(type, type, holder)), getter));
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot read " + field, e);
      }
    }

    @Override
    MethodHandle setter() {
      try {
        return give(lookup.unreflectSetter(field));
      } catch (IllegalAccessException e) {
        throw new LinkageError("cannot write " + field, e);
      }
    }
  }

  /** Wherever its {@link IvarHistory} keeps it. */
  static final class Late extends IvarAccess {
    private final IvarHistory values;

    Late(Class<?> type, IvarHistory history) {
      super(type, DynObject.class);
      this.history = history;
      this.values = history;
    }

    @Override
    @Nullable
    Object get(DynObject object) {
      return getFrom(values, object);
    }

    @Override
    void set(DynObject object, @Nullable Object value) {
      setIn(values, object, value);
    }

    @Override
    MethodHandle getter() {
      return Handles.find(MethodHandles.lookup(), Late.class, "get")
          .bindTo(this)
          .asType(methodType(type, DynObject.class));
    }

    @Override
    MethodHandle setter() {
      return Handles.find(MethodHandles.lookup(), Late.class, "set")
          .bindTo(this)
          .asType(methodType(void.class, DynObject.class, type));
    }
  }

  /** The code that reads or writes one ivar. A boxed call of it makes no handle. */
  static final class Code implements BuiltIn.ReachesIvar {
    final IvarAccess access;
    private final boolean writes;

    /** A racy cache. */
    private @Nullable MethodHandle handle;

    Code(IvarAccess access, boolean writes) {
      this.access = access;
      this.writes = writes;
    }

    @Override
    public Class<?> selfType() {
      return access.holder;
    }

    @Override
    public boolean usesField(Field field) {
      return access instanceof IvarAccess.InField inField && inField.field.equals(field);
    }

    @Override
    public MethodHandle handle() {
      MethodHandle known = handle;
      if (known == null) {
        known = writes ? access.setter() : access.getter();
        handle = known;
      }
      return known;
    }

    @Override
    public @Nullable Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      DynObject object = (DynObject) requireNonNull(self);
      if (!writes) {
        return access.get(object);
      }
      access.set(object, parameters[0]);
      return null;
    }

    @Override
    public @Nullable Field field() {
      return access instanceof IvarAccess.InField inField && access.history == null
          ? inField.field
          : null;
    }
  }
}
