package dev.msgsend.objc;

import dev.msgsend.Call;
import dev.msgsend.ClassDraft;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a key of an object: through an accessor if there is one, else an ivar, else an
 * overridable hook.
 */
final class KeyValueCoding {
  static final String GET = "valueForKey:";

  private KeyValueCoding() {}

  static void declare(ClassDraft root) {
    Signature setter = Signature.of(void.class, Object.class, String.class);
    root.method(
            GET, Implementation.of(Signature.of(Object.class, String.class), KeyValueCoding::get))
        .method("setValue:forKey:", Implementation.of(setter, KeyValueCoding::set))
        .method(
            "valueForUndefinedKey:",
            Implementation.of(Signature.of(Object.class, String.class), call -> undefined(call, 0)))
        .method("setValue:forUndefinedKey:", Implementation.of(setter, call -> undefined(call, 1)))
        .classMethod(
            "accessInstanceVariablesDirectly",
            Implementation.of(Signature.of(boolean.class), call -> true));
  }

  /** The key as it stands inside a selector, such as {@code Color} in {@code setColor:}. */
  static String capitalize(String key) {
    if (key.isEmpty()) {
      throw new IllegalArgumentException("a key cannot be empty");
    }
    int first = key.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + key.substring(Character.charCount(first));
  }

  static List<String> getters(String key) {
    String stem = capitalize(key);
    return List.of("get" + stem, key, "is" + stem, "_" + key);
  }

  private static @Nullable Object get(Call call) {
    String key = call.argument(0, String.class);
    Optional<Selector> getter = accessor(call, getters(key), 0);
    if (getter.isPresent()) {
      return getter.get().send(call.self());
    }
    Optional<Ivar> ivar = ivar(call, key);
    return ivar.isPresent()
        ? ivar.get().get(call.self(DynObject.class))
        : call.sendSelf("valueForUndefinedKey:", key);
  }

  private static @Nullable Object set(Call call) {
    Object value = call.argument(0);
    String key = call.argument(1, String.class);
    String stem = capitalize(key);
    Optional<Selector> setter = accessor(call, List.of("set" + stem + ":", "_set" + stem + ":"), 1);
    if (setter.isPresent()) {
      return setter.get().send(call.self(), value);
    }
    Optional<Ivar> ivar = ivar(call, key);
    if (ivar.isEmpty()) {
      return call.sendSelf("setValue:forUndefinedKey:", value, key);
    }
    DynObject self = call.self(DynObject.class);
    return Observing.change(self, Observing.isAutomatic(key, self) ? key : null, () -> {
      ivar.get().set(self, value);
      return null;
    });
  }

  private static Optional<Selector> accessor(Call call, List<String> names, int argumentCount) {
    for (String name : names) {
      Selector selector = RootMethods.runtime(call).selector(name);
      if (Resolution.find(RootMethods.isaOf(call), selector)
          .filter(method -> method.signature().accepts(argumentCount))
          .isPresent()) {
        return Optional.of(selector);
      }
    }
    return Optional.empty();
  }

  private static Optional<Ivar> ivar(Call call, String key) {
    if (!(call.self() instanceof DynObject self)
        || !Boolean.TRUE.equals(self.dynClass().send("accessInstanceVariablesDirectly"))) {
      return Optional.empty();
    }
    String stem = capitalize(key);
    return Stream.of("_" + key, "_is" + stem, key, "is" + stem)
        .flatMap(name -> self.isa().findIvar(name).stream())
        .findFirst();
  }

  private static Object undefined(Call call, int keyIndex) {
    throw new UndefinedKeyException(
        call.self(),
        RootMethods.runtime(call).classOf(call.self()),
        call.argument(keyIndex, String.class));
  }
}
