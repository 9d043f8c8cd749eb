package dev.msgsend.host;

import dev.msgsend.DynObject;

/**
 * Turns dynamic objects into what a Java parameter needs. {@code JavaBridge}, in
 * {@code msgsend-codegen}, is the one to use unless the language makes its own adapters.
 */
public interface JavaConverter {
  /**
   * Whether {@link #toJava} can make a {@code type} of an object that is not one. Overloads are
   * chosen by this.
   */
  boolean canConvert(DynObject object, Class<?> type);

  /**
   * Whether an object that can be converted to an interface has a method for each of its abstract
   * methods. That settles a tie between overloads, which by default stays a tie.
   */
  default boolean implementsAll(DynObject object, Class<?> type) {
    return true;
  }

  /**
   * The object as a {@code type}, or the object itself if there is no conversion. For
   * {@code Object} it is the form in which Java should always see this object. Anything new should
   * be a {@link dev.msgsend.StandIn}.
   */
  Object toJava(DynObject object, Class<?> type);
}
