package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Limits;
import dev.msgsend.internal.Loaders;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives Java objects and nil an isa. Each Java class that is met gets a hidden class under the
 * class it is bound to, so it has a method cache of its own, and a policy can answer for
 * {@code Long} and {@code BigInteger} apart.
 */
final class JavaClasses {
  /** Gives each Java class one weak reference, which serves as its key and pins nothing. */
  private static final class Keys extends ClassValue<WeakReference<Class<?>>> {
    @Override
    protected WeakReference<Class<?>> computeValue(Class<?> type) {
      return new WeakReference<>(type);
    }
  }

  private static final int FIRST_SWEEP = 16;

  private final DynRuntime runtime;
  private final Map<Class<?>, DynClass> seen = new ConcurrentHashMap<>();
  private final Keys keys = new Keys();
  private final Map<WeakReference<Class<?>>, DynClass> seenForeign = new ConcurrentHashMap<>();
  private volatile @Nullable DynClass nil;
  private volatile @Nullable Function<LinkRequest, Optional<Implementation>> linker;

  // Guarded by the runtime's lock.
  private int sweepAt = FIRST_SWEEP;
  private final Map<Class<?>, DynClass> boundTypes = new LinkedHashMap<>();
  private final Map<Class<?>, List<Map.Entry<Object, DynClass>>> boundValues = new HashMap<>();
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
    DynClass isa = known(receiver.getClass());
    if (isa == null) {
      isa = meet(receiver.getClass());
    }
    Map<Object, DynClass> byValue = requireNonNull(isa.javaKind).byValue;
    return byValue.isEmpty() ? isa : byValue.getOrDefault(receiver, isa);
  }

  Optional<Implementation> link(LinkRequest request) {
    JavaKind kind = request.isa().javaKind;
    if (request.isSuper()) {
      // Its receiver may be a Java object, once there is a linker.
      synchronized (runtime.lock) {
        request.dependOn(currentBindings());
      }
    } else if (kind == null || kind.type() == null) {
      return Optional.empty();
    }
    Function<LinkRequest, Optional<Implementation>> known = linker;
    return known == null || (request.isSuper() && request.argumentCount() > Limits.ARGUMENTS)
        ? Optional.empty()
        : known.apply(request);
  }

  /** The types that are bound to the class, and those of the values that are. */
  List<Class<?>> typesBoundTo(DynClass dynClass) {
    List<Class<?>> types = new ArrayList<>();
    synchronized (runtime.lock) {
      boundTypes.forEach((type, bound) -> {
        if (bound == dynClass) {
          types.add(type);
        }
      });
      boundValues.forEach((type, values) -> {
        if (values.stream().anyMatch(value -> value.getValue() == dynClass)) {
          types.add(type);
        }
      });
    }
    return types;
  }

  void bindType(Class<?> type, DynClass dynClass) {
    synchronized (runtime.lock) {
      forget();
      boundTypes.put(type, dynClass);
    }
  }

  void bindValue(@Nullable Object value, DynClass dynClass) {
    synchronized (runtime.lock) {
      forget();
      if (value == null) {
        boundNil = dynClass;
      } else {
        boundValues.putIfAbsent(value.getClass(), new ArrayList<>());
        requireNonNull(boundValues.get(value.getClass())).add(Map.entry(value, dynClass));
      }
    }
  }

  void setLinker(Function<LinkRequest, Optional<Implementation>> newLinker) {
    synchronized (runtime.lock) {
      forget();
      linker = newLinker;
    }
  }

  private void forget() {
    Assumption.invalidateIfPresent(bindings);
    seen.clear();
    seenForeign.clear();
    nil = null;
  }

  private DynClass meetNil() {
    synchronized (runtime.lock) {
      DynClass isa = nil;
      if (isa == null) {
        isa = DynClass.forJava(
            runtime, "nil", boundNil, new JavaKind(null, null, Map.of(), false, currentBindings()));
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
        values = List.copyOf(boundValues.getOrDefault(type, List.of()));
        bound = boundClass(type);
        foreign = values.isEmpty()
            && !boundTypes.containsKey(type)
            && !Loaders.sees(runtime.options().classLoader(), type);
      }
      // Outside the lock, as hashing the values runs their code.
      Map<Object, DynClass> byValue = new HashMap<>();
      for (Map.Entry<Object, DynClass> value : values) {
        JavaKind kind = new JavaKind(type, value.getKey(), Map.of(), false, current);
        byValue.put(
            value.getKey(), DynClass.forJava(runtime, type.getTypeName(), value.getValue(), kind));
      }
      DynClass isa = DynClass.forJava(
          runtime, type.getTypeName(), bound, new JavaKind(type, null, byValue, foreign, current));
      synchronized (runtime.lock) {
        if (current.isValid() && known(type) == null) {
          if (foreign) {
            sweep();
            seenForeign.put(keys.get(type), isa);
          } else {
            seen.put(type, isa);
          }
          return isa;
        }
      }
    }
  }

  private @Nullable DynClass known(Class<?> type) {
    DynClass isa = seen.get(type);
    return isa != null || seenForeign.isEmpty() ? isa : seenForeign.get(keys.get(type));
  }

  /** Now and then drops the hidden classes of types that have been unloaded. */
  private void sweep() {
    if (seenForeign.size() >= sweepAt) {
      seenForeign.keySet().removeIf(key -> key.refersTo(null));
      sweepAt = Math.max(FIRST_SWEEP, seenForeign.size() * 2);
    }
  }

  private Assumption currentBindings() {
    bindings = Assumption.renew(bindings, runtime.lock);
    return bindings;
  }

  /** The class of the most specific bound supertype, and among those, of the one bound first. */
  private @Nullable DynClass boundClass(Class<?> type) {
    List<Class<?>> fitting = new ArrayList<>();
    for (Class<?> bound : boundTypes.keySet()) {
      if (bound.isAssignableFrom(type)) {
        fitting.add(bound);
      }
    }
    for (Class<?> bound : fitting) {
      boolean mostSpecific = true;
      for (Class<?> other : fitting) {
        mostSpecific &= other == bound || !bound.isAssignableFrom(other);
      }
      if (mostSpecific) {
        return boundTypes.get(bound);
      }
    }
    return null;
  }
}
