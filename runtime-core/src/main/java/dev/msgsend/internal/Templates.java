package dev.msgsend.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;

/**
 * Makes hidden copies of a class compiled by javac, each with a method handle of its own in a
 * {@code static final} field. That is the only way to make a handle a constant behind a virtual
 * call without generating bytecode. A copy is unloaded on its own, and its frames stay out of stack
 * traces.
 */
public final class Templates {
  private Templates() {}

  /** A copy of {@code template}, which is in the package of {@code lookup}. */
  public static Lookup copy(Lookup lookup, Class<?> template, MethodHandle constant) {
    try (InputStream bytes =
        requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
      return lookup.defineHiddenClassWithClassData(bytes.readAllBytes(), constant, false);
    } catch (IOException | IllegalAccessException e) {
      throw new LinkageError("cannot copy " + template, e);
    }
  }

  /** The handle of the copy that {@code lookup} belongs to. */
  public static MethodHandle constant(Lookup lookup) {
    try {
      return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, MethodHandle.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read the data of " + lookup, e);
    }
  }
}
