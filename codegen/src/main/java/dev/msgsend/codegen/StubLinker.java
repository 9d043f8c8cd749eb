package dev.msgsend.codegen;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Links the calls of one class to its {@link Stubs}, which it defines when one first runs. */
final class StubLinker {
  static final MethodType BOOTSTRAP =
      MethodType.methodType(CallSite.class, Lookup.class, String.class, MethodType.class);

  private final byte[] bytes;
  private @Nullable Lookup stubs;

  StubLinker(byte[] bytes) {
    this.bytes = bytes;
  }

  MethodHandle asBootstrap() {
    try {
      return MethodHandles.lookup().bind(this, "link", BOOTSTRAP);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("link", e);
    }
  }

  synchronized CallSite link(Lookup caller, String name, MethodType type)
      throws ReflectiveOperationException {
    if (stubs == null) {
      // A nestmate, since the sites read the caller's private constants.
      stubs = caller.defineHiddenClass(bytes, true, ClassOption.NESTMATE);
    }
    return new ConstantCallSite(stubs.findStatic(stubs.lookupClass(), name, type));
  }
}
