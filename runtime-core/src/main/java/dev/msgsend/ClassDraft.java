package dev.msgsend;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Limits;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A class between allocation and registration, for a language that brings its own JVM classes or
 * needs none. The class builder in {@code msgsend-codegen} writes them for you. Not thread-safe.
 *
 * <p>Without {@link #instances}, the class reuses its superclass's JVM class. That takes no code
 * and little memory, but sends to both then test the isa, which is a little slower than testing the
 * JVM class.
 */
public final class ClassDraft {
  /** What is declared for instances, or for the class object. */
  final class Side {
    private final Map<String, IvarAccess> ivars = new LinkedHashMap<>();
    private final Map<String, Field> fields = new HashMap<>();
    private final MethodTable methods = runtime.newMixin(name);
    private Storage storage;
    private @Nullable Lookup lookup;

    private Side(Storage inherited) {
      storage = inherited;
    }

    Storage storage() {
      return storage;
    }

    private void use(Lookup access, Class<? extends DynObject> type, Class<?> parameter) {
      checkOpen();
      if (lookup != null) {
        throw new IllegalStateException(
            name + " already uses the JVM class " + storage.jvmClass.getName());
      }
      if (!storage.jvmClass.isAssignableFrom(type)) {
        throw new IllegalArgumentException(
            type.getName() + " must extend " + storage.jvmClass.getName() + " to serve " + name);
      }
      try {
        storage =
            new Storage(type, access.findConstructor(type, methodType(void.class, parameter)));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(
            type.getName() + " needs an accessible constructor that takes a "
                + parameter.getSimpleName(),
            e);
      }
      lookup = access;
      for (Field field : type.getDeclaredFields()) { // Asking for each by name is a linear search.
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.put(field.getName(), field);
        }
      }
    }

    private void ivar(String ivarName, String fieldName) {
      checkOpen();
      if (lookup == null) {
        throw new IllegalStateException(
            "give " + name + " a JVM class before its ivar " + ivarName);
      }
      if (ivars.containsKey(Limits.checkName("ivar", ivarName))) {
        throw new IllegalArgumentException(name + " already has an ivar called " + ivarName);
      }
      try {
        Field field = fields.get(requireNonNull(fieldName, "fieldName"));
        if (field == null) {
          throw new NoSuchFieldException(fieldName);
        }
        ivars.put(ivarName, new IvarAccess.InField(lookup, field, runtime.options()));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(
            storage.jvmClass.getName() + " must declare an accessible field " + fieldName
                + " that is neither static nor final",
            e);
      }
    }

    private void method(String sign, String selector, Implementation implementation) {
      checkOpen();
      Selector key = runtime.methodSelector(selector);
      String refusal = "cannot add " + sign + "[" + name + " " + selector + "]";
      OptionalInt arity = key.arity();
      requireNonNull(implementation, "implementation").prepareFor(storage.jvmClass);
      synchronized (runtime.lock) {
        if (methods.get(key) != null) {
          throw new IllegalArgumentException(refusal + ": it is declared twice");
        }
        methods.put(key, arity, implementation, refusal);
      }
    }

    private void fill(DynClass made) {
      for (Map.Entry<String, IvarAccess> ivar : ivars.entrySet()) {
        made.storage.ivars.add(new Ivar(made, ivar.getKey(), ivar.getValue()));
      }
    }
  }

  final String name;
  final @Nullable DynClass superclass;
  final Side instanceSide;

  private final DynRuntime runtime;
  private final Side classSide;
  private boolean constructing;
  private boolean registered;

  ClassDraft(DynRuntime runtime, String name, @Nullable DynClass superclass) {
    this.runtime = runtime;
    this.name = Limits.checkName("class", name);
    this.superclass = superclass;
    if (superclass != null) {
      runtime.checkOwns(superclass);
      superclass.checkChangeable();
      if (superclass.isMetaclass()) {
        throw new IllegalArgumentException(
            "cannot put " + name + " under " + superclass + ", which is a metaclass");
      }
      Ancestry.checkDepth(name, superclass);
    }
    instanceSide = new Side(superclass == null ? Storage.plain() : superclass.storage.inherited());
    classSide = new Side(
        superclass == null
            ? Storage.plainClass()
            : superclass.metaclass().storage.inherited());
  }

  /**
   * Sets the JVM class of instances. It extends the superclass's {@link DynClass#jvmClass}, or
   * {@link DynObject}, and has a constructor that passes a {@link DynClass} to its super.
   * {@code lookup} must reach that and the ivars' fields.
   */
  public ClassDraft instances(Lookup lookup, Class<? extends DynObject> jvmClass) {
    if (DynClass.class.isAssignableFrom(jvmClass) || Closure.class.isAssignableFrom(jvmClass)) {
      throw new IllegalArgumentException("instances of " + name + " cannot be classes or closures");
    }
    instanceSide.use(lookup, jvmClass, DynClass.class);
    return this;
  }

  /** Declares an ivar, held in a field of the class given to {@link #instances}. */
  public ClassDraft ivar(String ivarName, String fieldName) {
    instanceSide.ivar(ivarName, fieldName);
    return this;
  }

  /**
   * Sets the JVM class of the class object itself. It extends the JVM class of the superclass's
   * metaclass, or {@link DynClass}, and has a constructor that passes a {@code ClassDraft} to its
   * super.
   */
  public ClassDraft classObject(Lookup lookup, Class<? extends DynClass> jvmClass) {
    classSide.use(lookup, jvmClass, ClassDraft.class);
    return this;
  }

  /**
   * Declares a class-side ivar, held in a field of the class given to {@link #classObject}. Each
   * subclass has its own value.
   */
  public ClassDraft classIvar(String ivarName, String fieldName) {
    classSide.ivar(ivarName, fieldName);
    return this;
  }

  /** Declares an instance method. */
  public ClassDraft method(String selector, Implementation implementation) {
    instanceSide.method("-", selector, implementation);
    return this;
  }

  /** Declares a class method. */
  public ClassDraft classMethod(String selector, Implementation implementation) {
    classSide.method("+", selector, implementation);
    return this;
  }

  /**
   * Makes the class and its metaclass. A root's metaclass is an instance of itself and a subclass
   * of the root; any other is a subclass of its superclass's metaclass, and has the same isa as
   * that. To wire them otherwise, move the first ones with {@link DynObject#setClass} and
   * {@link DynClass#setSuperclass}: later classes follow.
   */
  public DynClass register() {
    checkOpen();
    registered = true;
    DynClass made = build();
    try {
      runtime.policy.register(made);
    } catch (RuntimeException | Error refusal) {
      synchronized (runtime.lock) {
        made.ancestry.leave(made.metaclass().ancestry);
      }
      throw refusal;
    }
    return made;
  }

  DynClass build() {
    constructing = true;
    DynClass made = classSide.storage.constructClass(this);
    DynClass meta = made.wireMetaclass(classSide.storage);
    instanceSide.fill(made);
    classSide.fill(meta);
    synchronized (runtime.lock) {
      if (superclass != null) {
        superclass.checkLive();
      }
      made.addMethods(instanceSide.methods, classSide.methods);
      made.ancestry.count(1);
      meta.ancestry.count(1);
      Storage.clearAll(Storage.retypedIvars(meta), made);
    }
    return made;
  }

  /** Lets exactly one class object be constructed from this draft. */
  DynRuntime takeRuntime() {
    if (!constructing) {
      throw new IllegalStateException(
          "the class object of " + name + " is made by ClassDraft.register");
    }
    constructing = false;
    return runtime;
  }

  private void checkOpen() {
    if (registered) {
      throw new IllegalStateException(
          "register was already called for " + name + "; change the live class, or draft another");
    }
  }
}
