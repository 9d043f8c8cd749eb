package dev.msgsend.internal;

import static java.lang.invoke.MethodHandles.exactInvoker;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the library's own methods as handles, and lets their exceptions through.
 *
 * <p>A handle that was found is remembered, so ask for it where it is composed and keep it in no
 * static field. Then a program pays only for the handles that it needs, and a class has no static
 * initializer that a stack overflow could break.
 */
public final class Handles {
  private static final ClassValue<Map<String, MethodHandle>> FOUND = new ClassValue<>() {
    @Override
    protected Map<String, MethodHandle> computeValue(Class<?> owner) {
      return new ConcurrentHashMap<>();
    }
  };

  private Handles() {}

  /** The one method called {@code name} in the lookup's class. */
  public static MethodHandle find(Lookup lookup, String name) {
    return find(lookup, lookup.lookupClass(), name);
  }

  /** The one method called {@code name} in {@code owner}. */
  public static MethodHandle find(Lookup lookup, Class<?> owner, String name) {
    Map<String, MethodHandle> found = FOUND.get(owner);
    MethodHandle handle = found.get(name);
    if (handle == null) {
      MethodHandle made = unreflect(lookup, owner, name);
      handle = Objects.requireNonNullElse(found.putIfAbsent(name, made), made);
    }
    return handle;
  }

  private static MethodHandle unreflect(Lookup lookup, Class<?> owner, String name) {
    List<Method> named = new ArrayList<>();
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        named.add(method);
      }
    }
    if (named.size() != 1) {
      throw new LinkageError(owner + " has " + named.size() + " methods called " + name);
    }
    try {
      return lookup.unreflect(named.get(0)).asFixedArity();
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  /**
   * Runs the static initializers of classes, and of those nested in them, ahead of their first use.
   * That use may come with the stack nearly full, and a class whose initializer overflows stays
   * broken for the life of the JVM.
   */
  public static void initializeEarly(Lookup lookup, Class<?>... classes) {
    try {
      for (Class<?> each : classes) {
        for (Class<?> member : each.getNestMembers()) {
          lookup.ensureInitialized(member);
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot initialize a class for " + lookup, e);
    }
  }

  /** A field of {@code owner}. */
  public static VarHandle field(Lookup lookup, Class<?> owner, String name) {
    try {
      return lookup.unreflectVarHandle(owner.getDeclaredField(name));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  /**
   * Calls the handle that {@code selector} picks from the leading arguments; no Java frame stays on
   * the stack.
   */
  public static MethodHandle callSelected(MethodHandle selector, MethodType type) {
    int count = selector.type().parameterCount();
    return foldArguments(
        exactInvoker(type),
        selector.asType(methodType(MethodHandle.class, type.parameterList().subList(0, count))));
  }

  /** The handle with the type {@code (Object[])Object}. A missing result is null. */
  public static MethodHandle spread(MethodHandle handle) {
    return handle
        .asType(handle.type().generic())
        .asSpreader(Object[].class, handle.type().parameterCount());
  }

  /** Throws {@code thrown} as it is, checked or not. Write {@code throw rethrow(e)}. */
  public static AssertionError rethrow(Throwable thrown) {
    return Handles.<RuntimeException>unchecked(thrown);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> AssertionError unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  /** A handle of {@code type} that gives all its arguments, in an array, to {@code boxed}. */
  public static MethodHandle collecting(MethodHandle boxed, MethodType type, String method) {
    return Conversions.adapt(
        boxed.asCollector(Object[].class, type.parameterCount()), type, method);
  }
}
