package dev.msgsend.codegen.load;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.ClassDraft;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Home;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.codegen.support.SiteFactory;
import dev.msgsend.internal.Types;
import dev.msgsend.spi.Internals;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads generated classes. Every class that the user hands to the builder is <em>imported</em>: its
 * name then means that very class here, whichever loader it came from. Only names in hand-written
 * bytecode are left to the parent.
 *
 * <p>A class is defined when it is first needed, so a closure that is never made costs only its
 * bytes. Its static initializer gets its constants by calling this loader as a {@link Function}.
 */
public final class CodeLoader extends ClassLoader
    implements Function<Lookup, Object[]>, SiteFactory.Source {
  /** The unexported packages that generated code may use. */
  private static final List<String> OPENED = List.of(
      "dev.msgsend.codegen.support",
      "dev.msgsend.codegen.interpret",
      "dev.msgsend.cases",
      "dev.msgsend.layout",
      "dev.msgsend.spi");

  /** Those that instructions name whether or not a body does. */
  private static final List<Class<?>> RUNTIME_CLASSES = List.of(
      ClassDraft.class,
      Closure.class,
      DynClass.class,
      DynObject.class,
      Home.class,
      Home.Return.class,
      SiteFactory.class,
      MethodContext.class,
      Selector.class,
      Signature.class);

  static {
    registerAsParallelCapable();
  }

  /** A constant that is computed when its class is first needed. */
  public interface Deferred {
    Object get();
  }

  /** A generated class on its way from a reserved name to an initialized class. */
  private static final class Generated {
    byte @Nullable [] bytes;
    Object @Nullable [] constants;
    List<SiteFactory> linkers = List.of();

    @Nullable
    Lookup lookup;
  }

  // Guarded by this.
  private final Map<String, Class<?>> classes = new HashMap<>();
  private final Map<String, Generated> generated = new HashMap<>();
  private final List<Object> kept = new ArrayList<>();
  private final JvmNames names = new JvmNames();

  CodeLoader(ClassLoader parent, Internals internals) {
    super(LineTable.newLoaderName(), parent);
    for (Class<?> type : RUNTIME_CLASSES) {
      classes.put(type.getName(), type);
    }
    Module own = CodeLoader.class.getModule();
    if (own.isNamed()) {
      own.addExports(OPENED.get(0), getUnnamedModule());
      own.addExports(OPENED.get(1), getUnnamedModule());
      internals.exportTo(getUnnamedModule());
    }
  }

  /** Whether instructions can refer to the type. The answer for a type never changes. */
  public boolean canUse(Class<?> type) {
    if (type.isArray()) {
      return canUse(type.getComponentType());
    }
    if (type.isPrimitive() || type == Object.class) {
      return true;
    }
    boolean opened =
        Modifier.isPublic(type.getModifiers()) && OPENED.contains(type.getPackageName());
    return (opened || Types.isPublic(type)) && canName(type);
  }

  /** Imports the type, unless its name is taken. That is enough to use it in a descriptor. */
  public synchronized boolean canName(Class<?> type) {
    if (type.isArray()) {
      return canName(type.getComponentType());
    }
    String name = type.getName();
    if (type.isPrimitive() || name.startsWith("java.")) {
      return !type.isHidden();
    }
    if (!type.isHidden() && !generated.containsKey(name)) {
      classes.putIfAbsent(name, type);
    }
    return classes.get(name) == type;
  }

  /** Imports the class and those of its superclasses that were generated. */
  public void importHierarchy(Class<?> type) {
    for (Class<?> each = type;
        each.getClassLoader() instanceof CodeLoader;
        each = each.getSuperclass()) {
      canName(each);
    }
  }

  /** The type that stands for the given one in bytecode. */
  public Class<?> erase(Class<?> type) {
    if (canUse(type)) {
      return type;
    }
    return type.isArray() ? erase(type.getComponentType()).arrayType() : Object.class;
  }

  /** The type that stands for the given one in a descriptor. */
  public MethodType erase(MethodType type) {
    Class<?>[] parameters = type.parameterArray();
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = erase(parameters[i]);
    }
    return methodType(erase(type.returnType()), parameters);
  }

  /** Picks a free JVM name, in the unnamed package, that is close to the given one. */
  public synchronized String reserve(String name) {
    String free = names.unique(name);
    while (classes.containsKey(free)) {
      free = names.unique(name);
    }
    generated.put(free, new Generated());
    return free;
  }

  /** Takes the class of a reserved name, to be defined when it is first needed. */
  public synchronized void offer(
      String name, byte[] bytes, Object[] constants, List<SiteFactory> linkers) {
    Generated offered = reserved(name);
    offered.bytes = bytes;
    offered.constants = constants;
    offered.linkers = linkers;
  }

  /**
   * Tells the JVM now what the name of a JDK class means here. Otherwise it would ask when code
   * first names the class, which for a handler may be at the end of the stack.
   */
  public void preload(Class<?> type) {
    try {
      Class.forName(type.getName(), false, this);
    } catch (ClassNotFoundException e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  /** Keeps the object alive for as long as this loader's classes are. */
  public synchronized void keep(Object object) {
    kept.add(object);
  }

  @Override
  public SiteFactory linker(Class<?> type, int index) {
    return reserved(type.getName()).linkers.get(index);
  }

  /** Loads, verifies and initializes an offered class, and returns its own lookup. */
  public Lookup initialize(String name) {
    try {
      Class.forName(name, true, this);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("class " + name + " was never offered", e);
    }
    return Objects.requireNonNull(reserved(name).lookup);
  }

  @Override
  public synchronized Object[] apply(Lookup caller) {
    Generated asking = reserved(caller.lookupClass().getName());
    Object[] constants = asking.constants;
    if (constants == null
        || !caller.hasFullPrivilegeAccess()
        || caller.lookupClass().getClassLoader() != this) {
      throw new IllegalStateException(
          "only a generated class's initializer may ask for its constants");
    }
    asking.constants = null;
    asking.lookup = caller;
    return constants;
  }

  private synchronized Generated reserved(String name) {
    return Objects.requireNonNull(generated.get(name), name);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Object[] constants;
    synchronized (this) {
      Class<?> known = classes.get(name);
      if (known != null) {
        return known;
      }
      Generated pending = generated.get(name);
      constants = pending == null ? null : pending.constants;
    }
    if (constants == null) {
      Class<?> inherited = super.loadClass(name, resolve);
      synchronized (this) {
        return Objects.requireNonNullElse(classes.putIfAbsent(name, inherited), inherited);
      }
    }
    // This runs the language's policy, so it takes no lock. It is not left to the static
    // initializer, where one exception would disable the class for good.
    Object[] computed = constants.clone();
    for (int i = 0; i < computed.length; i++) {
      computed[i] = computed[i] instanceof Deferred later ? later.get() : computed[i];
    }
    return defineOffered(name, computed);
  }

  private synchronized Class<?> defineOffered(String name, Object[] constants) {
    Generated offered = reserved(name);
    // Another thread may have been first, or an attempt that ran out of stack half-way.
    Class<?> type = findLoadedClass(name);
    if (type == null) {
      byte[] bytes = Objects.requireNonNull(offered.bytes);
      offered.constants = constants;
      type = defineClass(name, bytes, 0, bytes.length);
    }
    classes.put(name, type);
    offered.bytes = null;
    return type;
  }
}
