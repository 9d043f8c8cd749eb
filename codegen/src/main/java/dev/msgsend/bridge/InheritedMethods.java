package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.Assumption;
import dev.msgsend.Call;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Message;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.StandIn;
import dev.msgsend.host.JavaHost;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Java class's methods as the dynamic methods that a class inherits from it. They run Java's own
 * code on the peer, never an override, so they are where a super send ends.
 */
final class InheritedMethods {
  private static final MethodHandle IS_OVERRIDDEN = Handles.find(OverrideTest.class, "test");

  private final JavaBridge bridge;
  private final PeerClass peerClass;
  private final Map<Selector, List<Method>> overloads = new LinkedHashMap<>();

  /** One implementation for them all, so that it tells an inherited method from an override. */
  private final Implementation code = Implementation.of(this::run);

  InheritedMethods(JavaBridge bridge, PeerClass peerClass) {
    this.bridge = bridge;
    this.peerClass = peerClass;
  }

  void add(Method method, List<Selector> selectors) {
    if (!JavaTypes.isAbstract(method)) {
      selectors.forEach(selector ->
          overloads.computeIfAbsent(selector, unused -> new ArrayList<>()).add(method));
    }
  }

  void includeIn(DynClass dynClass) {
    MethodTable mixin = bridge.runtime.newMixin(peerClass.type.getName());
    DynClass superclass = dynClass.superclass();
    for (Selector selector : overloads.keySet()) {
      if (superclass == null || superclass.findMethod(selector).isEmpty()) {
        mixin.add(selector.name(), code);
      }
    }
    dynClass.include(mixin);
  }

  /** A handle of type {@code (StandIn)boolean}: whether the object has code of its own for it. */
  MethodHandle overrideTest(Selector selector, Method method) {
    return IS_OVERRIDDEN.bindTo(new OverrideTest(selector, method.getParameterCount(), code));
  }

  private @Nullable Object run(Call call) {
    Selector selector = call.selector();
    @Nullable Object[] arguments = call.arguments();
    Method method = choose(selector, arguments);
    for (Class<?> owner : List.of(peerClass.type, method.getDeclaringClass())) {
      if (JavaHost.forbids(bridge.runtime, owner, method.getName())) {
        throw new SecurityException(
            selector + ": access to " + owner.getName() + "." + method.getName() + " is refused");
      }
    }
    return StandIn.unwrap(peerClass.superMethod(method).invoke(selector, call.self(), arguments));
  }

  /**
   * Of several overloads that could take the arguments, one whose parameters are subtypes of all
   * the others' is preferred. Neither a primitive nor a reference is: a super send from an override
   * of {@code remove(int)} has a boxed index, which Java's rules would take for an element.
   */
  private Method choose(Selector selector, @Nullable Object[] arguments) {
    List<Method> all = overloads.getOrDefault(selector, List.of());
    if (all.size() == 1) {
      return all.get(0);
    }
    List<Method> fitting =
        all.stream().filter(method -> takes(method, arguments)).toList();
    for (Method method : fitting) {
      if (fitting.stream().allMatch(other -> isAsSpecific(method, other))) {
        return method;
      }
    }
    String names = (fitting.isEmpty() ? all : fitting)
        .stream()
            .map(method -> Selectors.ofOverload(bridge.runtime, method).name())
            .sorted()
            .collect(Collectors.joining(", "));
    throw new IllegalArgumentException((fitting.isEmpty() ? "no" : "more than one")
        + " method of " + peerClass.type.getName() + " takes these arguments of " + selector
        + "; send one of " + names);
  }

  private static boolean isAsSpecific(Method method, Method other) {
    return IntStream.range(0, method.getParameterCount())
        .allMatch(
            i -> other.getParameterTypes()[i].isAssignableFrom(method.getParameterTypes()[i]));
  }

  private boolean takes(Method method, @Nullable Object[] arguments) {
    Class<?>[] parameters = method.getParameterTypes();
    return parameters.length == arguments.length
        && IntStream.range(0, parameters.length).allMatch(i -> takes(parameters[i], arguments[i]));
  }

  private boolean takes(Class<?> parameter, @Nullable Object value) {
    if (value == null) {
      return !parameter.isPrimitive();
    }
    Class<?> boxed = methodType(parameter).wrap().returnType();
    return boxed.isInstance(value)
        || (parameter.isPrimitive()
            && value instanceof Number
            && Number.class.isAssignableFrom(boxed))
        || (value instanceof DynObject object && bridge.canConvert(object, parameter));
  }

  /** Asked on each Java call of a peer's method, so it takes no lock once it is warm. */
  static final class OverrideTest {
    private record Verdict(DynMethod method, Assumption unchanged, boolean overridden) {}

    private final Message message;
    private final int count;
    private final Implementation inherited;
    private @Nullable Verdict last;

    OverrideTest(Selector selector, int count, Implementation inherited) {
      this.message = Message.of(selector, Signature.objects(count).callType());
      this.count = count;
      this.inherited = inherited;
    }

    boolean test(StandIn peer) {
      DynObject object = peer.standsFor();
      DynMethod method = Selectors.methodFor(object, message.selector(), count);
      if (method == null || method.table().owner().isPresent()) {
        return method != null;
      }
      // The method is a mixin's. If it is ours, it may still have been swizzled.
      Verdict known = last;
      if (known != null && known.method == method && known.unchanged.isValid()) {
        return known.overridden;
      }
      Assumption unchanged = message.bind(object).assumption().orElse(null);
      boolean overridden = !method.implementation().equals(inherited);
      last = unchanged == null ? null : new Verdict(method, unchanged, overridden);
      return overridden;
    }
  }
}
