package dev.msgsend.bridge;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.StandIn;
import dev.msgsend.host.JavaConverter;
import dev.msgsend.objc.Protocol;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Optional;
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
  final Peers peers = new Peers();
  final ClassDump dump;

  private final TypeCache<ViewClass> views;
  private final TypeCache<ViewClass> closureViews;
  private final TypeCache<PeerClass> peerClasses;
  private final TypeCache<Protocol> protocols;

  private JavaBridge(DynRuntime runtime) {
    ClassLoader loader = runtime.options().classLoader();
    this.runtime = runtime;
    this.dump = new ClassDump(runtime.options());
    this.views = new TypeCache<>(loader, type -> new ViewClass(this, type, null));
    this.closureViews = new TypeCache<>(
        loader,
        type -> new ViewClass(this, type, JavaTypes.functionalMethod(type).orElseThrow()));
    this.peerClasses = new TypeCache<>(loader, type -> new PeerClass(this, type));
    this.protocols = new TypeCache<>(loader, type -> Protocols.describe(this, type));
  }

  /** The one bridge of a runtime. */
  public static JavaBridge of(DynRuntime runtime) {
    return runtime.service(JavaBridge.class, JavaBridge::new);
  }

  /**
   * The object as a Java interface. Each call is a send, so no method need exist yet. A closure
   * seen as a functional interface is called instead, and must accept that many arguments.
   *
   * <p>Unless the object has {@code equals:}, {@code hashCode} or {@code toString}, its views are
   * equal to each other, and hash and print as it does. An interface that is not public must be in
   * a package that is open to this module.
   */
  public <T> T view(DynObject object, Class<T> type) {
    checkOwns(object);
    JavaTypes.checkInterface(type);
    if (!(object instanceof Closure closure) || JavaTypes.functionalMethod(type).isEmpty()) {
      return type.cast(views.get(type).instantiate(object));
    }
    if (!canConvert(closure, type)) {
      Method method = JavaTypes.functionalMethod(type).orElseThrow();
      throw new IllegalArgumentException("a closure of type " + closure.signature()
          + " cannot be a " + type.getName() + ": " + method.getName() + " has "
          + method.getParameterCount() + " parameter(s)");
    }
    return type.cast(closureViews.get(type).instantiate(closure));
  }

  /**
   * The one protocol that describes an interface. Abstract methods are required, default ones
   * optional, and superinterfaces are its parents.
   */
  public Protocol protocol(Class<?> type) {
    JavaTypes.checkInterface(type);
    return protocols.get(type);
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
    peers.extend(dynClass, peerClasses.get(javaClass));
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
    return constructor.getDeclaringClass().cast(peers.newPeer(object, constructor, arguments));
  }

  /**
   * Whether the object can be a {@code type}: a closure any functional interface that suits its
   * parameters, and another object any interface or its peer's class.
   */
  @Override
  public boolean canConvert(Request request) {
    return canConvert(request.object(), request.type());
  }

  boolean canConvert(DynObject object, Class<?> type) {
    if (object instanceof Closure closure) {
      Optional<Method> method = JavaTypes.functionalMethod(type);
      return method.isPresent() && closure.signature().accepts(method.get().getParameterCount());
    }
    return JavaTypes.isImplementable(type) || peers.hasPeerOf(object, type);
  }

  /**
   * The object's peer if that has the wanted type; else a view if one is needed; else the object.
   */
  @Override
  public Object toJava(Request request) {
    return toJava(request.object(), request.type());
  }

  private Object toJava(DynObject object, Class<?> type) {
    if (peers.hasPeerOf(object, type)) {
      return peers.peer(object, type);
    }
    return type.isInstance(object) || !JavaTypes.isImplementable(type)
        ? object
        : view(object, type);
  }

  /** A value for a Java result or parameter of the reference type {@code type}. */
  @Nullable
  Object convert(String what, @Nullable Object value, Class<?> type) {
    Object converted = value instanceof DynObject object ? toJava(object, type) : value;
    if (converted == null || type.isInstance(converted)) {
      return converted;
    }
    Object found = StandIn.unwrap(converted) instanceof DynObject object
        ? object.dynClass()
        : converted.getClass().getSimpleName();
    throw new ClassCastException(what + " must be " + type.getSimpleName() + ", not " + found);
  }

  private void checkOwns(DynObject object) {
    if (requireNonNull(object, "object").isa().runtime() != runtime) {
      throw new IllegalArgumentException(object + " belongs to another runtime");
    }
  }
}
