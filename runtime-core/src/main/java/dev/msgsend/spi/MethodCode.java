package dev.msgsend.spi;

import dev.msgsend.MethodContext;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * What an implementation runs. It has two ways in, because a method handle is the fastest for a
 * linked site and the slowest to set up: code that runs only a few times never needs one.
 */
public interface MethodCode {
  default Class<?> selfType() {
    return Object.class;
  }

  /**
   * The JVM class whose ivars it uses. For a lazy body that is not {@linkplain #prepare prepared},
   * the deepest whose ivars it may use.
   */
  default Class<?> ivarHolder() {
    return selfType();
  }

  /** Records a lazy body. That runs the user's code, so hold no lock. */
  default void prepare() {}

  /** Whether it is known to read or write the JVM field of an ivar directly. */
  default boolean usesField(Field field) {
    return false;
  }

  /** Whether a {@link MethodContext} is passed after self. */
  default boolean takesContext() {
    return false;
  }

  /** The code as a handle that takes self, the context if it wants one, and the parameters. */
  MethodHandle handle();

  /** Runs the code with one boxed value, of the right type, for each parameter. */
  @Nullable
  Object run(@Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters)
      throws Throwable;

  /** Self, the context if it is taken, and the parameters, in one new array. */
  static @Nullable Object[] inputs(
      @Nullable Object self,
      boolean takesContext,
      @Nullable MethodContext context,
      @Nullable Object[] parameters) {
    int leading = takesContext ? 2 : 1;
    @Nullable Object[] all = new Object[leading + parameters.length];
    all[leading - 1] = context;
    all[0] = self;
    System.arraycopy(parameters, 0, all, leading, parameters.length);
    return all;
  }
}
