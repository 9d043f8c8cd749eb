package dev.msgsend.objc;

import dev.msgsend.Call;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Signature;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that the runtime needs to know about a receiver's class, such as how it reads a key. It
 * is sent as a message that no class has a method for, and the policy links the answer. So the
 * answer is kept in the method cache and at call sites, and is never stale.
 *
 * <p>A question is its message's tag, which must not refer to the message.
 */
abstract class Question {
  private static final String SELECTOR = "<question>";

  /** What the question is about. Questions of one class are equal if this is. */
  final String name;

  Question(String name) {
    this.name = name;
  }

  /** The signature of the method for a selector, after the resolver has had its chance, or nil. */
  static final class SignatureOf extends Question {
    SignatureOf(String selector) {
      super(selector);
    }

    @Override
    Implementation link(ObjcRuntime runtime, LinkRequest request) {
      Optional<DynMethod> method = Resolution.find(request, runtime.selector(name));
      return constant(method.isPresent() ? method.get().signature() : null);
    }
  }

  /** Whether there is a method for a selector, other than the root's original one. */
  static final class Overrides extends Question {
    Overrides(String selector) {
      super(selector);
    }

    @Override
    Implementation link(ObjcRuntime runtime, LinkRequest request) {
      Optional<DynMethod> method = request.find(runtime.selector(name));
      return constant(method.isPresent() && !runtime.originals.includes(method));
    }
  }

  /** A record, so that the JIT takes the value for a constant. */
  private record Constant(@Nullable Object value) implements Lambda {
    @Override
    public @Nullable Object run(Call call) {
      return value;
    }
  }

  static Implementation constant(@Nullable Object value) {
    return Implementation.of(Signature.objects(0), new Constant(value));
  }

  /** The question that is being linked, if one is. A send made in its place has its tag too. */
  static @Nullable Question of(LinkRequest request) {
    return request.tag().orElse(null) instanceof Question question
            && request.selector().name().equals(SELECTOR)
        ? question
        : null;
  }

  /** The message that asks this, with {@code count} objects as arguments. */
  final Message message(DynRuntime runtime, int count) {
    return Message.boxed(runtime.selector(SELECTOR), count).tagged(this);
  }

  abstract Implementation link(ObjcRuntime runtime, LinkRequest request);

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Question that
        && getClass() == that.getClass()
        && name.equals(that.name);
  }

  @Override
  public final int hashCode() {
    return name.hashCode();
  }
}
