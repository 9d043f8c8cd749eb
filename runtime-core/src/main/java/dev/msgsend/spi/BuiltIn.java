package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.layout.FieldLayout;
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
    /**
     * What that comes to for one class.
     *
     * @param jvmClass its public constructor takes the class, and then the layout if there is one;
     *     null while only {@link DynClass#newInstance} knows how
     * @param slots if there is a layout, how many slots {@link InlineObject#of} is to be asked for
     * @param initializer what then runs on the instance, with the code's parameters as arguments
     */
    record Plan(
        @Nullable Class<?> jvmClass,
        @Nullable FieldLayout layout,
        int slots,
        @Nullable Answer initializer,
        Assumption assumption) {}

    /**
     * Null if the plan could not be kept, or would need the policy and {@code mayLink} is false.
     */
    @Nullable
    Plan plan(DynClass dynClass, boolean mayLink);
  }
}
