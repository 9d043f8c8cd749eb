package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Links the messages that an {@link OpenPolicy} answers, and has the answers of other policies. */
final class OpenLinker {
  private static final class Absent implements MethodCode {
    @Override
    public MethodHandle handle() {
      return absentHandle();
    }

    @Override
    public Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      return DynRuntime.ABSENT;
    }
  }

  private static final class Defaults implements OpenPolicy {}

  private OpenLinker() {}

  /** The message for a key that {@linkplain MessageKey#isOpen is open}. */
  static Message newMessage(MessageKey key, @Nullable Object tag) {
    if (key.kind == Message.Kind.GET_FIELD) {
      return new FieldRead(key, tag);
    } else if (key.kind == Message.Kind.SET_FIELD) {
      return new FieldWrite(key, tag);
    }
    return key.kind == Message.Kind.SEND ? new CallMessage(key, tag) : new Message(key, tag);
  }

  static MethodCache.Entry link(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    OpenPolicy policy = isa.runtime().policy instanceof OpenPolicy open ? open : new Defaults();
    Message.Kind kind = message.key.kind;
    if (kind == Message.Kind.GET_GLOBAL) {
      LinkRequest request = new LinkRequest(message, isa, new Search(), explanation);
      return Linker.keep(request, request.target(policy.missingGlobal(request)));
    }
    isa.checkLive();
    boolean ready = policy.prepare(isa.visible());
    Search search = Search.run(isa, message.selector(), null, null);
    LinkRequest request = new LinkRequest(message, isa, search, explanation);
    request.cacheable = ready;
    if (isa.javaKind != null && isa.javaKind.isStandIn() && !(policy instanceof Defaults)) {
      Lambda onward = call -> message.send(StandIn.unwrap(call.self()), call.arguments());
      return Linker.keep(request, request.target(Implementation.of(onward)));
    } else if (message instanceof FieldWrite write) {
      Optional<Implementation> instead = policy.assignField(request);
      return Linker.keep(
          request, instead.isPresent() ? request.target(instead.get()) : write.storing);
    }
    return Linker.keep(
        request,
        kind == Message.Kind.GET_FIELD
            ? whenMissing(request, request.target(policy.missingField(request)))
            : request.target(policy.call(request)));
  }

  /**
   * Classes with one target share a guard, which looks at no field. So a class may have a shared
   * target only for as long as none of its instances has the field.
   */
  private static Target whenMissing(LinkRequest request, Target answer) {
    if (request.isa().javaKind != null) {
      return answer;
    }
    Assumption noneHasIt =
        FieldNames.whileNoneHas(request.isa(), request.selector().name());
    if (noneHasIt == null) {
      return answer.after(new ArgumentPlan(CallShape.PLAIN, 0, List.of()), answer.key);
    }
    request.assumptions.add(noneHasIt);
    return answer;
  }

  /** What a send runs that would run {@code method} but for the receiver's fields. */
  static Target shadowed(OpenPolicy policy, LinkRequest request, Target method) {
    DynClass isa = request.isa();
    if (request.isSuper() || isa.javaKind != null || !policy.fieldShadows(request)) {
      return method;
    }
    Assumption noneHasIt = FieldNames.whileNoneHas(isa, request.selector().name());
    if (noneHasIt == null) {
      return request.target(new Shadowing(request.message, method).asImplementation());
    }
    request.assumptions.add(noneHasIt);
    return method;
  }

  static Implementation absent() {
    return new Implementation(new Absent(), Signature.objects(0));
  }

  /** Takes any receiver, and gives {@link DynRuntime#ABSENT}. */
  static MethodHandle absentHandle() {
    return dropArguments(MethodHandles.constant(Object.class, DynRuntime.ABSENT), 0, Object.class);
  }

  static Implementation notCallable() {
    return Implementation.of(call -> {
      throw new ClassCastException(
          "cannot call " + (call.self() == null ? "nil" : call.self()) + ": it is not a closure");
    });
  }
}
