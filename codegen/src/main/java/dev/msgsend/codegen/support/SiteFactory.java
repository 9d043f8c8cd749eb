package dev.msgsend.codegen.support;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/** Makes the call site of an {@code invokedynamic} instruction in generated code. */
public interface SiteFactory {
  /** The class loader of generated code, which keeps the linkers of each class. */
  interface Source {
    /** The linker that an instruction of the class names by its number. */
    SiteFactory linker(Class<?> generated, int index);
  }

  CallSite link(Lookup caller, MethodType type) throws ReflectiveOperationException;

  /** The one bootstrap of generated code. An instruction's name is only for its readers. */
  static CallSite bootstrap(Lookup caller, String name, MethodType type, int index)
      throws ReflectiveOperationException {
    Class<?> generated = caller.lookupClass().getNestHost();
    return ((Source) generated.getClassLoader()).linker(generated, index).link(caller, type);
  }
}
