package dev.msgsend.objc;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.Ivar;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.internal.Accessors;
import dev.msgsend.link.Sender;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The names that one key stands for, each list in the order of search, and the messages that read
 * and write it. It holds no result of a search, so it cannot go stale.
 */
final class Key {
  /** Reads through the method cache that take about as long as making a call site. */
  private static final int READS_BEFORE_SITE = 5_000;

  final String name;
  final List<Selector> getters;
  final List<Selector> setters;
  final List<String> ivars;

  private final ObjcRuntime runtime;

  // Racy caches of interned messages.
  private @Nullable Message reader;
  private @Nullable Message writer;

  // As racy, and a lost count is harmless.
  private @Nullable Sender hotReader;
  private int reads;

  private Key(ObjcRuntime runtime, String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a key cannot be empty");
    }
    String stem = Accessors.capitalize(name);
    this.runtime = runtime;
    this.name = name;
    this.getters = List.of(
        runtime.selector("get" + stem),
        runtime.selector(name),
        runtime.selector("is" + stem),
        runtime.selector("_" + name));
    this.setters =
        List.of(runtime.selector("set" + stem + ":"), runtime.selector("_set" + stem + ":"));
    this.ivars = List.of("_" + name, "_is" + stem, name, "is" + stem);
  }

  static Key of(ObjcRuntime runtime, String name) {
    Key key = runtime.keys.get(name);
    return key != null ? key : runtime.keys.keep(name, new Key(runtime, name));
  }

  /** An argument that names a key or a key path. */
  static String present(@Nullable String key) {
    if (key == null) {
      throw new ClassCastException("a key must be a string, not nil");
    }
    return key;
  }

  /** The message that reads this key of an object which is neither a map nor a collection. */
  Message reader() {
    Message known = reader;
    if (known == null) {
      known = new KeyReading(name).message(runtime, 0);
      reader = known;
    }
    return known;
  }

  @Nullable
  Object read(@Nullable Object object) {
    Sender known = hotReader;
    if (known != null) {
      return known.send(object);
    } else if (++reads > READS_BEFORE_SITE) {
      hotReader = Sender.of(reader());
    }
    return reader().send(object);
  }

  /** The message that writes it, with the value as its argument. */
  Message writer() {
    Message known = writer;
    if (known == null) {
      known = new KeyWriting(name).message(runtime, 1);
      writer = known;
    }
    return known;
  }

  /** The first of these accessors that the receiver has or resolves; the answer depends on that. */
  @Nullable
  DynMethod accessor(LinkRequest request, List<Selector> selectors, int argumentCount) {
    // A failure of the root's resolver would be remembered against one that is added later.
    boolean resolves = request.dynClass().isMetaclass()
        || !runtime.originals.serveClassOf(request, runtime.hooks.resolveInstanceMethod.selector());
    for (Selector selector : selectors) {
      Optional<DynMethod> method =
          resolves ? Resolution.find(request, selector) : request.find(selector);
      if (method.isPresent() && method.get().signature().accepts(argumentCount)) {
        return method.get();
      }
    }
    return null;
  }

  /** The ivar for this key. An answer that uses it must depend on a search of all the ancestors. */
  @Nullable
  Ivar ivarIn(DynClass isa) {
    for (String ivarName : ivars) {
      Optional<Ivar> ivar = isa.findIvar(ivarName);
      if (ivar.isPresent()) {
        return ivar.get();
      }
    }
    return null;
  }
}
