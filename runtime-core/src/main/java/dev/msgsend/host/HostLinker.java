package dev.msgsend.host;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Loaders;
import dev.msgsend.java.Choice;
import dev.msgsend.java.Member;
import dev.msgsend.marshal.ArgumentSite;
import dev.msgsend.marshal.ArgumentSite.Position;
import dev.msgsend.marshal.Marshal;
import dev.msgsend.marshal.Overloading;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import jdk.dynalink.beans.StaticClass;
import org.jspecify.annotations.Nullable;

/**
 * Answers a miss on a Java receiver, and the miss of a super send, which may have one. The runtime
 * guards the answer on the receiver's class; what else it depends on is guarded inside it.
 */
final class HostLinker implements Function<LinkRequest, Optional<Implementation>> {
  private final RuntimeOptions options;
  private final Access access;
  private final Marshal marshal;

  HostLinker(RuntimeOptions options, Access access, Marshal marshal) {
    this.options = options;
    this.access = access;
    this.marshal = marshal;
  }

  @Override
  public Optional<Implementation> apply(LinkRequest request) {
    Selector selector = request.selector();
    MethodType call = request.callType();
    Class<?> type = request.isSuper() ? null : request.javaType().orElseThrow();
    if (type != null && type != StaticClass.class) {
      return link(new Side(type, false), selector, call).map(Implementation::of);
    }
    // The static sides of all classes are objects of one class, and a super send is linked once for
    // all receivers.
    MethodHandle miss = MODEL.missHandle(request);
    ArgumentSite byReceiver = new ArgumentSite(
        call,
        options,
        List.of(new Position(0, HostLinker::key)),
        values -> side(values)
            .map(side -> Loaders.sees(options.classLoader(), side.type()))
            .orElse(true),
        values -> side(values).flatMap(side -> link(side, selector, call)).orElse(miss));
    return Optional.of(Implementation.of(byReceiver.dynamicInvoker()));
  }

  private static Object key(Object receiver) {
    return receiver instanceof StaticClass ? receiver : isJava(receiver) ? receiver.getClass() : "";
  }

  private static Optional<Side> side(@Nullable Object[] values) {
    return Optional.ofNullable(values[0]).filter(HostLinker::isJava).map(Side::of);
  }

  static boolean isJava(Object receiver) {
    return !(StandIn.unwrap(receiver) instanceof DynObject);
  }

  private Optional<MethodHandle> link(Side side, Selector selector, MethodType call) {
    List<Member> members = side.find(selector, call.parameterCount() - 1);
    if (members.isEmpty()) {
      return Optional.empty();
    }
    String send = side.describe(selector.name());
    Function<Choice, MethodHandle> code = choice -> handle(send, side, choice, call);
    return Optional.of(
        access.allowed(side, members).isEmpty()
            ? code.apply(new Choice(members.get(0), false, List.of()))
            : new Overloading(marshal, send, members, call).link(null, code));
  }

  private MethodHandle handle(String send, Side side, Choice choice, MethodType call) {
    Member member = requireNonNull(choice.member());
    Optional<String> refusal = access.refusal(side, member);
    if (refusal.isPresent()) {
      return Marshal.refusing(call, send + ": " + refusal.get());
    }
    MethodHandle handle = member.handle(MethodHandles.publicLookup(), options.classLoader());
    if (member.isStatic()) {
      handle = MethodHandles.dropArguments(handle, 0, Object.class);
    }
    handle = marshal.fit(marshal.unwrappingResult(handle), choice.collects(), call, send);
    return Marshal.findingKeyAgain(member, handle, MethodHandles.identity(Object.class));
  }
}
