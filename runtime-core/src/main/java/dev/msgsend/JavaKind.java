package dev.msgsend;

import java.lang.ref.WeakReference;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the hidden class of some Java objects stands for: nil, one bound value, or the rest of a
 * type.
 */
final class JavaKind {
  /** The bound value, if that is what it stands for. */
  final @Nullable Object value;

  /** The hidden classes of this type's bound values. */
  final Map<Object, DynClass> byValue;

  /** Whether the runtime's loader cannot see the type, so that nothing cached may refer to it. */
  final boolean foreign;

  /** Ends when anything is bound anew. */
  final Assumption bindings;

  private final WeakReference<Class<?>> type;
  private volatile @Nullable WeakReference<DynClass> weakCopy;

  JavaKind(
      @Nullable Class<?> type,
      @Nullable Object value,
      Map<Object, DynClass> byValue,
      boolean foreign,
      Assumption bindings) {
    this.type = new WeakReference<>(type);
    this.value = value;
    this.byValue = byValue;
    this.foreign = foreign;
    this.bindings = bindings;
  }

  /** Null for nil. Otherwise it is there as long as any receiver is. */
  @Nullable
  Class<?> type() {
    return type.get();
  }

  boolean isStandIn() {
    Class<?> known = type();
    return known != null && StandIn.class.isAssignableFrom(known);
  }

  /**
   * A second hidden class like {@code isa}, for answers that refer to a foreign type, such as calls
   * of its Java methods. Such an answer refers to both the type and the runtime, and either would
   * keep the other alive by holding it. So nothing holds the copy, and it lasts until the next
   * garbage collection.
   */
  DynClass weakCopy(DynClass isa) {
    WeakReference<DynClass> reference = weakCopy;
    DynClass known = reference == null ? null : reference.get();
    if (known == null) {
      JavaKind same = new JavaKind(type(), null, Map.of(), false, bindings);
      known = DynClass.forJava(isa.runtime(), isa.name(), isa.superclass(), same);
      weakCopy = new WeakReference<>(known);
    }
    return known;
  }
}
