package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.BoundedCache;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.IdentityCode;
import dev.msgsend.link.Bootstraps;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A runtime that behaves as Objective-C's does. A selector takes one argument per colon, class
 * names are unique, a send to nil gives nil or zero, and a class gets {@code initialize} before its
 * first message.
 *
 * <p>A send that finds no method tries, in order, {@code resolveInstanceMethod:} or
 * {@code resolveClassMethod:}, {@code forwardingTargetForSelector:},
 * {@code methodSignatureForSelector:} with {@code forwardInvocation:}, and
 * {@code doesNotRecognizeSelector:}. These hooks are ordinary methods that get a {@link Selector}
 * or an {@link Invocation}.
 */
public final class ObjcRuntime extends DynRuntime {
  final Hooks hooks = new Hooks(this);
  final Subscriptions subscriptions = new Subscriptions();
  final Originals originals;
  final BoundedCache<String, KeyPath> paths = new BoundedCache<>();
  final BoundedCache<String, Key> keys = new BoundedCache<>();
  final @Nullable String toStringSelector =
      options().javaSelectors().forToString().orElse(null);
  final Map<String, DynClass> classes = Collections.synchronizedMap(new LinkedHashMap<>());

  private final Map<String, Protocol> protocols =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final DynClass root;
  private volatile @Nullable Implementation forwarder;

  // Guarded by the lock of the classes.
  private @Nullable DynClass proxyRoot;
  private boolean registersUnlisted;

  private ObjcRuntime(ObjcPolicy policy, RuntimeOptions options) {
    super(policy, options);
    // No other class of this package has a static initializer for a stack overflow to break.
    Handles.initializeEarly(MethodHandles.lookup(), Bootstraps.class, Observation.Option.class);
    root = RootMethods.declareRoot(draftClass("Root", null)).register();
    originals = new Originals(root);
    policy.setBlockClass(registerUnlisted(draftClass("Block", root)));
    IdentityCode byIdentity = new IdentityCode(
        originals.instanceCode(ObjectMethods.IS_EQUAL),
        originals.instanceCode(ObjectMethods.HASH),
        originals.instanceCode(ObjectMethods.DESCRIPTION));
    service(IdentityCode.class, byIdentity);
  }

  /** A runtime with default options that holds only its root class. */
  public static ObjcRuntime create() {
    return create(RuntimeOptions.defaults());
  }

  /** A runtime that holds only its root class. */
  public static ObjcRuntime create(RuntimeOptions options) {
    return new ObjcRuntime(new ObjcPolicy(), options);
  }

  /** The root class, {@code Root}: Objective-C's {@code NSObject}. */
  public DynClass root() {
    return root;
  }

  /**
   * The root for classes whose instances want every message forwarded: Objective-C's
   * {@code NSProxy}. They inherit only {@code init} and the hooks of forwarding, so even
   * {@code class}, {@code description} and key-value coding reach those hooks.
   */
  public DynClass proxyRoot() {
    synchronized (classes) {
      if (proxyRoot == null) {
        proxyRoot = registerUnlisted(RootMethods.declareProxy(draftClass("Proxy", null)));
      }
      return proxyRoot;
    }
  }

  /** Registers one of the runtime's own classes, whose name stays free for programs. */
  private DynClass registerUnlisted(ClassDraft draft) {
    synchronized (classes) {
      registersUnlisted = true;
      try {
        return draft.register();
      } finally {
        registersUnlisted = false;
      }
    }
  }

  /** Makes a new class known by name; false if the name is taken. */
  boolean list(DynClass dynClass) {
    synchronized (classes) {
      return registersUnlisted || classes.putIfAbsent(dynClass.name(), dynClass) == null;
    }
  }

  /** The registered class with this name. */
  public Optional<DynClass> findClass(String name) {
    return Optional.ofNullable(classes.get(name));
  }

  /** The registered classes, in the order of registration. */
  public List<DynClass> classes() {
    return List.copyOf(classes.values());
  }

  /**
   * The method that instances of a class run for a selector, after giving the resolver its chance.
   * Pass the metaclass to find a class method.
   */
  public Optional<DynMethod> findMethod(DynClass dynClass, String selector) {
    Optional<DynMethod> method = Resolution.find(own(dynClass), selector(selector));
    return method.isPresent() ? method : JavaHost.findMethod(dynClass, selector);
  }

  /**
   * The code that a send would run, after initializing the class. For a missing method it is code
   * that forwards whichever selector is sent, so it can stand in for any method.
   */
  public Implementation implementationFor(DynClass dynClass, String selector) {
    Initialization.ensure(own(dynClass));
    return findMethod(dynClass, selector).map(DynMethod::implementation).orElseGet(this::forwarder);
  }

  Implementation forwarder() {
    synchronized (classes) {
      Implementation known = forwarder;
      if (known == null) {
        known = Forwarding.forwarder();
        forwarder = known;
      }
      return known;
    }
  }

  boolean isForwarder(Implementation code) {
    return code.equals(forwarder);
  }

  /** A class's version number, at first 0. The runtime only keeps it. */
  public int version(DynClass dynClass) {
    return info(dynClass).version;
  }

  /** Sets a class's {@link #version}. */
  public void setVersion(DynClass dynClass, int version) {
    info(dynClass).version = version;
  }

  /** Makes a protocol known by name; false if the name is taken. */
  public boolean registerProtocol(Protocol protocol) {
    return protocols.putIfAbsent(protocol.name(), protocol) == null;
  }

  /** The registered protocol with this name. */
  public Optional<Protocol> findProtocol(String name) {
    return Optional.ofNullable(protocols.get(name));
  }

  /** The registered protocols, in the order of registration. */
  public List<Protocol> protocols() {
    return List.copyOf(protocols.values());
  }

  /**
   * Declares that a class conforms to a protocol; false if it {@linkplain #adopts does} already. No
   * method is checked.
   */
  public boolean addProtocol(DynClass dynClass, Protocol protocol) {
    return info(dynClass).adopt(requireNonNull(protocol, "protocol"));
  }

  /** The protocols that a class itself has adopted. */
  public List<Protocol> protocolsOf(DynClass dynClass) {
    return info(dynClass).protocols();
  }

  /**
   * Whether a class itself adopted the protocol or an heir of it. The message
   * {@code conformsToProtocol:} looks at superclasses too.
   */
  public boolean adopts(DynClass dynClass, Protocol protocol) {
    return info(dynClass).adopts(protocol);
  }

  /** The required methods of a protocol and its parents that a class neither has nor resolves. */
  public List<Protocol.Description> missingMethods(DynClass dynClass, Protocol protocol) {
    return protocol.withAncestors().stream()
        .flatMap(each -> each.methods().stream())
        .filter(Protocol.Description::isRequired)
        .filter(method -> findMethod(
                method.isClassMethod() ? dynClass.metaclass() : dynClass, method.selector())
            .isEmpty())
        .distinct()
        .toList();
  }

  /**
   * Adds a property to a live class; false if the class or a superclass has one of that name. It
   * does replace a stored property of the class itself whose accessors a reload has taken away.
   */
  public boolean addProperty(DynClass dynClass, Property property) {
    ClassInfo info = info(dynClass);
    requireNonNull(property, "property");
    // One lock for the whole runtime, since the name must be new to the superclasses too.
    synchronized (protocols) {
      int reloads = dynClass.methods().reloadCount();
      boolean lost = info.isLost(property.name(), reloads);
      if (!lost && findProperty(dynClass, property.name()).isPresent()) {
        return false;
      }
      property.synthesizeIn(dynClass);
      info.put(property, reloads);
      return true;
    }
  }

  /** The property with this name, searching from the class upward. */
  public Optional<Property> findProperty(DynClass dynClass, String name) {
    for (ClassInfo info : ClassInfo.upward(own(dynClass))) {
      Property property = info.property(name);
      if (property != null) {
        return Optional.of(property);
      }
    }
    return Optional.empty();
  }

  /** The properties that a class itself has. */
  public List<Property> propertiesOf(DynClass dynClass) {
    return info(dynClass).properties();
  }

  /** An empty category. */
  public Category newCategory(String name) {
    return new Category(this, name);
  }

  /**
   * Tells {@code observer} of each change of a key or key path, on the changing thread and before
   * the setter returns, until the observation is closed. The isa of the object, and of those along
   * the path, becomes a hidden subclass, which the observed objects of a class share. When an
   * object along the path is replaced, the observation moves to the new one.
   */
  public Observation observe(
      DynObject object, String keyPath, Consumer<Observation.Change> observer) {
    return observe(object, keyPath, observer, new Observation.Option[0]);
  }

  /** Like {@link #observe(DynObject, String, Consumer)}, with further notices. */
  public Observation observe(
      DynObject object,
      String keyPath,
      Consumer<Observation.Change> observer,
      Observation.Option... options) {
    own(requireNonNull(object, "object").isa());
    return Observation.start(
        object,
        requireNonNull(keyPath, "key"),
        requireNonNull(observer, "observer"),
        List.of(options));
  }

  ClassInfo info(DynClass dynClass) {
    ClassInfo info = ClassInfo.of(own(dynClass));
    if (info == null) {
      throw new IllegalArgumentException(dynClass + " is a hidden class");
    }
    if (info.disposed) {
      throw new IllegalStateException(dynClass + " has been disposed of");
    }
    return info;
  }

  private DynClass own(DynClass dynClass) {
    if (requireNonNull(dynClass, "class").runtime() != this) {
      throw new IllegalArgumentException(dynClass + " belongs to another runtime");
    }
    return dynClass;
  }
}
