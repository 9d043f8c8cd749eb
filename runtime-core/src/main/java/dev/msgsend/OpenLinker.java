package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Links the messages that an {@link OpenPolicy} answers. */
final class OpenLinker {

  private static final class Defaults implements OpenPolicy {}

  private OpenLinker() {}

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
    } else if (kind == Message.Kind.SET_FIELD) {
      Optional<Implementation> instead = policy.assignField(request);
      return Linker.keep(
          request, instead.isPresent() ? request.target(instead.get()) : message.ownTarget());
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
      return request.target(new BuiltInCode.Shadowing(request.message, method).asImplementation());
    }
    request.assumptions.add(noneHasIt);
    return method;
  }
}
