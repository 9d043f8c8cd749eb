package dev.msgsend.host;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.host.ArgumentSite.Position;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Loaders;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import jdk.dynalink.beans.StaticClass;
import org.jspecify.annotations.Nullable;

/**
 * Answers a miss on a Java receiver. The runtime guards the answer on the receiver's class; what
 * else it depends on is guarded inside it, by an {@link ArgumentSite}. A member without overloads
 * needs none, and is called as directly as a dynamic method.
 */
final class HostLinker implements Function<LinkRequest, Optional<Implementation>> {
  private static final MethodHandle REFUSE = Handles.find(MethodHandles.lookup(), "refuse");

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
    Class<?> type = request.javaType().orElseThrow();
    String selector = request.selector().name();
    MethodType call = request.callType();
    if (type != StaticClass.class) {
      return link(type, false, selector, call).map(Implementation::of);
    }
    // The static sides of all classes are objects of one class.
    MethodHandle miss = request.missHandle();
    ArgumentSite byClass = new ArgumentSite(
        call,
        options.inlineLimit(),
        List.of(new Position(0, Function.identity())),
        values -> Loaders.sees(options.classLoader(), represented(values)),
        values -> link(represented(values), true, selector, call).orElse(miss));
    return Optional.of(Implementation.of(byClass.dynamicInvoker()));
  }

  private static Class<?> represented(@Nullable Object[] values) {
    return ((StaticClass) requireNonNull(values[0])).getRepresentedClass();
  }

  private Optional<MethodHandle> link(
      Class<?> type, boolean isStatic, String selector, MethodType call) {
    List<Member> members = new Members(type, isStatic).find(selector, call.parameterCount() - 1);
    if (members.isEmpty()) {
      return Optional.empty();
    }
    String send = (isStatic ? "+[" : "-[") + type.getTypeName() + " " + selector + "]";
    boolean settled = members.size() == 1 && !members.get(0).isVarArgs();
    if (settled || members.stream().allMatch(member -> access.refusal(member).isPresent())) {
      return Optional.of(handle(send, members.get(0), false, call));
    }
    ArgumentSite byArguments = new ArgumentSite(
        call,
        options.inlineLimit(),
        positions(members, call),
        values -> true,
        values -> choose(send, members, call, values));
    return Optional.of(byArguments.dynamicInvoker());
  }

  private MethodHandle choose(
      String send, List<Member> members, MethodType call, @Nullable Object[] values) {
    Arguments arguments = new Arguments(call, values, marshal);
    Member member = Overloads.choose(send, requireNonNull(values[0]), members, arguments);
    return handle(send, member, member.isVarArgs() && !arguments.endWithArrayOf(member), call);
  }

  private MethodHandle handle(String send, Member member, boolean collect, MethodType call) {
    Optional<String> refusal = access.refusal(member);
    if (refusal.isPresent()) {
      return MethodHandles.foldArguments(
          MethodHandles.empty(call), REFUSE.bindTo(send + ": " + refusal.get()));
    }
    MethodHandle handle = member.handle();
    if (collect) {
      int trailing = call.parameterCount() - member.parameters().size();
      handle = handle.asCollector(handle.type().lastParameterType(), trailing);
    }
    return marshal.fit(handle, call, send);
  }

  private List<Position> positions(List<Member> members, MethodType call) {
    List<Class<?>> parameters = new ArrayList<>();
    for (Member member : members) {
      parameters.addAll(member.parameters());
      if (member.isVarArgs()) {
        parameters.addAll(member.spreadOver(member.parameters().size()));
      }
    }
    List<Class<?>> distinct = parameters.stream().distinct().toList();
    List<Position> positions = new ArrayList<>();
    for (int i = 1; i < call.parameterCount(); i++) {
      if (!call.parameterType(i).isPrimitive()) {
        positions.add(new Position(i, value -> key(value, distinct)));
      }
    }
    return positions;
  }

  /**
   * The class of an argument, where that settles the choice and may be kept. Otherwise, which of
   * the parameter types it suits: that pins no class loader.
   */
  private Object key(Object value, List<Class<?>> parameters) {
    if (!(value instanceof DynObject) && Loaders.sees(options.classLoader(), value.getClass())) {
      return value.getClass();
    }
    Object seen = marshal.seenByJava(value);
    BitSet suits = new BitSet();
    for (int i = 0; i < parameters.size(); i++) {
      suits.set(2 * i, parameters.get(i).isInstance(seen));
      suits.set(2 * i + 1, marshal.converts(value, parameters.get(i)));
    }
    return suits;
  }

  @SuppressWarnings("DoNotCallSuggester") // It is called through its handle.
  static void refuse(String reason) {
    throw new SecurityException(reason);
  }
}
