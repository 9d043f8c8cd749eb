package dev.msgsend.bridge;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodType.genericMethodType;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.msgsend.Call;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.Answering;
import dev.msgsend.internal.BoxedHandle;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Choice;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.AccessSite;
import dev.msgsend.marshal.ArgumentSite;
import dev.msgsend.marshal.ArgumentSite.Position;
import dev.msgsend.marshal.Marshal;
import dev.msgsend.marshal.Overloading;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.spi.Internals;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The Java methods that share one selector, as the code of a dynamic method. It runs Java's own
 * code on the peer, never an override, under whichever selector it is sent. Its handle has the
 * overload and the access rules linked in, and is built when it is first needed.
 */
final class InheritedMethod implements MethodCode {
  final List<Member> overloads = new ArrayList<>();
  final Implementation implementation;

  /** For a selector that the root class has too, such as {@code init}. */
  final Implementation besideRoot = Implementation.of(this::runIfJavaCalled);

  private final JavaBridge bridge;
  private final PeerClass peerClass;
  private final Selector selector;

  // Racy caches: the loser's work is dropped.
  private @Nullable MethodHandle handle;
  private @Nullable BoxedHandle boxed;

  InheritedMethod(JavaBridge bridge, PeerClass peerClass, Selector selector) {
    this.bridge = bridge;
    this.peerClass = peerClass;
    this.selector = selector;
    Signature signature = selector.arity().isPresent()
        ? Signature.objects(selector.arity().getAsInt())
        : Signature.objects(0).withRest();
    this.implementation = Internals.MODEL.implementation(this, signature);
  }

  /** Whether a method of this selector has not been overridden, replaced or exchanged. */
  boolean isRunBy(DynMethod method) {
    Implementation current = method.implementation();
    return current.equals(implementation) || current.equals(besideRoot);
  }

  @Override
  public MethodHandle handle() {
    MethodHandle known = handle;
    if (known == null) {
      MethodType type = implementation.signature().callType();
      known = new AccessSite(
              bridge.runtime, type, () -> selector.arity().isPresent() ? link(type) : byCount(type))
          .dynamicInvoker();
      handle = known;
    }
    return known;
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters)
      throws Throwable {
    BoxedHandle known = boxed;
    if (known == null) {
      known = new BoxedHandle(handle());
      boxed = known;
    }
    return known.call(MethodCode.inputs(self, false, null, parameters));
  }

  private MethodHandle byCount(MethodType type) {
    return site(type, new Position(1, rest -> ((Object[]) rest).length), rest -> {
      int count = ((Object[]) requireNonNull(rest)).length;
      return link(genericMethodType(count + 1)).asSpreader(Object[].class, count);
    });
  }

  private MethodHandle link(MethodType call) {
    Overloading overloading = new Overloading(bridge.marshal, describe(), overloads, call);
    MethodHandle plain = overloading.link(null, choice -> code(choice, call, false));
    if (!hasRivals()) {
      return plain;
    }
    MethodHandle byCalled = site(
        call.insertParameterTypes(0, Object.class),
        new Position(0, Function.identity()),
        called -> dropArguments(
            called == null
                ? plain
                : overloading.link((Member) called, choice -> code(choice, call, true)),
            0,
            Object.class));
    return foldArguments(
        byCalled, Handles.find(lookup(), "calledByJava").bindTo(this).asType(genericMethodType(1)));
  }

  private MethodHandle site(
      MethodType type, Position position, Function<@Nullable Object, MethodHandle> linker) {
    return new ArgumentSite(
            type,
            bridge.runtime.options(),
            List.of(position),
            values -> true,
            values -> linker.apply(values[position.index()]))
        .dynamicInvoker();
  }

  private MethodHandle code(Choice choice, MethodType call, boolean servesJava) {
    Member member = requireNonNull(choice.member());
    MethodHandle own = bridge.marshal.unwrappingResult(peerClass.ownCode(member));
    MethodHandle code = Marshal.findingKeyAgain(
        member,
        bridge.marshal.fit(own, choice.collects(), call, member.name()),
        peerClass.peerOf().asType(genericMethodType(1)));
    String refusal = peerClass.refusal(selector.name(), member);
    if (refusal == null) {
      return servesJava ? hidingJavaCall(code, true) : code;
    }
    return guardWithTest(
        insertArguments(Handles.find(lookup(), "isJavasOwnCall"), 0, this, member),
        hidingJavaCall(code, false),
        Marshal.refusing(call, refusal));
  }

  /** Sends that Java's code makes in turn are not part of the call that led to it. */
  private MethodHandle hidingJavaCall(MethodHandle code, boolean untilItReturns) {
    return insertArguments(
            Handles.find(lookup(), "runHidden"), 0, this, new BoxedHandle(code), untilItReturns)
        .asCollector(Object[].class, code.type().parameterCount());
  }

  @Nullable
  Object runHidden(BoxedHandle code, boolean untilItReturns, @Nullable Object[] values)
      throws Throwable {
    JavaCall outer = bridge.javaCall.suspend();
    try {
      return code.call(values);
    } finally {
      if (untilItReturns) {
        bridge.javaCall.leave(outer);
      }
    }
  }

  /** The overload that Java called, if that call is being served by a send. */
  @Nullable
  Member calledByJava(@Nullable Object self) {
    Member called = bridge.javaCall.methodCalledOn(self);
    return called != null && overloads.contains(called) ? called : null;
  }

  /** Whether Java's call became a send only because the policy wraps it, as for an observer. */
  boolean isJavasOwnCall(Member member, @Nullable Object self) {
    return self instanceof DynObject object
        && calledByJava(object) == member
        && object.isa().findMethod(selector).filter(this::isRunBy).isPresent();
  }

  private @Nullable Object runIfJavaCalled(Call call) {
    Member called = calledByJava(call.self());
    if (called == null || !peerClass.accepts(called, call.arguments())) {
      return outranksRoot(call)
          ? implementation.invoke(selector, call.self(), call.arguments())
          : call.proceed();
    }
    JavaCall outer = hasRivals() ? null : bridge.javaCall.suspend();
    try {
      return implementation.invoke(selector, call.self(), call.arguments());
    } finally {
      if (outer != null) {
        bridge.javaCall.leave(outer);
      }
    }
  }

  /**
   * As on a plain Java object, a member comes before the root's ways to describe, compare and copy.
   * But it was not written to answer for {@code equals} or {@code hashCode}.
   */
  private boolean outranksRoot(Call call) {
    Object self = requireNonNull(call.self());
    return bridge.runtime instanceof ObjcRuntime
        && switch (selector.name()) {
          case "description", "copy" -> true;
          case "hash" -> !Answering.isUnderWay(self, Answering.HASH);
          case "isEqual:" ->
            !Answering.isUnderWay(self, requireNonNullElse(call.argument(0), this));
          default -> false;
        };
  }

  private boolean hasRivals() {
    return overloads.size() > 1;
  }

  private String describe() {
    return "-[" + peerClass.type.getName() + " " + selector + "]";
  }
}
