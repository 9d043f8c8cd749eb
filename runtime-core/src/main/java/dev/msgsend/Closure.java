package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.CallShape;
import org.jspecify.annotations.Nullable;

/**
 * Code with captured variables. A closure is an object, whose class the {@link Policy} picks, and
 * it never changes class.
 *
 * <p>A compiler writes one final subclass per closure body, with the captures as fields. It
 * implements {@link #run} and, for speed, overrides the {@code call} method with the right number
 * of arguments. Sites cache on that subclass, so the JIT inlines the body; where there are too
 * many, a call is one virtual call.
 */
public abstract class Closure extends DynObject {
  static final int MAX_DIRECT_ARGUMENTS = 4;

  /**
   * The isa again, as a final field, which guards read. It stands in for the release fence that
   * ends the construction of other objects: HotSpot ends a constructor that writes a final field
   * with a barrier for all of its stores, the isa's too, and unlike a fence drops that barrier
   * along with a closure that does not escape.
   */
  final DynClass closureClass;

  /** Makes a closure whose class is {@code isa}, from {@link DynRuntime#closureClass}. */
  @SuppressWarnings("this-escape")
  protected Closure(DynClass isa) {
    initIsa(requireNonNull(isa, "isa"));
    closureClass = isa;
  }

  /** The parameters and result. */
  public abstract Signature signature();

  /** A name for error messages. */
  public String name() {
    return "closure";
  }

  /**
   * Runs the body with one value per parameter: omitted optional ones are filled in and the rest is
   * collected.
   */
  protected abstract @Nullable Object run(@Nullable Object[] parameters);

  /** Calls with no argument. */
  public @Nullable Object call() {
    return callWith();
  }

  /** Calls with one argument. */
  public @Nullable Object call(@Nullable Object a) {
    return callWith(new Object[] {a});
  }

  /** Calls with two arguments. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
    return callWith(a, b);
  }

  /** Calls with three arguments. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b, @Nullable Object c) {
    return callWith(a, b, c);
  }

  /** Calls with four arguments. */
  public @Nullable Object call(
      @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
    return callWith(a, b, c, d);
  }

  /**
   * Calls with any number of arguments. A count that the signature does not accept goes to
   * {@link Policy#wrongCount}.
   */
  public final @Nullable Object callWith(@Nullable Object... arguments) {
    return ClosureCall.call(this, CallShape.PLAIN, arguments);
  }
}
