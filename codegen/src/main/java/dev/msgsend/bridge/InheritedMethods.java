package dev.msgsend.bridge;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.Names;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Java class's methods as the mixin through which a class inherits them, and where its super
 * sends end.
 */
final class InheritedMethods {
  /** Where selectors count arguments, a varargs method needs a selector for each count. */
  private static final int MAX_COLLECTED = 8;

  private final JavaBridge bridge;
  private final PeerClass peerClass;
  private final Map<Selector, InheritedMethod> methods = new LinkedHashMap<>();

  /** Whether any class has a method that runs {@link InheritedMethod#besideRoot}. */
  private volatile boolean meetsRoot;

  InheritedMethods(JavaBridge bridge, PeerClass peerClass) {
    this.bridge = bridge;
    this.peerClass = peerClass;
  }

  void add(Member method, List<Selector> selectors) {
    if (method.isAbstract()) {
      return;
    }
    Set<Selector> all = new LinkedHashSet<>(selectors);
    int fixed = method.type().parameterCount() - 1;
    if (method.isVarArgs()
        && all.contains(Names.selector(bridge.runtime, method.name(), fixed + 1))) {
      for (int collected = 0; collected <= MAX_COLLECTED; collected++) {
        all.add(Names.selector(bridge.runtime, method.name(), fixed + collected));
      }
    }
    for (Selector selector : all) {
      methods
          .computeIfAbsent(selector, unused -> new InheritedMethod(bridge, peerClass, selector))
          .overloads
          .add(method);
    }
  }

  /**
   * What the class inherits from a dynamic superclass overrides Java's methods. The root's methods
   * were not written with any Java class in mind, so they override only those of {@code Object}.
   */
  void includeIn(DynClass dynClass) {
    MethodTable mixin = bridge.runtime.newMixin(peerClass.type.getName());
    DynClass superclass = dynClass.superclass();
    methods.forEach((selector, method) -> {
      if (superclass == null || superclass.findMethod(selector).isEmpty()) {
        mixin.add(selector.name(), method.implementation);
      } else if (Names.isRoots(superclass, selector)
          && !method.overloads.stream().allMatch(JavaTypes::isObjects)) {
        meetsRoot = true;
        mixin.add(selector.name(), method.besideRoot);
      }
    });
    dynClass.include(mixin);
  }

  @Nullable
  InheritedMethod get(Selector selector) {
    return methods.get(selector);
  }

  /** The first of the overloads that a dynamic method runs; null if it is not one of these. */
  @Nullable
  Member behind(DynMethod method) {
    InheritedMethod own = methods.get(method.selector());
    return own != null && own.isRunBy(method) ? own.overloads.get(0) : null;
  }

  /** Starts a call from Java of a method without overloads, if the inherited one needs to know. */
  @Nullable
  Object enterIfNeeded(Member method, DynObject object) {
    return meetsRoot || object.isa().isHidden()
        ? bridge.javaCall.enter(method, object)
        : bridge.javaCall.skip();
  }
}
