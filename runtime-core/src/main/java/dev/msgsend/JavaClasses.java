package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Loaders;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives Java objects and nil an isa. Each Java class that is met gets a hidden class under the
 * class it is bound to, so it has a method cache of its own, and a policy can answer for
 * {@code Long} and {@code BigInteger} apart.
 */
final class JavaClasses {
  /**
   * What a hidden class stands for: nil if there is no type, else one bound value, or the rest of
   * the type.
   *
   * @param byValue the hidden classes of this type's bound values
   * @param foreign whether the runtime's loader cannot see the type
   * @param bindings ends when anything is bound anew
   */
  record Kind(
      @Nullable Class<?> type,
      @Nullable Object value,
      Map<Object, DynClass> byValue,
      boolean foreign,
      Assumption bindings) {}

  private final DynRuntime runtime;
  private final Map<Class<?>, DynClass> seen = new ConcurrentHashMap<>();
  private volatile @Nullable DynClass nil;
  private volatile Function<LinkRequest, Optional<Implementation>> linker =
      request -> Optional.empty();

  // Guarded by the runtime's lock. Foreign classes are held weakly twice over, so that neither they
  // nor the runtime
  // keep the other alive; a ClassValue would pin the runtime.
  private final Map<Class<?>, WeakReference<DynClass>> seenForeign = new WeakHashMap<>();
  private final Map<Class<?>, DynClass> boundTypes = new LinkedHashMap<>();
  private final List<Map.Entry<Object, DynClass>> boundValues = new ArrayList<>();
  private @Nullable DynClass boundNil;
  private @Nullable Assumption bindings;

  JavaClasses(DynRuntime runtime) {
    this.runtime = runtime;
  }

  DynClass isaOf(@Nullable Object receiver) {
    if (receiver == null) {
      DynClass known = nil;
      return known != null ? known : meetNil();
    }
    DynClass isa = seen.get(receiver.getClass());
    if (isa == null) {
      isa = meet(receiver.getClass());
    }
    Map<Object, DynClass> byValue = requireNonNull(isa.javaKind).byValue();
    return byValue.isEmpty() ? isa : byValue.getOrDefault(receiver, isa);
  }

  Optional<Implementation> link(LinkRequest request) {
    return request.javaType().isPresent() ? linker.apply(request) : Optional.empty();
  }

  void bindType(Class<?> type, DynClass dynClass) {
    change(() -> boundTypes.put(type, dynClass));
  }

  void bindValue(@Nullable Object value, DynClass dynClass) {
    change(
        value == null
            ? () -> boundNil = dynClass
            : () -> boundValues.add(Map.entry(value, dynClass)));
  }

  void setLinker(Function<LinkRequest, Optional<Implementation>> newLinker) {
    change(() -> linker = newLinker);
  }

  private void change(Runnable change) {
    synchronized (runtime.lock) {
      Assumption.invalidateIfPresent(bindings);
      seen.clear();
      seenForeign.clear();
      nil = null;
      change.run();
    }
  }

  private DynClass meetNil() {
    synchronized (runtime.lock) {
      DynClass isa = nil;
      if (isa == null) {
        isa = DynClass.forJava(
            runtime, "nil", boundNil, new Kind(null, null, Map.of(), false, currentBindings()));
        nil = isa;
      }
      return isa;
    }
  }

  private DynClass meet(Class<?> type) {
    while (true) {
      Assumption current;
      List<Map.Entry<Object, DynClass>> values;
      DynClass bound;
      boolean foreign;
      synchronized (runtime.lock) {
        DynClass known = known(type);
        if (known != null) {
          return known;
        }
        current = currentBindings();
        values = boundValues.stream()
            .filter(value -> value.getKey().getClass() == type)
            .toList();
        bound = boundClass(type);
        foreign = values.isEmpty()
            && !boundTypes.containsKey(type)
            && !Loaders.sees(runtime.options().classLoader(), type);
      }
      // Outside the lock, as hashing the values runs their code.
      Map<Object, DynClass> byValue = new HashMap<>();
      for (Map.Entry<Object, DynClass> value : values) {
        Kind kind = new Kind(type, value.getKey(), Map.of(), false, current);
        byValue.put(
            value.getKey(), DynClass.forJava(runtime, type.getTypeName(), value.getValue(), kind));
      }
      DynClass isa = DynClass.forJava(
          runtime, type.getTypeName(), bound, new Kind(type, null, byValue, foreign, current));
      synchronized (runtime.lock) {
        if (current.isValid() && known(type) == null) {
          if (foreign) {
            seenForeign.put(type, new WeakReference<>(isa));
          } else {
            seen.put(type, isa);
          }
          return isa;
        }
      }
    }
  }

  private @Nullable DynClass known(Class<?> type) {
    WeakReference<DynClass> foreign = seenForeign.get(type);
    return foreign != null ? foreign.get() : seen.get(type);
  }

  private Assumption currentBindings() {
    bindings = Assumption.renew(bindings, runtime.lock);
    return bindings;
  }

  private @Nullable DynClass boundClass(Class<?> type) {
    List<Class<?>> fitting = new ArrayList<>(boundTypes.keySet());
    fitting.removeIf(bound -> !bound.isAssignableFrom(type));
    for (Class<?> bound : fitting) {
      if (fitting.stream().noneMatch(other -> other != bound && bound.isAssignableFrom(other))) {
        return boundTypes.get(bound);
      }
    }
    return null;
  }
}
