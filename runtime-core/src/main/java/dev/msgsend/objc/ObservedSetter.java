package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the setters of observed objects when they are linked. Wrapping the method that was found,
 * where Objective-C overrides it, keeps observing outermost whatever else the object has, and
 * follows setters that come and go.
 */
final class ObservedSetter {
  private ObservedSetter() {}

  /** The send between its announcements; null if it is not that of an observed setter. */
  static @Nullable Implementation wrap(LinkRequest request) {
    ObjcRuntime runtime = (ObjcRuntime) request.selector().runtime();
    String stem = announcedStem(request);
    if (stem == null) {
      return null;
    }
    MethodType type = request.callType().changeParameterType(0, DynObject.class);
    MethodHandle plain = request.handle().asType(type);
    // setURL: is the setter of the keys URL and uRL alike.
    String key = Key.decapitalize(stem).intern();
    MethodHandle general = announcing(plain, key);
    if (!key.equals(stem)) {
      general = announcing(general, stem);
    }
    Optional<MethodHandle> getter = directGetter(request, runtime, key);
    return Implementation.of(
        getter.isPresent() ? directOr(general, plain, getter.get(), key) : general);
  }

  /** The same for {@code code} that passes further arguments to a variadic method. */
  static Lambda wrapVariadic(LinkRequest request, Lambda code) {
    String stem = ObjcPolicy.mayBeObserved(request) ? announcedStem(request) : null;
    if (stem == null) {
      return code;
    }
    String key = Key.decapitalize(stem);
    Lambda once = announcing(code, key);
    return key.equals(stem) ? once : announcing(once, stem);
  }

  /** The {@linkplain #stemOf stem} if the send must announce a change, or else null. */
  private static @Nullable String announcedStem(LinkRequest request) {
    ObjcRuntime runtime = (ObjcRuntime) request.selector().runtime();
    String stem = stemOf(request);
    if (stem == null || !request.isa().ancestors().contains(runtime.subscriptions.mark)) {
      return null;
    }
    Route.of(request).tell("the receiver is observed, so the setter announces its change");
    return stem;
  }

  /**
   * {@code Color} if the send is that of the setter of {@code color}; null if it is no setter's.
   */
  private static @Nullable String stemOf(LinkRequest request) {
    String name = request.selector().name();
    String plain = name.startsWith("_") ? name.substring(1) : name;
    if (!plain.startsWith("set")
        || plain.length() < "setX:".length()
        || plain.indexOf(':') != plain.length() - 1) {
      return null;
    }
    String stem = plain.substring("set".length(), plain.length() - 1);
    if (!Key.capitalize(stem).equals(stem)) {
      return null; // setup: is not the setter of up.
    }
    // A key has one setter, and the one with no underscore comes first.
    boolean outranked = name.startsWith("_")
        && request.find(request.selector().runtime().selector(plain)).isPresent();
    return outranked ? null : stem;
  }

  /** The setter between the announcing messages, for an object whose key is observed. */
  private static MethodHandle announcing(MethodHandle setter, String key) {
    MethodHandle boxed = setter.asType(methodType(Object.class, DynObject.class, Object.class));
    return guardWithTest(
        handle("isAutomatic").bindTo(key),
        insertArguments(handle("announced"), 0, boxed, key).asType(setter.type()),
        setter);
  }

  private static Lambda announcing(Lambda setter, String key) {
    return call -> KeyValueObserving.change(call.self(DynObject.class), key, () -> {
      try {
        return setter.run(call);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    });
  }

  /**
   * The key's getter, provided that nobody could tell if the announcing messages and the search for
   * it are left out.
   */
  private static Optional<MethodHandle> directGetter(
      LinkRequest request, ObjcRuntime runtime, String key) {
    boolean original = runtime.originals.serve(
        request,
        runtime.selector(KeyValueObserving.WILL_CHANGE),
        runtime.selector(KeyValueObserving.DID_CHANGE),
        runtime.selector(KeyValueCoding.GET));
    // The search for a getter asks the resolver, which might add a better one.
    boolean resolves = request.dynClass().isMetaclass()
        || !runtime.originals.includes(
            request.find(request.dynClass().isa(), runtime.hooks.resolveInstanceMethod.selector()));
    if (!original || resolves) {
      return Optional.empty();
    }
    for (Selector getter : Key.of(runtime, key).getters) {
      if (request.find(getter).isPresent()) {
        return Optional.of(
            Sender.of(getter, 0).handle().asType(methodType(Object.class, DynObject.class)));
      }
    }
    return Optional.empty();
  }

  /**
   * Reads:
   *
   * <pre>
   *   observations = plainObservations(key, self)
   *   if (observations == null) return general(self, value)
   *   old = get(self)
   *   result = set(self, value)
   *   tell(old, get(self), observations)
   *   return result
   * </pre>
   */
  private static MethodHandle directOr(
      MethodHandle general, MethodHandle setter, MethodHandle getter, String key) {
    Class<?> result = setter.type().returnType();
    MethodHandle tell =
        collectArguments(handle("tell"), 2, getter); // (old, observations, self)void
    MethodHandle after = result == void.class
        ? tell
        : foldArguments(
            dropArguments(MethodHandles.identity(result), 1, tell.type().parameterList()), 1, tell);
    after = dropArguments(after, after.type().parameterCount(), setter.type().parameterType(1));
    MethodHandle direct = foldArguments(
        foldArguments(after, dropArguments(setter, 0, Object.class, Observation[].class)),
        dropArguments(getter, 0, Observation[].class));
    return foldArguments(
        guardWithTest(handle("isPresent"), direct, dropArguments(general, 0, Observation[].class)),
        handle("plainObservations").bindTo(key));
  }

  private static MethodHandle handle(String method) {
    return Handles.find(MethodHandles.lookup(), method);
  }

  static Observation @Nullable [] plainObservations(String key, DynObject object) {
    ObservedObject observed = ObservedObject.of(object);
    return observed == null ? null : observed.plainObservations(key);
  }

  static boolean isPresent(Observation @Nullable [] observations) {
    return observations != null;
  }

  static void tell(
      @Nullable Object oldValue, Observation[] observations, @Nullable Object newValue) {
    // There is always one, and seldom more: the JIT then leaves the loop out.
    observations[0].tell(oldValue, newValue);
    for (int i = 1; i < observations.length; i++) {
      observations[i].tell(oldValue, newValue);
    }
  }

  static boolean isAutomatic(String key, DynObject object) {
    ObservedObject observed = ObservedObject.of(object);
    return observed != null && observed.isAutomatic(key);
  }

  static @Nullable Object announced(
      MethodHandle setter, String key, DynObject object, @Nullable Object value) {
    return KeyValueObserving.change(object, key, () -> {
      try {
        return (Object) setter.invokeExact(object, value);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    });
  }
}
