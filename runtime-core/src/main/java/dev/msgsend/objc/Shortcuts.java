package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What some of the root's methods come to for one class. Each does what the method does, with the
 * part that depends only on the class done when the send is linked.
 */
final class Shortcuts {
  /** Past this many, a table is faster than comparing with each. */
  private static final int FEW = 24;

  private Shortcuts() {}

  /** The best code for a send that reaches the root's {@code original} method. */
  static Implementation link(ObjcRuntime runtime, LinkRequest request, Implementation original) {
    String selector = request.selector().name();
    MethodHandle faster;
    if (selector.equals("new")) {
      faster = newInstance(runtime);
    } else if (request.isSuper() || request.explanation().isPresent()) {
      faster = null; // A super send is linked once for receivers of all classes.
    } else {
      faster = switch (selector) {
        case "isKindOfClass:" -> isKindOf(runtime, request);
        case "conformsToProtocol:" -> conforms(runtime, request);
        case "methodSignatureForSelector:" -> signature(runtime, request);
        case "respondsToSelector:" -> responds(runtime, request);
        case KeyValueCoding.GET -> valueForKey(runtime, request);
        case KeyValueCoding.SET -> setValueForKey(runtime, request);
        default -> null;
      };
    }
    return faster == null ? original : Implementation.of(faster);
  }

  /** The two sends get sites of their own, so the JIT sees the allocation. */
  private static MethodHandle newInstance(DynRuntime runtime) {
    return filterReturnValue(
        Sender.of(runtime.selector("alloc"), 0).handle(),
        Sender.of(runtime.selector("init"), 0).handle());
  }

  /** The search for {@code class} passes every superclass, so the answer depends on them all. */
  private static boolean claimsItsOwnClass(ObjcRuntime runtime, LinkRequest request) {
    Optional<DynMethod> method = request.find(runtime.selector("class"));
    return !request.dynClass().isMetaclass()
        && runtime.originals.includes(method)
        && method.orElseThrow().table() == runtime.root().methods();
  }

  private static @Nullable MethodHandle isKindOf(ObjcRuntime runtime, LinkRequest request) {
    if (!claimsItsOwnClass(runtime, request)) {
      return null;
    }
    List<Object> classes = new ArrayList<>();
    for (DynClass each = request.dynClass(); each != null; each = each.superclass()) {
      classes.add(each);
    }
    return among(classes);
  }

  /**
   * A method that tells whether its argument is one of these. A few are compared as constants, so
   * for a constant argument the JIT knows the answer.
   */
  private static MethodHandle among(List<Object> all) {
    if (all.size() > FEW) {
      IdentityHashMap<Object, Boolean> table = new IdentityHashMap<>();
      all.forEach(each -> table.put(each, true));
      return handle("isIn").bindTo(table);
    }
    MethodHandle test = MethodHandles.empty(methodType(boolean.class, Object.class, Object.class));
    MethodHandle yes =
        dropArguments(MethodHandles.constant(boolean.class, true), 0, Object.class, Object.class);
    for (int i = 0; i < all.size(); i += 4) {
      MethodHandle four = handle("isOneOf");
      for (int j = i; j < i + 4; j++) {
        four = four.bindTo(all.get(Math.min(j, all.size() - 1)));
      }
      test = i == 0 ? four : guardWithTest(four, yes, test);
    }
    return test;
  }

  static boolean isOneOf(
      Object a, Object b, Object c, Object d, @Nullable Object self, @Nullable Object one) {
    return one == a || one == b || one == c || one == d;
  }

  static boolean isIn(
      IdentityHashMap<Object, Boolean> all, @Nullable Object self, @Nullable Object one) {
    return all.containsKey(one);
  }

  private static @Nullable MethodHandle conforms(ObjcRuntime runtime, LinkRequest request) {
    if (!claimsItsOwnClass(runtime, request)) {
      return null;
    }
    Set<Object> protocols = new LinkedHashSet<>();
    for (ClassInfo info : ClassInfo.upward(request.dynClass())) {
      request.dependOn(info.collectProtocols(runtime, protocols));
    }
    // The method itself reports an argument that is no protocol.
    return guardWithTest(
        handle("isProtocol"),
        among(List.copyOf(protocols)),
        request.handle(1).asType(methodType(boolean.class, Object.class, Object.class)));
  }

  static boolean isProtocol(@Nullable Object self, @Nullable Object argument) {
    return argument instanceof Protocol;
  }

  private static @Nullable MethodHandle signature(ObjcRuntime runtime, LinkRequest request) {
    // A miss that the root's own hook is asked about ends in an error.
    return JavaReceivers.isJava(request) || Hooks.isHook(request)
        ? null
        : bySelector(runtime, request.handle(1));
  }

  private static @Nullable MethodHandle responds(ObjcRuntime runtime, LinkRequest request) {
    if (JavaReceivers.isJava(request)) {
      return null;
    }
    MethodHandle trueOrNil = filterReturnValue(request.handle(1), handle("trueOrNil"));
    return filterReturnValue(
        bySelector(runtime, trueOrNil),
        Handles.find(MethodHandles.lookup(), Objects.class, "nonNull"));
  }

  static @Nullable Object trueOrNil(Object truth) {
    return (boolean) truth ? truth : null;
  }

  private static MethodHandle bySelector(ObjcRuntime runtime, MethodHandle general) {
    return QuestionSite.of(
        runtime,
        general,
        argument -> argument instanceof Selector selector && selector.runtime() == runtime
            ? new Question.SignatureOf(selector.name()).message(runtime, 0)
            : null);
  }

  private static @Nullable MethodHandle valueForKey(ObjcRuntime runtime, LinkRequest request) {
    Class<?> type = request.javaType().orElse(Object.class);
    if (Map.class.isAssignableFrom(type)) {
      return JavaHost.forbids(runtime, type, "get") ? null : handle("entry").bindTo(runtime);
    } else if (Elements.isCollectionType(type)) {
      return null;
    }
    return QuestionSite.of(
        runtime,
        Conversions.adapt(
            handle("valueOf").bindTo(runtime), MethodType.genericMethodType(2), KeyValueCoding.GET),
        argument -> argument instanceof String key ? Key.of(runtime, key).reader() : null);
  }

  private static @Nullable MethodHandle setValueForKey(ObjcRuntime runtime, LinkRequest request) {
    return JavaReceivers.isJava(request)
        ? null
        : QuestionSite.of(
                runtime,
                request.handle(2),
                argument ->
                    argument instanceof String key ? Key.of(runtime, key).writer() : null)
            .asType(methodType(void.class, Object.class, Object.class, Object.class));
  }

  static @Nullable Object entry(ObjcRuntime runtime, Object map, @Nullable String key) {
    return JavaKeys.allowedEntry(runtime, (Map<?, ?>) map, Key.present(key));
  }

  static @Nullable Object valueOf(
      ObjcRuntime runtime, @Nullable Object self, @Nullable String key) {
    return Key.of(runtime, Key.present(key)).read(self);
  }

  private static MethodHandle handle(String method) {
    return Handles.find(MethodHandles.lookup(), method);
  }
}
