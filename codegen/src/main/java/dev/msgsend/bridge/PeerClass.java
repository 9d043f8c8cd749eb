package dev.msgsend.bridge;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.BoxedHandle;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.Marshal;
import dev.msgsend.marshal.Overloading;
import dev.msgsend.marshal.StandIns;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The subclass of one Java class whose instances are the peers of one runtime's objects, and the
 * way into the Java class's own constructors and methods.
 */
final class PeerClass {
  /** One way to construct: with so many arguments, and under the access rules if it is checked. */
  private record Use(List<Member> constructors, int count, boolean checked) {}

  final Class<?> type;
  final Class<?> jvmClass;
  final InheritedMethods inherited;

  private final JavaBridge bridge;
  private final Lookup lookup;
  private final List<Member> constructors;
  private final @Nullable Member plainConstructor;
  private final VarHandle objectField;
  private final VarHandle selfField;
  private final Map<Use, BoxedHandle> uses = new ConcurrentHashMap<>();

  PeerClass(JavaBridge bridge, Class<?> type) {
    this.bridge = bridge;
    this.type = type;
    this.constructors = JavaTypes.constructors(type);
    this.plainConstructor =
        bridge.marshal.match(constructors, genericMethodType(1), new Object[1]).member();
    this.inherited = new InheritedMethods(bridge, this);
    this.lookup = new PeerWriter(bridge, this).define();
    this.jvmClass = lookup.lookupClass();
    try {
      this.objectField = lookup.findVarHandle(jvmClass, StandInWriter.FIELD, DynObject.class);
      this.selfField = lookup.findVarHandle(jvmClass, StandInWriter.SELF, Object.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a peer of " + type.getName(), e);
    }
  }

  /** By the constructor that takes no arguments. */
  StandIn construct(DynObject object) {
    if (plainConstructor == null) {
      throw new IllegalStateException("this " + object.dynClass() + " has no peer yet, and "
          + type.getName() + " has no constructor without parameters; call newPeer first");
    }
    return construct(new Use(List.of(plainConstructor), 0, false), object, new Object[0]);
  }

  /** By the constructor that the arguments mean. */
  StandIn construct(DynObject object, @Nullable Object[] arguments) {
    return construct(new Use(constructors, arguments.length, true), object, arguments);
  }

  StandIn construct(DynObject object, Constructor<?> constructor, @Nullable Object[] arguments) {
    List<Member> named = constructors.stream()
        .filter(each -> each.type().equals(methodType(void.class, constructor.getParameterTypes())))
        .toList();
    if (named.isEmpty() || constructor.getDeclaringClass() != type) {
      throw new IllegalArgumentException(
          constructor + " is not a public or protected constructor of " + type.getName());
    }
    return construct(new Use(named, arguments.length, false), object, arguments);
  }

  private StandIn construct(Use use, DynObject object, @Nullable Object[] arguments) {
    String what = "new " + type.getSimpleName();
    String refusal = use.checked ? refusal(what, use.constructors.get(0)) : null;
    if (refusal != null) {
      throw new SecurityException(refusal);
    }
    try {
      return (StandIn) requireNonNull(uses.computeIfAbsent(use, unused -> link(use, what))
          .call(MethodCode.inputs(object, false, null, arguments)));
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  private BoxedHandle link(Use use, String what) {
    MethodType call = genericMethodType(use.count + 1);
    Marshal marshal = bridge.marshal;
    return new BoxedHandle(new Overloading(marshal, what, use.constructors, call)
        .link(null, choice -> {
          MethodType inherits = requireNonNull(choice.member()).type();
          try {
            MethodHandle constructor =
                lookup.findConstructor(jvmClass, inherits.insertParameterTypes(0, DynObject.class));
            return marshal.fit(constructor, choice.collects(), call, what);
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(what, e);
          }
        }));
  }

  boolean accepts(Member method, @Nullable Object[] arguments) {
    @Nullable Object[] values = MethodCode.inputs(null, false, null, arguments);
    return bridge
            .marshal
            .match(List.of(method), genericMethodType(values.length), values)
            .member()
        != null;
  }

  /** Why the access rules refuse a send that reaches the member, if they do. */
  @Nullable
  String refusal(String send, Member member) {
    Class<?> declarer = member.declaration().declarer();
    for (Class<?> owner : Types.isPublic(declarer) ? List.of(type, declarer) : List.of(type)) {
      if (JavaHost.forbids(bridge.runtime, owner, member.name())) {
        return send + ": access to " + owner.getName() + "." + member.name() + " is refused";
      }
    }
    return null;
  }

  /**
   * Runs the Java class's own method on an object's peer. It takes the object and the arguments.
   */
  MethodHandle ownCode(Member method) {
    MethodHandle identity = Corrections.identity(method);
    if (identity != null) {
      return identity;
    }
    MethodHandle special;
    try {
      special = lookup
          .findSpecial(jvmClass.getSuperclass(), method.name(), method.type(), jvmClass)
          .asFixedArity();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot call " + type.getName() + "." + method, e);
    }
    return MethodHandles.filterArguments(
        Corrections.applied(type, method, special),
        0,
        peerOf().asType(methodType(special.type().parameterType(0), DynObject.class)));
  }

  /** A {@code (DynObject)Object} that gives the peer, and makes it if need be. */
  MethodHandle peerOf() {
    return insertArguments(
        Handles.find(MethodHandles.lookup(), "peer"), 0, bridge.peers, type, jvmClass);
  }

  static Object peer(Peers peers, Class<?> type, Class<?> jvmClass, DynObject object) {
    Object known = StandIns.find(jvmClass, object);
    return known != null ? known : peers.peer(object, type);
  }

  /**
   * Runs before a peer uses its object, if the peer's field {@code self} is not the peer. Then its
   * constructor is still running, or it is a clone, whose fields are those of the original.
   */
  void settle(StandIn peer, DynObject object) {
    if (bridge.peers.isClone(peer, object)) {
      objectField.compareAndSet(peer, object, bridge.peers.copyFor(peer, object));
      selfField.setRelease(peer, peer);
    }
  }
}
