package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.StandIn;
import dev.msgsend.link.Bootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.modifier.Ownership;
import net.bytebuddy.dynamic.scaffold.subclass.ConstructorStrategy;
import net.bytebuddy.implementation.MethodCall;

/**
 * Finds a place to define a hidden subclass of a Java type. That takes a lookup with full
 * privileges, which only a class can give out, so an <em>anchor</em> class with nothing but a
 * {@code lookup} method goes there first. The anchor knows no runtime.
 */
final class Anchors {
  private static final String NAME = "$msgsend$Anchor";

  /** Sees what the type sees, and the classes that generated code names. */
  private static final class AnchorLoader extends ClassLoader {
    private static final List<Class<?>> NAMED =
        List.of(Bootstraps.class, DynObject.class, DynRuntime.class, StandIn.class);

    AnchorLoader(Class<?> type) {
      super(type.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      for (Class<?> named : NAMED) {
        if (named.getName().equals(name)) {
          return named;
        }
      }
      return super.loadClass(name, resolve);
    }
  }

  private Anchors() {}

  /**
   * A lookup in a loader of its own, or in the type's package if it needs that package's access.
   */
  static Lookup lookupFor(Class<?> type) {
    boolean allPublic = isPublic(type)
        && JavaTypes.methods(type).stream()
            .filter(method -> JavaTypes.isInherited(method.getModifiers()))
            .allMatch(method -> isPublic(method.getReturnType())
                && Arrays.stream(method.getParameterTypes()).allMatch(Anchors::isPublic));
    boolean isOpen = type.getModule().isOpen(type.getPackageName(), Anchors.class.getModule());
    if (!isPublic(type) && !isOpen) {
      throw new IllegalArgumentException(type.getName() + " is not public in an exported package, "
          + "and " + type.getModule() + " does not open its package to dev.msgsend.codegen");
    }
    try {
      Class<?> anchor =
          allPublic || !isOpen ? new AnchorLoader(type).define(bytes(NAME)) : inPackageOf(type);
      return (Lookup)
          inside(anchor).findStatic(anchor, "lookup", methodType(Lookup.class)).invokeExact();
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /** A package can have one class of a name, so its anchor serves all runtimes. */
  private static synchronized Class<?> inPackageOf(Class<?> type) throws IllegalAccessException {
    String name = type.getPackageName().isEmpty() ? NAME : type.getPackageName() + "." + NAME;
    Class<?> known = Class.forName(type.getModule(), name);
    return known != null ? known : inside(type).defineClass(bytes(name));
  }

  private static Lookup inside(Class<?> type) throws IllegalAccessException {
    Anchors.class.getModule().addReads(type.getModule());
    return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
  }

  private static byte[] bytes(String name) {
    return new ByteBuddy(ClassFileVersion.JAVA_V17)
        .subclass(Object.class, ConstructorStrategy.Default.NO_CONSTRUCTORS)
        .name(name)
        .defineMethod("lookup", Lookup.class, Ownership.STATIC)
        .intercept(MethodCall.invoke(Handles.method(MethodHandles.class, "lookup")))
        .make()
        .getBytes();
  }

  private static boolean isPublic(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && type.getModule().isExported(type.getPackageName());
  }
}
