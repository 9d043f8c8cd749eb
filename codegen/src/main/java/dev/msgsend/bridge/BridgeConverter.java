package dev.msgsend.bridge;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.host.JavaConverter;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.marshal.Names;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether Java gets a dynamic object as its peer, as a view, or as it is. */
final class BridgeConverter implements JavaConverter {
  /** An abstract method of an interface, which a method for any of the selectors implements. */
  private record Requirement(List<Selector> selectors, int count) {
    boolean isMetBy(DynObject object) {
      return selectors.stream().anyMatch(each -> Names.hasMethod(each, count, object));
    }
  }

  private final JavaBridge bridge;
  private final TypeCache<List<Requirement>> requirements;

  BridgeConverter(JavaBridge bridge, ClassLoader loader) {
    this.bridge = bridge;
    this.requirements = new TypeCache<>(loader);
  }

  @Override
  public boolean canConvert(DynObject object, Class<?> type) {
    if (object instanceof Closure closure) {
      Member method = type.isInterface() ? Members.of(type).functionalMethod() : null;
      return method != null && closure.signature().accepts(method.type().parameterCount());
    }
    return bridge.peers.hasPeerOf(object, type) || JavaTypes.isImplementable(type);
  }

  @Override
  public boolean implementsAll(DynObject object, Class<?> type) {
    return bridge.peers.hasPeerOf(object, type)
        || requirementsOf(type).stream().allMatch(each -> each.isMetBy(object));
  }

  private List<Requirement> requirementsOf(Class<?> type) {
    List<Requirement> known = requirements.get(type);
    if (known != null) {
      return known;
    }
    Selectors selectors = new Selectors(bridge.runtime, type);
    return requirements.keep(
        type,
        Members.of(type).abstractMethods().stream()
            .map(method -> new Requirement(selectors.of(method), method.type().parameterCount()))
            .toList());
  }

  @Override
  public Object toJava(DynObject object, Class<?> type) {
    if (bridge.peers.hasPeerOf(object, type)) {
      return bridge.peers.peer(object, type);
    } else if (type == Object.class && bridge.standard.isComparable(object)) {
      return bridge.view(object, Comparable.class);
    }
    return type.isInstance(object) || !JavaTypes.isImplementable(type)
        ? object
        : bridge.view(object, type);
  }

  /** A handle of type {@code (Object)Object} that fits a send's result to a reference type. */
  MethodHandle forResult(String send, Class<?> type) {
    return MethodHandles.insertArguments(
        Handles.find(MethodHandles.lookup(), "fitResult"), 0, this, send, type);
  }

  @Nullable
  Object fitResult(String send, Class<?> type, @Nullable Object value) {
    Object converted = value instanceof DynObject object ? toJava(object, type) : value;
    if (converted == null || type.isInstance(converted)) {
      return converted;
    }
    Object found = StandIn.unwrap(converted) instanceof DynObject object
        ? object.dynClass()
        : converted.getClass().getSimpleName();
    throw new ClassCastException(
        "the result of " + send + " must be " + type.getSimpleName() + ", not " + found);
  }
}
