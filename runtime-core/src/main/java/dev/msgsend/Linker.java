package dev.msgsend;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The slow path of every kind of message: it finds the answer for a class, and puts it in that
 * class's method cache. {@link SendLinker} does the work for sends, and {@link OpenLinker} for
 * fields, globals and calls.
 */
final class Linker {
  private Linker() {}

  /**
   * The answer to {@code message} for receivers whose isa is {@code isa}. Runs the policy, so hold
   * no lock.
   */
  static MethodCache.Entry link(
      Message message, DynClass isa, @Nullable Consumer<String> explanation) {
    if (isa.runtime() != message.selector().runtime()) {
      throw new IllegalArgumentException("cannot send " + isa.visible().describe(message.selector())
          + ": the receiver belongs to another runtime");
    }
    MethodCache.Entry known = explanation == null ? isa.cache.entry(message) : null;
    if (known != null) {
      return known;
    }
    // Not a switch, which on an enum brings a hidden static initializer.
    Message.Kind kind = message.key.kind;
    if (kind == Message.Kind.FIND) {
      return linkFind(message, isa);
    } else if (kind == Message.Kind.GET_IVAR || kind == Message.Kind.SET_IVAR) {
      return linkIvar(message, isa);
    } else if (kind == Message.Kind.MISFIT || kind == Message.Kind.NO_INITIALIZER) {
      return linkMisfit(message, isa);
    } else if (message.key.isOpen()) {
      return OpenLinker.link(message, isa, explanation);
    } else if (isa.javaKind != null && isa.javaKind.isStandIn()) {
      return isa.cache.add(message, Onward.toStoodFor(message, isa), new ArrayList<>(), false);
    }
    return SendLinker.link(message, isa, explanation);
  }

  /** Caches what a policy answered, if it may be kept, under all that the request relied on. */
  static MethodCache.Entry keep(LinkRequest request, Target target) {
    Message message = request.message;
    DynClass isa = request.isa();
    if (!request.cacheable || request.explanation().isPresent()) {
      return MethodCache.Entry.once(target);
    }
    List<Assumption> assumptions = request.assumptions;
    assumptions.addAll(request.search.assumptions);
    Holder caller = message.key.caller;
    if (caller != null) {
      // The message refers to its caller, which a cache must not keep past its disposal.
      assumptions.add(caller.owner.ancestry.whileUnchanged());
    }
    boolean miss = request.search.hit == null;
    boolean mayPinLoader = request.toldJavaType && isa.javaKind != null && isa.javaKind.foreign;
    return isa.cache.add(
        message, mayPinLoader ? Onward.throughTwin(message, isa) : target, assumptions, miss);
  }

  private static MethodCache.Entry linkFind(Message message, DynClass isa) {
    Search search = Search.run(isa, message.selector(), null, null);
    return isa.cache.add(
        message,
        new MethodCache.Found(message.key, search),
        search.assumptions,
        search.hit == null);
  }

  private static MethodCache.Entry linkIvar(Message message, DynClass isa) {
    isa.checkLive();
    List<Assumption> assumptions = isa.ancestry.wholeListUnchanged();
    Ivar ivar = isa.ivar(message.selector().spelling());
    Implementation access =
        message.key.kind == Message.Kind.GET_IVAR ? ivar.reader() : ivar.writer();
    return isa.cache.add(
        message, message.sharedTarget(access, access.signature(), null), assumptions, false);
  }

  /**
   * Asks the policy about a call that does not fit a closure, or an initializer that is not there.
   */
  private static MethodCache.Entry linkMisfit(Message message, DynClass isa) {
    Search search = new Search();
    LinkRequest request = new LinkRequest(message, isa, search, null);
    if (message.key.kind == Message.Kind.MISFIT) {
      request.closureSignature = (Signature) message.tag;
    } else {
      Signature none = Signature.objects(0);
      Implementation nothing = BuiltInCode.absent();
      DynMethod method =
          new DynMethod(isa.methods(), message.selector().plain(), false, none, nothing);
      search.hit = new Search.Hit(method, nothing, none, isa.ancestry.own);
    }
    request.assumptions.add(isa.ancestry.whileUnchanged());
    return keep(request, request.target(isa.runtime().policy.wrongCount(request)));
  }

  /** As {@link #link}; but if {@code mayLink} is false, null unless the answer is cached. */
  static MethodCache.@Nullable Entry entry(Message message, DynClass isa, boolean mayLink) {
    return mayLink ? link(message, isa, null) : isa.cache.entry(message);
  }
}
