package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the instances of one class keep their ivars: a JVM class, its constructor, and the ivars
 * that the class adds.
 */
final class Storage {
  private static final int HEADER_BYTES = 12;
  private static final int REFERENCE_BYTES = 4;
  private static final int ALIGNMENT = 8;

  private record Constructing(DynClass isa) implements BuiltIn.Instantiates.Maker {
    @Override
    public DynObject make() {
      return isa.newInstance();
    }

    @Override
    public MethodHandle handle() {
      return isa.storage.constructor(isa);
    }
  }

  final Class<? extends DynObject> jvmClass;

  final IvarTable ivars = new IvarTable();

  // Guarded by the runtime's lock.
  private @Nullable Assumption staying;
  private boolean hasLostInstance;

  /**
   * Takes a class, or for a class object a draft, and gives a {@code DynObject}. Null for the
   * library's own two JVM classes, which need no handle.
   */
  private final @Nullable MethodHandle constructor;

  Storage(Class<? extends DynObject> jvmClass, @Nullable MethodHandle constructor) {
    this.jvmClass = jvmClass;
    this.constructor = constructor == null
        ? null
        : constructor.asType(constructor.type().changeReturnType(DynObject.class));
  }

  /** See {@link Internals#whileInstancesStay}. */
  @Nullable
  Assumption whileInstancesStay(DynRuntime runtime) {
    synchronized (runtime.lock) {
      staying = hasLostInstance ? staying : Assumption.renew(staying, runtime.lock);
      return hasLostInstance ? null : staying;
    }
  }

  /** Call before an instance changes its isa. */
  void instanceLeaves() {
    hasLostInstance = true;
    Assumption.invalidateIfPresent(staying);
    staying = null;
  }

  static Storage plain() {
    return new Storage(DynObject.class, null);
  }

  static Storage plainClass() {
    return new Storage(DynClass.class, null);
  }

  /** The storage of a subclass that adds no JVM class. */
  Storage inherited() {
    return new Storage(jvmClass, constructor);
  }

  /** A handle without parameters that makes an instance of a class with a JVM class of its own. */
  MethodHandle constructor(DynClass isa) {
    return requireNonNull(constructor).bindTo(isa);
  }

  /** Makes such instances with no room for fields. */
  BuiltIn.Instantiates.Maker maker(DynClass isa) {
    return new Constructing(isa);
  }

  /** See {@link BuiltIn.Instantiates#plan}. It rests on {@code assumptions} too. */
  BuiltIn.Instantiates.@Nullable Plan plan(
      DynClass isa,
      Object site,
      @Nullable Answer initializer,
      List<Assumption> assumptions,
      boolean mayAdmit) {
    if (mayAdmit) {
      admit(isa, jvmClass);
    } else if (isa.bornAs == null) {
      return null;
    }
    return FieldProfile.ofInstances(isa).plan(isa, site, initializer, assumptions);
  }

  DynObject allocate(DynClass isa) {
    // The constructor would make these checks too. But if it ever had to, the JIT would keep that
    // call in every allocation, and could remove none.
    if (isa.bornAs == null) {
      admit(isa, jvmClass);
    }
    if (jvmClass == DynObject.class) {
      return FieldProfile.ofInstances(isa).newInstance(isa);
    }
    try {
      return (DynObject) requireNonNull(constructor).invokeExact(isa);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  DynClass constructClass(ClassDraft draft) {
    if (constructor == null) {
      return new DynClass(draft);
    }
    try {
      return (DynClass) (DynObject) constructor.invokeExact(draft);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  int instanceSize() {
    int bytes = HEADER_BYTES;
    for (Class<?> each = jvmClass; each != null; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        bytes += Modifier.isStatic(field.getModifiers()) ? 0 : sizeOf(field.getType());
      }
    }
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }

  private static int sizeOf(Class<?> type) {
    return switch (type.descriptorString()) {
      case "Z", "B" -> Byte.BYTES;
      case "C", "S" -> Short.BYTES;
      case "I", "F" -> Integer.BYTES;
      case "J", "D" -> Long.BYTES;
      default -> REFERENCE_BYTES;
    };
  }

  // The checks on a new instance. A class skips them once one instance has passed, by remembering
  // its JVM class in DynClass.bornAs.

  /** Runs in the constructor of {@code newborn}. */
  static void checkNew(DynClass isa, DynObject newborn) {
    List<IvarHistory> retyped = admit(isa, newborn.getClass());
    newborn.initIsa(isa);
    clearAll(retyped, newborn);
  }

  /**
   * The ivars that a new instance must {@linkplain IvarHistory#clear clear}. Call under the lock.
   */
  static List<IvarHistory> retypedIvars(DynClass isa) {
    List<IvarHistory> retyped = new ArrayList<>();
    for (DynClass each = isa; each != null; each = each.superclass()) {
      for (IvarHistory ivar : each.storage.ivars.changed()) {
        if (ivar.needsClearing()) {
          retyped.add(ivar);
        }
      }
    }
    return retyped;
  }

  static void clearAll(List<IvarHistory> retyped, DynObject newborn) {
    for (IvarHistory ivar : retyped) {
      ivar.clear(newborn);
    }
  }

  /** Checks that {@code isa} may have an instance of {@code type}, and gives the ivars to clear. */
  static List<IvarHistory> admit(DynClass isa, Class<?> type) {
    isa.checkInstantiable();
    if (type != isa.jvmClass()) {
      throw new IllegalArgumentException("an instance of " + isa + " must be a "
          + isa.jvmClass().getName() + ", not a " + type.getName());
    }
    ExactClass.of(type).claim(isa);
    DynRuntime runtime = isa.runtime();
    synchronized (runtime.lock) {
      isa.checkLive();
      List<IvarHistory> retyped = retypedIvars(isa);
      if (retyped.isEmpty() && isa.bornAs == null) {
        runtime.bornClasses.add(new WeakReference<>(isa));
        isa.bornAs = type;
      }
      return retyped;
    }
  }

  /** Makes {@code changed} and its subclasses check their next instance. Call under the lock. */
  static void checkNextInstances(DynClass changed) {
    for (DynClass each : changed.runtime().bornClasses.living()) {
      if (each.inheritsFrom(changed)) {
        each.bornAs = null;
      }
    }
  }
}
