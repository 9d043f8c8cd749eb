package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.spi.BuiltIn;
import org.jspecify.annotations.Nullable;

/** Gets a further value from one that a case has. It changes nothing, and runs no guest code. */
public sealed interface Read extends Step {
  @Nullable
  Object read(@Nullable Object value);

  /** Whether it fails, as a test does, by giving {@code ABSENT}. */
  default boolean mayFail() {
    return this instanceof Slot || this instanceof Annex || this instanceof Named;
  }

  /** Looks at no value. */
  record Constant(@Nullable Object constant) implements Read {
    @Override
    public int operand() {
      return -1;
    }

    @Override
    public @Nullable Object read(@Nullable Object value) {
      return constant;
    }
  }

  /** The value of a field in a holder. A test of the layout comes first. */
  record Slot(int operand, Place place) implements Read {
    @Override
    public @Nullable Object read(@Nullable Object value) {
      return place.get(requireNonNull(value));
    }
  }

  /** What holds the fields of a dynamic object that has a JVM class of its own. */
  record Annex(int operand) implements Read {
    @Override
    public @Nullable Object read(@Nullable Object value) {
      Object holder = value instanceof DynObject object && !(value instanceof DynClass)
          ? MODEL.holderOf(object)
          : null;
      return holder != null ? holder : DynRuntime.ABSENT;
    }
  }

  /** The field of a dynamic object or of its prototypes, by a search. */
  record Named(int operand, String field) implements Read {
    @Override
    public @Nullable Object read(@Nullable Object value) {
      return MODEL.findField((DynObject) requireNonNull(value), field);
    }
  }

  /** The receiver in a bound method. */
  record BoundSelf(int operand, BuiltIn.Binds binder) implements Read {
    @Override
    public @Nullable Object read(@Nullable Object value) {
      return binder.selfOf(requireNonNull(value));
    }
  }

  record Element(int operand, int index) implements Read {
    @Override
    public @Nullable Object read(@Nullable Object value) {
      return ((Object[]) requireNonNull(value))[index];
    }
  }
}
