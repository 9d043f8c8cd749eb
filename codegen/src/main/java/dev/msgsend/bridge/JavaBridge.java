package dev.msgsend.bridge;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.host.JavaConverter;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.marshal.Marshal;
import dev.msgsend.objc.Protocol;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Makes the Java forms of one runtime's objects. Threads may share it.
 *
 * <pre>{@code
 * JavaBridge bridge = JavaBridge.of(runtime);
 * Runnable task = bridge.view(object, Runnable.class);
 * }</pre>
 *
 * <p>A Java method sends its own name, with a colon for each parameter if the language counts them:
 * {@code compare(a, b)} sends {@code compare::}. {@link Sends} gives another selector. A method
 * that has code in Java is sent only while the object has a method for the selector. Overloads
 * share a selector, but a method such as {@code write(int):} takes one of them for itself. Whatever
 * a send throws reaches the Java caller as it is.
 *
 * <p>Give the bridge to {@link dev.msgsend.host.JavaHost#enable(DynRuntime,
 * java.util.function.Predicate, JavaConverter) JavaHost.enable} to have the arguments of sends to
 * Java converted too.
 */
public final class JavaBridge implements JavaConverter {
  final DynRuntime runtime;
  final ObjectLocks locks = new ObjectLocks();
  final Peers peers;
  final JavaCall.Current javaCall = new JavaCall.Current();
  final BridgeConverter converter;
  final Marshal marshal;
  final StandardMethods standard;

  private final Views views;
  private final TypeCache<PeerClass> peerClasses;
  private final TypeCache<Protocol> protocols;

  private JavaBridge(DynRuntime runtime) {
    ClassLoader loader = runtime.options().classLoader();
    this.runtime = runtime;
    this.peers = new Peers(locks, loader);
    this.converter = new BridgeConverter(this, loader);
    this.marshal = new Marshal(runtime.options(), converter);
    this.standard = new StandardMethods(runtime, peers);
    this.views = new Views(this, loader);
    this.peerClasses = new TypeCache<>(loader);
    this.protocols = new TypeCache<>(loader);
  }

  /** The one bridge of a runtime. */
  public static JavaBridge of(DynRuntime runtime) {
    return runtime.service(JavaBridge.class, JavaBridge::new);
  }

  /**
   * The object's one view as a Java interface. Each call is a send, so no method need exist yet. A
   * closure seen as a functional interface is called instead, and must accept that many arguments.
   *
   * <p>Unless the object has {@code equals:}, {@code hashCode} or {@code toString}, its views
   * compare, hash and print as it does. An interface that is not public must be in a package that
   * is open to this module.
   */
  public <T> T view(DynObject object, Class<T> type) {
    checkOwns(object);
    JavaTypes.checkInterface(type);
    return type.cast(views.of(object, type));
  }

  /**
   * The one protocol that describes an interface. Abstract methods are required, default ones
   * optional, and superinterfaces are its parents.
   */
  public Protocol protocol(Class<?> type) {
    JavaTypes.checkInterface(type);
    Protocol known = protocols.get(type);
    return known != null ? known : protocols.keep(type, Protocols.describe(this, type));
  }

  /**
   * Makes a class, with its subclasses, stand as a subclass of a Java class. Each instance can then
   * have a {@link #peer}. The class includes a mixin with the Java class's public and protected
   * methods, except those it already inherits, so sends and super sends reach them. Where a runtime
   * has an access predicate, such sends obey it.
   */
  public void extend(DynClass dynClass, Class<?> javaClass) {
    checkOwns(dynClass);
    JavaTypes.checkExtensible(javaClass);
    PeerClass known = peerClasses.get(javaClass);
    peers.extend(
        dynClass,
        known != null ? known : peerClasses.keep(javaClass, new PeerClass(this, javaClass)));
  }

  /**
   * The object's one peer, as {@code type}. If it has none yet, the Java constructor without
   * parameters makes it.
   */
  public <T> T peer(DynObject object, Class<T> type) {
    checkOwns(object);
    return type.cast(peers.peer(object, type));
  }

  /**
   * Makes the object's peer with a public or protected constructor of the Java class.
   *
   * @throws IllegalStateException if the object has its peer already
   */
  public <T> T newPeer(
      DynObject object, Constructor<T> constructor, @Nullable Object... arguments) {
    checkOwns(object);
    Class<T> type = constructor.getDeclaringClass();
    return type.cast(
        peers.newPeer(object, type, made -> made.construct(object, constructor, arguments)));
  }

  /**
   * Makes the object's peer, as {@code type}, with the public or protected constructor that these
   * arguments mean. Like a send of {@code new}, it obeys the runtime's access predicate.
   *
   * @throws IllegalStateException if the object has its peer already
   */
  public <T> T newPeer(DynObject object, Class<T> type, @Nullable Object... arguments) {
    checkOwns(object);
    return type.cast(peers.newPeer(object, type, made -> made.construct(object, arguments)));
  }

  /**
   * Whether the object can be a {@code type}: a closure any functional interface that suits its
   * parameters, and another object any interface or its peer's class.
   */
  @Override
  public boolean canConvert(DynObject object, Class<?> type) {
    return converter.canConvert(object, type);
  }

  /** Whether the object's peer is a {@code type}, or its methods would serve a view. */
  @Override
  public boolean implementsAll(DynObject object, Class<?> type) {
    return converter.implementsAll(object, type);
  }

  /**
   * The object's peer if that has the wanted type; else a view if one is needed; else the object.
   */
  @Override
  public Object toJava(DynObject object, Class<?> type) {
    return converter.toJava(object, type);
  }

  private void checkOwns(DynObject object) {
    if (requireNonNull(object, "object").isa().runtime() != runtime) {
      throw new IllegalArgumentException(object + " belongs to another runtime");
    }
  }
}
