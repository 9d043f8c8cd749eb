package dev.msgsend.objc;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the root's methods and a Java object's members stand to each other. Some of the methods serve
 * any Java object, whether or not its type is bound to a class under the root, and yield to an
 * allowed member of their name.
 */
final class JavaReceivers {
  private JavaReceivers() {}

  private static boolean servesJava(Selector selector) {
    String name = selector.name();
    return ObjectMethods.declares(name)
        || KeyValueCoding.declares(name)
        || name.equals("respondsToSelector:")
        || name.equals("methodSignatureForSelector:");
  }

  /**
   * The root's code for a Java object that does not inherit it. It is the code that the root began
   * with: a program's patch of the root expects a receiver that has the root's other methods too.
   */
  static @Nullable Implementation lent(DynClass isa, Selector selector) {
    if (!servesJava(selector)) {
      return null;
    }
    ObjcRuntime runtime = (ObjcRuntime) isa.runtime();
    boolean mayForward =
        isa.findMethod(runtime.hooks.forwardingTarget.selector()).isPresent()
            || isa.findMethod(runtime.hooks.forwardInvocation.selector()).isPresent();
    return mayForward ? null : runtime.originals.instanceCode(selector.name());
  }

  /** The same for a send that missed, if its receiver is a Java object. */
  static @Nullable Implementation lent(LinkRequest request) {
    if (!isJava(request) || !servesJava(request.selector())) {
      return null;
    }
    // The answer depends on these two.
    Hooks hooks = Hooks.of(request.selector().runtime());
    request.find(hooks.forwardingTarget.selector());
    request.find(hooks.forwardInvocation.selector());
    Implementation code = lent(request.isa(), request.selector());
    return code != null && code.signature().accepts(request.argumentCount()) ? code : null;
  }

  /** For a send that found the root's {@code code}: an allowed Java member, or else that code. */
  static Implementation behindMember(LinkRequest request, Implementation code) {
    Optional<Implementation> member =
        servesJava(request.selector()) ? request.javaMember() : Optional.empty();
    if (member.isEmpty()) {
      return code;
    }
    return Implementation.of(call -> {
      boolean allowed = JavaObjects.member(call.self(), call.selector()) != null;
      return (allowed ? member.get() : code).invoke(call.selector(), call.self(), call.arguments());
    });
  }

  /** The signature of what a send reaches, given the method that the object's class has. */
  static @Nullable Signature signature(
      DynClass isa, @Nullable Object object, Selector selector, Optional<DynMethod> method) {
    ObjcRuntime runtime = (ObjcRuntime) isa.runtime();
    boolean yields = method.isEmpty()
        || (method.get().table() == runtime.root().methods()
            && servesJava(selector)
            && runtime.originals.includes(method));
    Signature member = yields ? JavaObjects.member(object, selector) : null;
    if (member != null) {
      return member;
    } else if (method.isPresent()) {
      return method.get().signature();
    }
    Implementation code = lent(isa, selector);
    return code == null ? null : code.signature();
  }

  static boolean isJava(LinkRequest request) {
    return request.isa().isHidden() && request.javaType().isPresent();
  }
}
