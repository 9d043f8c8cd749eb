package dev.msgsend.bridge;

import dev.msgsend.Signature;
import dev.msgsend.objc.Protocol;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Describes a Java interface as a protocol, by the selectors that its views send. */
final class Protocols {
  private Protocols() {}

  static Protocol describe(JavaBridge bridge, Class<?> type) {
    List<Protocol> parents = Arrays.stream(type.getInterfaces())
        .filter(JavaTypes::isImplementable)
        .map(bridge::protocol)
        .toList();
    List<Protocol.Description> methods = Arrays.stream(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .filter(method -> !Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
        .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
        .map(method -> describe(bridge, method))
        .toList();
    return Protocol.of(type.getName(), parents, methods);
  }

  private static Protocol.Description describe(JavaBridge bridge, Method method) {
    Protocol.Description required = Protocol.Description.instanceMethod(
            Selectors.of(bridge.runtime, method).name())
        .withSignature(Signature.of(method.getReturnType(), method.getParameterTypes()));
    return method.isDefault() || JavaTypes.isOfObject(method) ? required.optional() : required;
  }
}
