package dev.msgsend.objc;

import static dev.msgsend.objc.JavaObjects.allowing;
import static dev.msgsend.objc.RootMethods.runtime;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.List;
import java.util.Map;
import jdk.dynalink.beans.StaticClass;
import org.jspecify.annotations.Nullable;

/** The keys of a plain Java object: a map's entries, and any other object's allowed members. */
final class JavaKeys {
  private JavaKeys() {}

  /** Reads a key of one Java class. The access rules need a receiver, so it links on first use. */
  private static final class ReaderSite extends MutableCallSite {
    private final ObjcRuntime runtime;
    private final String key;

    ReaderSite(ObjcRuntime runtime, String key) {
      super(MethodType.genericMethodType(1));
      this.runtime = runtime;
      this.key = key;
      setTarget(
          Handles.find(MethodHandles.lookup(), JavaKeys.class, "readMember").bindTo(this));
    }
  }

  static @Nullable Object entry(ObjcRuntime runtime, Map<?, ?> map, String key) {
    boolean counts = key.equals(CollectionOperators.COUNT);
    return allowedEntry(runtime, counts ? map : allowing(runtime, map, "get"), key);
  }

  /** The same for a map whose {@code get} is known to be allowed. */
  static @Nullable Object allowedEntry(ObjcRuntime runtime, Map<?, ?> map, String key) {
    return key.equals(CollectionOperators.COUNT)
        ? (Object) allowing(runtime, map, "size").size()
        : StandIn.unwrap(map.get(key));
  }

  /** Reads a key for which the request's receivers have no dynamic getter. */
  static MethodHandle reader(LinkRequest request, String key) {
    return key.equals("self")
        ? MethodHandles.identity(Object.class)
        : new ReaderSite((ObjcRuntime) request.selector().runtime(), key).dynamicInvoker();
  }

  static @Nullable Object readMember(ReaderSite site, Object self) {
    ObjcRuntime runtime = site.runtime;
    for (Selector getter : Key.of(runtime, site.key).getters) {
      Signature member = JavaObjects.member(self, getter);
      if (member != null && member.accepts(0)) {
        // The static sides of all classes are objects of one class.
        if (!(self instanceof StaticClass)) {
          site.setTarget(Sender.of(getter, 0).handle());
        }
        return getter.send(self);
      }
    }
    Selector named = runtime.selector(site.key);
    Implementation lent = JavaReceivers.lent(runtime.classOf(self), named);
    return lent != null && lent.signature().accepts(0)
        ? named.send(self)
        : runtime.send(self, KeyValueCoding.GET_UNDEFINED, site.key);
  }

  /** Writes a key for which the object has no dynamic setter. */
  static @Nullable Object setMember(
      ObjcRuntime runtime, Object self, String key, @Nullable Object value) {
    for (Selector setter : setters(runtime, self, Key.of(runtime, key))) {
      Signature member = JavaObjects.member(self, setter);
      if (member != null && member.accepts(1)) {
        return KeyWriting.sendSetter(self, key, setter, member.parameterTypes().get(0), value);
      }
    }
    return runtime.send(self, KeyValueCoding.SET_UNDEFINED, value, key);
  }

  /**
   * The key's own name reaches a field, but also any method of that name. So it counts only if the
   * key can be read, which tells {@code position(int)} from {@code append(String)}.
   */
  private static List<Selector> setters(ObjcRuntime runtime, Object self, Key key) {
    Selector named = key.setters.get(0);
    return JavaObjects.member(self, runtime.selector(key.name)) == null
        ? List.of(named)
        : List.of(named, runtime.selector(key.name + ":"));
  }

  @SuppressWarnings("unchecked") // As for a send of put:, only the map can check its types.
  static @Nullable Object setEntry(
      ObjcRuntime runtime, Map<?, ?> map, String key, @Nullable Object value) {
    if (value == null) {
      return JavaObjects.writing(runtime, map, "remove").remove(key);
    }
    // Only a send to Java knows what form Java gets a dynamic object in, such as its peer.
    Selector put = runtime.selector("put(Object,Object)::");
    return value instanceof DynObject && JavaObjects.member(map, put) != null
        ? put.send(map, key, value)
        : JavaObjects.writing(runtime, (Map<String, Object>) map, "put").put(key, value);
  }
}
