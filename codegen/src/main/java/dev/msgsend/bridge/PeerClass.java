package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.StandIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The subclass of one Java class whose instances are the peers of one runtime's objects. */
final class PeerClass {
  private static final MethodHandle ANNOUNCE = Handles.find(Peers.class, "announce");
  private static final MethodHandle PEER = Handles.find(Peers.class, "peer");
  private static final MethodHandle CLONE = Handles.find(PeerClass.class, "cloneOf");
  private static final MethodHandle ADOPT = Handles.find(PeerClass.class, "adopt");
  private static final MethodHandle CONVERT = Handles.find(JavaBridge.class, "convert");

  final Class<?> type;
  final InheritedMethods inherited;

  private final JavaBridge bridge;
  private final Lookup lookup;
  private final List<Constructor<?>> constructors;

  /** By constructor or method. Most are never used, so each is made on demand. */
  private final Map<Object, Implementation> members = new ConcurrentHashMap<>();

  PeerClass(JavaBridge bridge, Class<?> type) {
    this.bridge = bridge;
    this.type = type;
    this.constructors = JavaTypes.constructors(type);
    StandInWriter writer = new StandInWriter(bridge, type, this);
    this.inherited = new InheritedMethods(bridge, this);
    JavaTypes.methods(type).stream()
        .filter(PeerClass::isShared)
        .forEach(method -> inherited.add(method, writer.selectors(method)));
    this.lookup = writer.define("Peer", PeerClass::isShared, this::write);
  }

  /** Leaves out what {@code Object} has for locks, cloning and finalization. */
  private static boolean isShared(Method method) {
    return JavaTypes.isInherited(method.getModifiers())
        && (method.getDeclaringClass() != Object.class || JavaTypes.isOfObject(method))
        && !(method.getName().equals("finalize") && method.getParameterCount() == 0);
  }

  private void write(MethodWriter writer) {
    Method method = writer.overridden();
    writer.run(ANNOUNCE.bindTo(bridge.peers));
    if (JavaTypes.isAbstract(method)) {
      writer.sendAlways(selector -> inherited.overrideTest(selector, method));
    } else {
      writer.sendIf(selector -> inherited.overrideTest(selector, method));
      if (isClone(method)) {
        writer.answerWith(MethodHandles.insertArguments(CLONE, 0, this, method)
            .asType(methodType(method.getReturnType(), StandIn.class)));
      } else {
        writer.answerWithSuper();
      }
    }
  }

  private static boolean isClone(Method method) {
    return method.getName().equals("clone")
        && method.getParameterCount() == 0
        && !method.getReturnType().isPrimitive();
  }

  @Nullable
  Object cloneOf(Method clone, StandIn peer) {
    return superMethod(clone).invoke(bridge.runtime.selector("clone"), peer.standsFor());
  }

  /** Java's clone of a peer still stands for the original's object, so it gets one of its own. */
  @Nullable
  Object adopt(@Nullable Object cloned) throws ReflectiveOperationException {
    if (cloned instanceof StandIn peer
        && peer.getClass() == lookup.lookupClass()
        && !bridge.peers.isPeer(peer)) {
      lookup
          .findVarHandle(lookup.lookupClass(), StandInWriter.FIELD, DynObject.class)
          .setVolatile(peer, bridge.peers.copyFor(peer));
    }
    return cloned;
  }

  StandIn construct(DynObject object) {
    Constructor<?> plain = constructors.stream()
        .filter(constructor -> constructor.getParameterCount() == 0)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(object + " has no peer yet, and "
            + type.getName() + " has no constructor without parameters; call newPeer first"));
    return construct(object, plain, new Object[0]);
  }

  StandIn construct(DynObject object, Constructor<?> constructor, @Nullable Object[] arguments) {
    if (!constructors.contains(constructor)) {
      throw new IllegalArgumentException(
          constructor + " is not a public or protected constructor of " + type.getName());
    }
    MethodType signature = methodType(void.class, DynObject.class, constructor.getParameterTypes());
    String name = "new " + type.getSimpleName();
    Implementation code =
        member(constructor, name, () -> lookup.findConstructor(lookup.lookupClass(), signature));
    return (StandIn) requireNonNull(code.invoke(bridge.runtime.selector(name), object, arguments));
  }

  /** Code that runs the Java class's own method on the receiver's peer. */
  Implementation superMethod(Method method) {
    MethodType signature = methodType(method.getReturnType(), method.getParameterTypes());
    return member(method, method.getName(), () -> {
      MethodHandle special = lookup
          .findSpecial(type, method.getName(), signature, lookup.lookupClass())
          .asFixedArity();
      if (isClone(method)) {
        special = MethodHandles.filterReturnValue(
            special, ADOPT.bindTo(this).asType(methodType(Object.class, method.getReturnType())));
      }
      MethodHandle peer = MethodHandles.insertArguments(PEER.bindTo(bridge.peers), 1, type);
      return MethodHandles.filterArguments(
          special, 0, peer.asType(methodType(special.type().parameterType(0), DynObject.class)));
    });
  }

  private interface Finder {
    MethodHandle find() throws ReflectiveOperationException;
  }

  private Implementation member(Object key, String name, Finder finder) {
    return members.computeIfAbsent(key, unused -> {
      try {
        return Implementation.of(convertingArguments(finder.find().asFixedArity(), name));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("cannot call " + key, e);
      }
    });
  }

  private MethodHandle convertingArguments(MethodHandle handle, String name) {
    MethodHandle converting = handle;
    for (int i = 1; i < handle.type().parameterCount(); i++) {
      Class<?> parameter = handle.type().parameterType(i);
      if (!Modifier.isFinal(parameter.getModifiers())) {
        MethodHandle convert = MethodHandles.insertArguments(
            CONVERT, 0, bridge, "argument " + (i - 1) + " of " + name);
        converting = MethodHandles.filterArguments(
            converting,
            i,
            MethodHandles.insertArguments(convert, 1, parameter)
                .asType(methodType(parameter, Object.class)));
      }
    }
    return converting;
  }
}
