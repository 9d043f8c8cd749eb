package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.MethodContext;
import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.variants.Variant;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one message runs for one class, for a reader that may call or inline the code itself. */
public interface Answer {
  /**
   * An answer with what it rests on.
   *
   * @param isLasting false if it is good for one call only
   */
  record Linked(Answer answer, @Nullable Assumption assumption, boolean isLasting) {
    /** Without an assumption it does not last. */
    public static Linked under(Answer answer, @Nullable Assumption assumption) {
      return new Linked(answer, assumption, assumption != null);
    }
  }

  MethodCode code();

  @Nullable
  MethodContext context();

  /** Takes the call's arguments to the parameters of the code. */
  ArgumentPlan plan();

  /** Whether no value is converted on its way but to the types of the code and of the call. */
  boolean isPlain();

  /** The typed variants that may run in place of the code. */
  List<Variant> variants();

  /** Takes the call's arguments to those of the variants, leaving out self. */
  ArgumentPlan planOfVariants();

  /** Runs a variant, or else the code, with boxed arguments. */
  @Nullable
  Object invoke(@Nullable Object receiver, @Nullable Object[] arguments);

  /** Runs the code, for a reader that has tried the variants itself. */
  @Nullable
  Object invokeCode(@Nullable Object receiver, @Nullable Object[] arguments);

  /** {@link #invoke} as a handle of the call's type. */
  MethodHandle handle();

  /** The same for receivers that a test has shown to be of {@code jvmClass}. */
  MethodHandle handleFor(Class<?> jvmClass);

  /** {@link #invokeCode} as a handle of the call's type. */
  MethodHandle codeHandle();
}
