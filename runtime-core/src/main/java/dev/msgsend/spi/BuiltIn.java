package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.layout.FieldLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of {@link MethodCode} that the model itself makes, each with what a cache needs to do
 * better than to call it. A cache may always just call it.
 */
public interface BuiltIn extends MethodCode {
  /** Gives one value, whatever it is given. */
  interface Gives extends BuiltIn {
    @Nullable
    Object value();
  }

  /** Stores its argument in the receiver's field. */
  interface Stores extends BuiltIn {}

  /** Reads the receiver's field, and gives its value or else calls that. */
  interface Reads extends BuiltIn {
    Message read();

    /** The call of the value, with the code's arguments; null if the value is given. */
    @Nullable
    Message call();
  }

  /** Gives the value of a class's field. */
  interface GivesClassField extends BuiltIn {
    ClassField field();
  }

  /** Reads an ivar, or writes it if it has a parameter. */
  interface ReachesIvar extends BuiltIn {
    /** The JVM field that is all there is to the ivar, if there is one. */
    @Nullable
    Field field();
  }

  /** Runs a Java lambda. */
  interface RunsLambda extends BuiltIn {
    /** Whether {@link #call} converts nothing, so that it may stand for {@link #run}. */
    boolean isUntyped();

    /** Whether the lambda's arguments are the one rest parameter of the code. */
    boolean takesAnyCall();

    @Nullable
    Object call(@Nullable Object self, MethodContext context, @Nullable Object[] arguments)
        throws Throwable;
  }

  /** Runs a closure. */
  interface RunsClosure extends BuiltIn {
    /** The closure, whose first parameter gets self; null if it is the receiver itself. */
    @Nullable
    Closure closure();

    /** Whether that parameter is a rest parameter, so that self is its first element. */
    default boolean selfIsInRest() {
      return false;
    }
  }

  /** Gives its receiver, bound to one method, as a {@link SharedClosure} whose code this is. */
  interface Binds extends BuiltIn {
    /** The bound method. This changes nothing and cannot fail. */
    Closure bind(@Nullable Object self);

    /** The receiver in a closure that this has made. */
    @Nullable
    Object selfOf(Object bound);

    /** What runs on that receiver in place of {@code call}, which {@link RunsClosure runs} it. */
    Answer.Linked inPlaceOf(Answer call);
  }

  /** Calls the receiver's field of the selector's name, or without one runs a method. */
  interface Shadows extends BuiltIn {
    Answer method();

    /** The call of the field's value, with the arguments of the send. */
    Message callField();
  }

  /** Makes an instance of its receiver, which is a class. */
  interface Instantiates extends BuiltIn {

    /** Makes the instances of one class for one site. */
    interface Maker {
      DynObject make();

      /** The same as a handle without parameters, for as long as its plan holds. */
      MethodHandle handle();

      /** The same, but it leaves any annex to the caller. */
      default MethodHandle handleWithoutAnnex() {
        return handle();
      }
    }

    /**
     * What that comes to for one class.
     *
     * @param jvmClass that of the instances; null while only the maker knows it
     * @param size that of their holders, which are annexes unless its type is the JVM class; null
     *     if they are born with none
     * @param initializer what then runs on the instance, with the code's parameters as arguments
     */
    record Plan(
        Maker maker,
        @Nullable Class<?> jvmClass,
        InlineObject.@Nullable Size size,
        @Nullable FieldLayout layout,
        @Nullable Answer initializer,
        Assumption assumption) {}

    /**
     * Null if the plan could not be kept, or would need the policy and {@code mayLink} is false.
     *
     * @param site stands for the place in the program, which may learn a layout of its own
     */
    @Nullable
    Plan plan(DynClass dynClass, Object site, boolean mayLink);
  }
}
