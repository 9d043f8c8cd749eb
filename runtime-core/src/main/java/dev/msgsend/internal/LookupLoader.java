package dev.msgsend.internal;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;

/**
 * A class loader that can give out a lookup with full privileges in itself. Only a class can make
 * one, so the loader defines an anchor class that does nothing else. The anchor is in the loader's
 * unnamed module, and has none of this module's privileges.
 */
public class LookupLoader extends ClassLoader {
  /** Only its copies are used. */
  private static final class Anchor {
    @SuppressWarnings("UnusedMethod") // It is found by name.
    static Lookup lookup() {
      return MethodHandles.lookup();
    }
  }

  public LookupLoader(ClassLoader parent) {
    super(parent);
  }

  /** Defines the anchor, which can be done once, and gives its lookup. */
  public final Lookup anchor() {
    try (InputStream file =
        requireNonNull(LookupLoader.class.getResourceAsStream("LookupLoader$Anchor.class"))) {
      byte[] bytes = file.readAllBytes();
      Class<?> copy = defineClass(Anchor.class.getName(), bytes, 0, bytes.length);
      LookupLoader.class.getModule().addReads(copy.getModule());
      return (Lookup) MethodHandles.privateLookupIn(copy, MethodHandles.lookup())
          .findStatic(copy, "lookup", methodType(Lookup.class))
          .invokeExact();
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }
}
