package dev.msgsend.codegen.specialize;

import dev.msgsend.DynClass;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a value on some path. Each part is null if it is not known.
 *
 * @param exact its JVM class, which also means that it is not nil
 * @param code its code, if it is a {@link SharedClosure}
 * @param same a constant that it is, or the primitive in it
 * @param slots where its open fields lie
 */
record Facts(
    @Nullable Class<?> exact,
    @Nullable Isa isa,
    @Nullable Object code,
    @Nullable Known same,
    @Nullable Slots slots) {
  /** @param lasts whether an assumption ends before it changes; other code may change it if not */
  record Isa(DynClass of, boolean lasts) {
    /** Only what both say. Gives this one if the other says all that it does. */
    @Nullable
    Isa or(@Nullable Isa other) {
      return other == null || of != other.of ? null : other.lasts || !lasts ? this : other;
    }
  }

  /**
   * A layout that an object has had, and a JVM class that it is an instance of.
   *
   * @param isCurrent whether no code has run since that could have given it another layout
   */
  record Slots(Object layout, Class<?> holder, boolean isCurrent) {
    /** As {@link Isa#or}. */
    @Nullable
    Slots or(@Nullable Slots other) {
      if (other == null || layout != other.layout) {
        return null;
      }
      boolean isSmaller = holder.isAssignableFrom(other.holder);
      return isSmaller && (other.isCurrent || !isCurrent)
          ? this
          : new Slots(layout, isSmaller ? holder : other.holder, isCurrent && other.isCurrent);
    }
  }

  static final Facts NONE = new Facts(null, null, null, null, null);

  static Facts ofClass(Class<?> exact) {
    return new Facts(exact, null, null, null, null);
  }

  static Facts ofIsa(DynClass isa, boolean lasts) {
    return new Facts(null, new Isa(isa, lasts), null, null, null);
  }

  static Facts ofClosure(Object code) {
    return new Facts(
        code instanceof AdaptiveBody ? BodyClosure.class : null, null, code, null, null);
  }

  static Facts ofSlots(Slots slots) {
    return new Facts(null, null, null, null, slots);
  }

  static Facts sameAs(Known same) {
    Facts born = same.born();
    return new Facts(born.exact, null, born.code, same, null);
  }

  /** All that either says. */
  Facts and(Facts more) {
    return new Facts(
        exact != null ? exact : more.exact,
        isa != null ? isa : more.isa,
        code != null ? code : more.code,
        same == null || (more.same != null && more.same.isConstant()) ? more.same : same,
        more.slots != null ? more.slots : slots);
  }

  /** Only what both say. */
  Facts or(Facts other) {
    if (this == other) {
      return this;
    }
    return new Facts(
        exact == other.exact ? exact : null,
        isa == null ? null : isa.or(other.isa),
        code == other.code ? code : null,
        same != null && other.same != null && same.isSame(other.same) ? same : null,
        slots == null ? null : slots.or(other.slots));
  }

  boolean implies(Facts weaker) {
    Facts both = weaker.or(this);
    return both.exact == weaker.exact
        && both.isa == weaker.isa
        && both.code == weaker.code
        && both.same == weaker.same
        && both.slots == weaker.slots;
  }

  boolean isEmpty() {
    return exact == null && isa == null && code == null && same == null && slots == null;
  }

  /** The part that still holds after unknown code has run. */
  Facts lasting() {
    boolean losesIsa = isa != null && !isa.lasts;
    if (slots != null && slots.isCurrent) {
      return new Facts(
          exact, losesIsa ? null : isa, code, same, new Slots(slots.layout, slots.holder, false));
    }
    return losesIsa ? new Facts(exact, null, code, same, slots) : this;
  }
}
