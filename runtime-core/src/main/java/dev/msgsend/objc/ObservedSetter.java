package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.catchException;
import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.LinkRequest;
import dev.msgsend.internal.Accessors;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.RawSlots;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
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
    MethodHandle setter = request.handle().asType(type);
    // setURL: is the setter of the keys URL and uRL alike. Only the likelier one gets the fast way.
    String lower = Accessors.decapitalize(stem);
    MethodHandle general = announcing(setter, lower);
    if (!lower.equals(stem)) {
      general = announcing(general, stem);
    }
    boolean acronym = stem.length() > 1 && Character.isUpperCase(stem.charAt(1));
    String key = (acronym ? stem : lower).intern();
    String rival = lower.equals(stem) ? null : acronym ? lower : stem;
    boolean original = runtime.originals.serve(
        request,
        runtime.selector(KeyValueObserving.WILL_CHANGE),
        runtime.selector(KeyValueObserving.DID_CHANGE));
    if (!original) {
      return Implementation.of(general);
    }
    MethodHandle getter = KeyReading.typed(runtime, request, Key.of(runtime, key));
    return Implementation.of(foldArguments(
        guardWithTest(
            handle("isPresent"),
            plain(setter, getter),
            dropArguments(general, 0, ObservedKey.class)),
        insertArguments(handle("plainKey"), 0, key, rival)));
  }

  /** The same for {@code code} that passes further arguments to a variadic method. */
  static Lambda wrapVariadic(LinkRequest request, Lambda code) {
    String stem = ObjcPolicy.mayBeObserved(request) ? announcedStem(request) : null;
    if (stem == null) {
      return code;
    }
    String key = Accessors.decapitalize(stem);
    Lambda once = announcing(code, key);
    return key.equals(stem) ? once : announcing(once, stem);
  }

  /** The {@linkplain #stemOf stem} if the send must announce a change, or else null. */
  private static @Nullable String announcedStem(LinkRequest request) {
    String stem = stemOf(request);
    if (stem == null || Subscriptions.markIn(request.isa()) == null) {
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
    // A selector for one of Java's overloads lists its types, as setWatts(int): does.
    int end = plain.indexOf('(') >= 0 ? plain.indexOf('(') : plain.length() - 1;
    String stem = plain.substring("set".length(), end);
    if (stem.isEmpty() || !Accessors.capitalize(stem).equals(stem)) {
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
        handle("wantsAnnouncement").bindTo(key),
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
   * The change of a key whose subscriptions are all plain, with no announcing messages. A primitive
   * value travels as bits. It reads:
   *
   * <pre>
   *   audience = key.audience()
   *   old = read(key, self)
   *   try { result = set(self, value) } catch (e) { cutShort(e, old, audience, key) }
   *   try { now = read(key, self) } catch (e) { cutShort(e, old, audience, key) }
   *   tellPlain(audience, key, change(old, now))
   *   return result
   * </pre>
   */
  private static MethodHandle plain(MethodHandle setter, MethodHandle getter) {
    Class<?> type = getter.type().returnType();
    boolean raw = RawSlots.isRaw(type);
    Class<?> held = raw ? long.class : Object.class;
    MethodHandle read = raw
        ? handle("readBits").bindTo(filterReturnValue(getter, RawSlots.encoder(type)))
        : handle("read").bindTo(getter);
    MethodHandle change = raw
        ? Handles.find(MethodHandles.lookup(), Observation.Change.class, "ofBits")
            .bindTo(type)
        : Handles.find(MethodHandles.lookup(), Observation.Change.class, "of");
    MethodHandle cutShort = raw ? handle("cutShortBits").bindTo(type) : handle("cutShort");

    // These take (old, audience, key, self), and the setter the value too.
    MethodHandle set = orCutShort(
        dropArguments(setter, 0, held, Subscription[].class, ObservedKey.class), cutShort);
    MethodHandle readNew = orCutShort(dropArguments(read, 0, held, Subscription[].class), cutShort);
    MethodHandle tell = foldArguments(
        permuteArguments(
            collectArguments(
                Handles.find(MethodHandles.lookup(), Announcement.class, "tellPlain"), 2, change),
            methodType(
                void.class, held, held, Subscription[].class, ObservedKey.class, DynObject.class),
            2,
            3,
            1,
            0),
        readNew);
    tell = dropArguments(tell, 4, setter.type().parameterType(1));
    Class<?> result = setter.type().returnType();
    MethodHandle after = result == void.class
        ? tell
        : foldArguments(
            dropArguments(MethodHandles.identity(result), 1, tell.type().parameterList()), 1, tell);
    return foldArguments(
        foldArguments(foldArguments(after, set), 0, dropArguments(read, 0, Subscription[].class)),
        Handles.find(MethodHandles.lookup(), ObservedKey.class, "audience"));
  }

  private static MethodHandle orCutShort(MethodHandle step, MethodHandle cutShort) {
    MethodType handler = cutShort.type().changeReturnType(step.type().returnType());
    return catchException(step, Error.class, cutShort.asType(handler));
  }

  private static MethodHandle handle(String method) {
    return Handles.find(MethodHandles.lookup(), method);
  }

  static @Nullable ObservedKey plainKey(String key, @Nullable String rival, DynObject object) {
    ObservedKey found = ObservedKeys.findUnless(object, key, rival);
    return found != null && found.isPlain() ? found : null;
  }

  static boolean isPresent(@Nullable ObservedKey key) {
    return key != null;
  }

  // These two are Java and not combinators, since a handle that cleans up could overflow the stack.
  static @Nullable Object read(MethodHandle getter, ObservedKey key, DynObject object)
      throws Throwable {
    key.reader = ObservedKey.currentReader();
    try {
      return (Object) getter.invokeExact((Object) object);
    } finally {
      key.reader = 0;
    }
  }

  static long readBits(MethodHandle getter, ObservedKey key, DynObject object) throws Throwable {
    key.reader = ObservedKey.currentReader();
    try {
      return (long) getter.invokeExact((Object) object);
    } finally {
      key.reader = 0;
    }
  }

  static void cutShort(
      Error cause, @Nullable Object oldValue, Subscription[] audience, ObservedKey key) {
    Announcement.cutPlainShort(key, audience, oldValue, cause);
    throw cause;
  }

  static void cutShortBits(
      Class<?> type, Error cause, long oldBits, Subscription[] audience, ObservedKey key) {
    cutShort(cause, RawSlots.decode(oldBits, type), audience, key);
  }

  static boolean wantsAnnouncement(String key, DynObject object) {
    ObservedKey observed = ObservedKeys.find(object, key);
    return observed != null && observed.wantsAnnouncement();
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
