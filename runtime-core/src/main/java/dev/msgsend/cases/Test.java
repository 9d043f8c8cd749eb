package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Signature;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.SharedClosure;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A question about one value. It changes nothing, and runs no guest code. */
public sealed interface Test extends Step {
  boolean passes(@Nullable Object value);

  // Any value

  record Same(int operand, @Nullable Object expected) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value == expected;
    }
  }

  record Differs(int operand, Object unwanted) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value != unwanted;
    }
  }

  /** Has the class of {@code expected}, and equals it. */
  record Equal(int operand, Object expected) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value != null && value.getClass() == expected.getClass() && expected.equals(value);
    }
  }

  /**
   * Has exactly this JVM class. While the case holds, all such values have the isa, if one is
   * given.
   */
  record JvmClass(int operand, Class<?> type, @Nullable DynClass isa) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value != null && value.getClass() == type;
    }
  }

  /** Has a JVM class that is held weakly, so that it can be unloaded. */
  record ForeignClass(int operand, WeakReference<Class<?>> type) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value != null && type.refersTo(value.getClass());
    }
  }

  /**
   * Is a dynamic object with the isa.
   *
   * @param lasts whether it keeps the isa while the case holds, so that one look at it is enough
   */
  record Isa(int operand, DynClass isa, boolean lasts) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value instanceof DynObject object
          && (lasts ? lastingIsaOf(object) : object.isa()) == isa;
    }

    /** With no fence, so that the JIT may move the read out of a loop. */
    public static DynClass lastingIsaOf(DynObject object) {
      return MODEL.isaWithNoFence(object);
    }
  }

  /** Is a Java object with the isa, which only a lookup tells. */
  record JavaIsa(int operand, DynClass isa) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return MODEL.isaOf(isa.runtime(), value) == isa;
    }
  }

  /** Is an array of so many objects. */
  record Length(int operand, int length) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value instanceof Object[] array && array.length == length;
    }
  }

  /** Is a {@link SharedClosure} with the code. */
  record Code(int operand, Object code) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value instanceof SharedClosure closure && closure.code == code;
    }
  }

  /** Reads no mutable state, so it costs nothing where the JIT sees the closure being made. */
  record ClosureIsa(int operand, DynClass isa) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value instanceof Closure closure && MODEL.closureClassOf(closure) == isa;
    }
  }

  record NoClosure(int operand) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return !(value instanceof Closure);
    }
  }

  /** Is a closure with just so many parameters, all required. */
  record Takes(int operand, int count) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      Signature signature = ((Closure) requireNonNull(value)).signature();
      return signature.requiredCount() == count && MODEL.parameterCount(signature) == count;
    }
  }

  /** Is a closure with the signature and the name. */
  record Declared(int operand, Signature signature, String name) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      Closure closure = (Closure) requireNonNull(value);
      return (closure.signature() == signature || signature.equals(closure.signature()))
          && name.equals(closure.name());
    }
  }

  /**
   * Is an instance of {@code holder}, or if {@code isExact} of no subclass, and has the layout. A
   * field keeps its slot in every later layout of its object, so unless the layout must be
   * {@code current}, it is enough that the object once had it.
   */
  record Layout(int operand, FieldLayout layout, Class<?> holder, boolean isExact, boolean current)
      implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      // The cast tells the JIT the class, so that it drops the cast before the slot.
      return value != null
          && (isExact ? value.getClass() == holder : holder.isInstance(value))
          && ((InlineObject) holder.cast(value)).layout == layout;
    }
  }

  /** Is a dynamic object that has never had room for a field. */
  record NoHolder(int operand) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return value instanceof DynObject object
          && !(value instanceof DynClass)
          && MODEL.holderOf(object) == null;
    }
  }

  /** Has something in the slot, or else nothing. A test of the layout comes first. */
  record Filled(int operand, Place place, boolean filled) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return (place.content(requireNonNull(value)) != DynRuntime.ABSENT) == filled;
    }
  }

  /** Is a dynamic object without the field, which is quick to tell if it has the layout. */
  record Lacks(int operand, String field, @Nullable FieldLayout slotless) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      DynObject object = (DynObject) requireNonNull(value);
      InlineObject holder = MODEL.holderOf(object);
      return holder == null
          || holder.layout == slotless
          || object.getField(field) == DynRuntime.ABSENT;
    }
  }

  /** Is a dynamic object with this prototype, or with none. */
  record Inherits(int operand, @Nullable DynObject prototype) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return MODEL.prototypeOf(((DynObject) requireNonNull(value)).isa()) == prototype;
    }
  }

  /** Neither has the field nor inherits it. */
  record NeverFinds(int operand, String field) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return MODEL.findField((DynObject) requireNonNull(value), field) == DynRuntime.ABSENT;
    }
  }

  /**
   * Is a dynamic object whose class's method cache holds the answer. It stands for the tests of all
   * the classes that inherit one method.
   *
   * @param self the type that the method will cast to; testing for it, the JIT drops that cast
   */
  record Answered(int operand, Answer answer, int mark, Class<?> self) implements Test {
    @Override
    public boolean passes(@Nullable Object value) {
      return isMarked(value)
          || (self.isInstance(value)
              && MODEL.findAndMark(((DynObject) self.cast(value)).isa(), answer));
    }

    /** Passes the classes that {@link #passes} has passed before. */
    public boolean isMarked(@Nullable Object value) {
      return self.isInstance(value) && MODEL.isMarked(((DynObject) self.cast(value)).isa(), mark);
    }
  }
}
