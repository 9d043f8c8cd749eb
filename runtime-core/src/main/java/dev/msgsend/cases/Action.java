package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Global;
import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Case} does once its steps have passed. Its reader converts the result. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Action {
  @Nullable
  Object run(@Nullable Object[] values);

  /**
   * Runs an answer.
   *
   * @param operands the receiver, and then the arguments
   * @param receiverClass the receiver's JVM class, if the steps have shown it
   */
  record Run(Answer answer, int[] operands, @Nullable Class<?> receiverClass) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      return answer.invoke(values[operands[0]], arguments(values));
    }

    public @Nullable Object[] arguments(@Nullable Object[] values) {
      @Nullable Object[] arguments = new Object[operands.length - 1];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = values[operands[i + 1]];
      }
      return arguments;
    }

    /** A plan of the answer's, as one that takes the case's values for its arguments. */
    public ArgumentPlan onValues(ArgumentPlan plan) {
      List<ArgumentPlan.Source> arguments = new ArrayList<>();
      for (int i = 1; i < operands.length; i++) {
        arguments.add(new ArgumentPlan.Argument(operands[i]));
      }
      return plan.after(new ArgumentPlan(CallShape.PLAIN, -1, arguments));
    }
  }

  record Give(int operand) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      return values[operand];
    }
  }

  /**
   * Stores a value that is not {@code ABSENT} in a slot.
   *
   * @param object the holder
   * @param replaces whether the steps have shown that the slot is filled
   */
  record Store(int object, int value, Place place, boolean replaces) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      place.put(requireNonNull(values[object]), values[value]);
      return null;
    }
  }

  /**
   * Makes an instance as the value numbered {@code made}, runs any initializer on it, and gives it.
   */
  record New(
      DynClass dynClass,
      BuiltIn.Instantiates.Plan plan,
      int made,
      @Nullable Run initializer) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      values[made] = plan.maker().make();
      if (initializer != null) {
        initializer.run(values);
      }
      return values[made];
    }
  }

  record ReadGlobal(Global global) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      return global.read();
    }
  }

  record WriteGlobal(Global global, int value) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      global.set(values[value]);
      return null;
    }
  }

  /** Makes the whole access with no cache, for operands that no other action suits. */
  record Uncached(Access access) implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      return access.run(values);
    }
  }

  /**
   * Moves an object to the layout that has a field, and stores there a value that is not
   * {@code ABSENT}.
   */
  record Add(int object, int value, Place place, String field, FieldLayout from, FieldLayout next)
      implements Action {
    @Override
    public @Nullable Object run(@Nullable Object[] values) {
      add(requireNonNull(values[object]), values[value]);
      return null;
    }

    public void add(Object owner, @Nullable Object stored) {
      if (MODEL.advance((DynObject) owner, from, next, field)) {
        place.put(requireNonNull(MODEL.holderOf((DynObject) owner)), stored);
      } else {
        ((DynObject) owner).setField(field, stored); // Another thread has moved it.
      }
    }
  }
}
