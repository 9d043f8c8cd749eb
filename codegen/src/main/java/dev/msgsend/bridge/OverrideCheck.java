package dev.msgsend.bridge;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.marshal.Names;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.Internals;
import org.jspecify.annotations.Nullable;

/**
 * Whether a send to an object would do anything but run one Java method. It is asked on each Java
 * call of a peer, so it takes no lock once it is warm.
 */
final class OverrideCheck {
  private record Verdict(DynMethod method, @Nullable Assumption unchanged, boolean overridden) {
    boolean holdsFor(DynMethod found) {
      return method == found && unchanged != null && unchanged.isValid();
    }
  }

  private final Message message;
  private final int count;
  private final boolean asksPolicy;
  private final InheritedMethods inherited;

  /** A racy cache, for classes that are not hidden. */
  private @Nullable Verdict last;

  /** Only a method's {@code last} selector asks the policy, so that no override is passed by. */
  OverrideCheck(Selector selector, int count, boolean last, InheritedMethods inherited) {
    this.asksPolicy = last;
    this.message = Message.of(selector, Signature.objects(count).callType());
    this.count = count;
    this.inherited = inherited;
  }

  boolean isOverridden(DynObject object) {
    DynMethod method = Names.methodFor(message.selector(), count, object);
    if (method == null || method.table().owner().isPresent()) {
      return method != null;
    }
    // The method is a mixin's. If it is ours it may still have been swizzled, or be wrapped by the
    // policy for a hidden class, such as that of observed objects.
    DynClass isa = object.isa();
    Verdict known = isa.isHidden() ? (Verdict) isa.getAssociated(this) : last;
    if (known == null || !known.holdsFor(method)) {
      known = judge(method, isa, object.dynClass());
      if (isa.isHidden()) {
        isa.setAssociated(this, known);
      } else {
        last = known;
      }
    }
    return known.overridden;
  }

  private Verdict judge(DynMethod method, DynClass isa, DynClass visible) {
    Internals internals = Internals.MODEL;
    Answer.Linked linked = internals.link(message, isa);
    Answer answer = linked.answer();
    InheritedMethod own = inherited.get(message.selector());
    boolean overridden = own == null
        || !own.isRunBy(method)
        || (asksPolicy
            && isa != visible
            && answer != internals.link(message, visible).answer());
    return new Verdict(method, linked.assumption(), overridden);
  }
}
