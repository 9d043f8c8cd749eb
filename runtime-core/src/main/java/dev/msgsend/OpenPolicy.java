package dev.msgsend;

import java.util.Optional;

/**
 * A policy for a language whose objects gain fields by assignment, and whose calls take any value:
 * the family of Python, JavaScript and Lox. Its answers are asked for and cached as a
 * {@link Policy}'s are, so guest code needs no test around a read or a call.
 *
 * <p>In each request the {@linkplain LinkRequest#selector selector} is the name of the field or
 * global. The defaults are what a runtime does whose policy is not open. {@link DynField} and
 * {@link Global#get} reach the storage itself, and ask nothing.
 */
public interface OpenPolicy extends Policy {
  /**
   * What a read of an undefined global runs, with nil as its receiver. By default, code that gives
   * {@link DynRuntime#ABSENT}.
   */
  default Implementation missingGlobal(LinkRequest request) {
    return BuiltInCode.absent();
  }

  /**
   * What a read runs when the receiver, which may be any value, lacks the field. The request's
   * {@linkplain LinkRequest#method method} is the one with the field's name: answer
   * {@link LinkRequest#binder} to bind it, or its implementation to run it as a property. By
   * default, code that gives {@link DynRuntime#ABSENT}.
   */
  default Implementation missingField(LinkRequest request) {
    return BuiltInCode.absent();
  }

  /**
   * What a read runs in place of looking for the field, even if the receiver has it: a property
   * that outranks fields, or {@code __getattribute__}. By default nothing. If a policy overrides
   * this, every read tests the receiver's class as well as its layout.
   */
  default Optional<Implementation> readField(LinkRequest request) {
    return Optional.empty();
  }

  /**
   * What a write runs in place of storing the field, with the value as its argument. By default
   * nothing: a dynamic object gets the field, and any other receiver is refused with a
   * {@link ClassCastException}.
   */
  default Optional<Implementation> assignField(LinkRequest request) {
    return Optional.empty();
  }

  /**
   * What a call runs when the callee, which is the receiver, is not a {@link Closure}. Answer
   * {@link LinkRequest#constructor} for a class, or {@link LinkRequest#sendInstead} for an object
   * that has a method for it. By default, code that throws {@link ClassCastException}.
   */
  default Implementation call(LinkRequest request) {
    return Implementation.of(call -> {
      throw ClosureCall.notAClosure(call.self());
    });
  }

  /**
   * Whether this send calls the receiver's field of the same name, if it has one, in place of the
   * method or the miss. That costs nothing until an instance of the class gains such a field. It is
   * not asked of super sends. By default false.
   */
  default boolean fieldShadows(LinkRequest request) {
    return false;
  }
}
