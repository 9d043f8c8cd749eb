package dev.msgsend.objc;

import dev.msgsend.Call;
import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each object's observations, and tells them of changes. An observed object has an empty
 * mixin attached as a mark, which gives it the hidden subclass; {@link ObservedSetter} does the
 * rest.
 */
final class Observing {
  static final String WILL_CHANGE = "willChangeValueForKey:";
  static final String DID_CHANGE = "didChangeValueForKey:";

  // Keys of associations: an Observation[] that is copied on write, and a list of Pending.
  private static final Object OBSERVATIONS = new Object();
  private static final Object PENDING = new Object();
  private static final Observation[] NONE = {};

  /** A change that a thread has announced and not yet completed. */
  private record Pending(
      Thread thread, String key, @Nullable Object oldValue) {}

  final MethodTable mark;
  /**
   * The root's own code for announcing and reading, which a setter may bypass while nothing
   * replaces it.
   */
  final Map<Selector, Implementation> standardMethods = new HashMap<>();

  Observing(DynRuntime runtime) {
    mark = runtime.newMixin("NSKVONotifying");
  }

  static void declare(ClassDraft root) {
    Signature takesKey = Signature.of(void.class, String.class);
    root.method(WILL_CHANGE, Implementation.of(takesKey, Observing::willChange))
        .method(DID_CHANGE, Implementation.of(takesKey, Observing::didChange))
        .classMethod(
            "automaticallyNotifiesObserversForKey:",
            Implementation.of(Signature.of(boolean.class, String.class), call -> true));
  }

  void rememberStandardMethods(DynClass root) {
    for (String selector : List.of(WILL_CHANGE, DID_CHANGE, KeyValueCoding.GET)) {
      DynMethod method = root.methods().find(selector).orElseThrow();
      standardMethods.put(method.selector(), method.implementation());
    }
  }

  Observation start(DynObject object, String key, Consumer<Observation.Change> observer) {
    boolean automatic =
        Boolean.TRUE.equals(object.dynClass().send("automaticallyNotifiesObserversForKey:", key));
    Observation added = new Observation(object, key, automatic, observer);
    synchronized (this) {
      object.attachMixin(mark);
      object.setAssociated(
          OBSERVATIONS,
          Stream.concat(Stream.of(of(object)), Stream.of(added)).toArray(Observation[]::new));
    }
    return added;
  }

  synchronized void end(Observation ended) {
    Observation[] rest =
        Stream.of(of(ended.object)).filter(each -> each != ended).toArray(Observation[]::new);
    ended.object.setAssociated(OBSERVATIONS, rest.length == 0 ? null : rest);
    if (rest.length == 0) {
      ended.object.detachMixin(mark);
    }
  }

  static Observation[] of(DynObject object) {
    return object.getAssociated(OBSERVATIONS) instanceof Observation[] observations
        ? observations
        : NONE;
  }

  /** Whether a setter has to announce changes of {@code key}. */
  static boolean isAutomatic(String key, DynObject object) {
    for (Observation observation : of(object)) {
      if (observation.automatic && observation.key.equals(key)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Runs {@code change} between the two announcing messages, or without them if {@code key} is
   * null.
   */
  static @Nullable Object change(
      DynObject object, @Nullable String key, Supplier<@Nullable Object> change) {
    if (key == null) {
      return change.get();
    }
    object.send(WILL_CHANGE, key);
    Object result;
    try {
      result = change.get();
    } catch (Throwable e) {
      takePending(object, key);
      throw e;
    }
    object.send(DID_CHANGE, key);
    return result;
  }

  static void tell(
      String key, @Nullable Object oldValue, @Nullable Object newValue, DynObject object) {
    Observation.Change change = new Observation.Change(object, key, oldValue, newValue);
    for (Observation observation : of(object)) {
      if (observation.key.equals(key) && !observation.closed) {
        observation.observer.accept(change);
      }
    }
  }

  private static @Nullable Object willChange(Call call) {
    String key = call.argument(0, String.class);
    if (call.self() instanceof DynObject object
        && Stream.of(of(object)).anyMatch(each -> each.key.equals(key))) {
      Pending pending =
          new Pending(Thread.currentThread(), key, object.send(KeyValueCoding.GET, key));
      editPending(object, list -> list.add(pending));
    }
    return null;
  }

  private static @Nullable Object didChange(Call call) {
    String key = call.argument(0, String.class);
    if (call.self() instanceof DynObject object) {
      takePending(object, key)
          .ifPresent(
              pending -> tell(key, pending.oldValue, object.send(KeyValueCoding.GET, key), object));
    }
    return null;
  }

  /** Removes this thread's latest announcement for the key. */
  private static Optional<Pending> takePending(DynObject object, String key) {
    return editPending(object, list -> {
      for (int i = list.size() - 1; i >= 0; i--) {
        if (list.get(i).thread.equals(Thread.currentThread()) && list.get(i).key.equals(key)) {
          return Optional.of(list.remove(i));
        }
      }
      return Optional.empty();
    });
  }

  private static <T> T editPending(DynObject object, Function<List<Pending>, T> edit) {
    synchronized (((ObjcRuntime) object.isa().runtime()).observing) {
      Pending[] known = (Pending[]) object.getAssociated(PENDING);
      List<Pending> list = known == null ? new ArrayList<>() : new ArrayList<>(List.of(known));
      T result = edit.apply(list);
      object.setAssociated(PENDING, list.isEmpty() ? null : list.toArray(Pending[]::new));
      return result;
    }
  }
}
