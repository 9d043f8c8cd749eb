package dev.msgsend.spi;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;

/**
 * A closure whose JVM class serves many bodies. Closures with one {@link #code} have the same name,
 * signature and class, so a site tests for that where it would otherwise test the JVM class.
 */
public abstract class SharedClosure extends Closure {
  public final Object code;

  protected SharedClosure(DynClass isa, Object code) {
    super(isa);
    this.code = code;
  }
}
