package dev.msgsend.cases;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** A send whose selector and count of arguments are only known at run time. */
final class SpreadAccess extends Access {
  /** Longer arrays are passed on as they are: they have no handle, or none worth building. */
  private static final int MAX_SPREAD = 32;

  private final @Nullable Object tag;

  /** The number of the selector among the operands. A super send's context comes before it. */
  private final int first;

  SpreadAccess(DynRuntime runtime, @Nullable Object tag, boolean toSuper) {
    super(
        runtime,
        MethodType.genericMethodType(toSuper ? 4 : 3),
        "send",
        "a spread send",
        toSuper ? 2 : 1);
    this.tag = tag;
    this.first = toSuper ? 1 : 0;
  }

  @Override
  public @Nullable Object run(@Nullable Object[] operands) {
    @Nullable Object[] arguments = arguments(operands[first + 2]);
    Selector selector = selector(operands[first]);
    if (tag != null) {
      return message(operands[0], selector, arguments.length).send(operands[first + 1], arguments);
    }
    return first == 0
        ? selector.send(operands[1], arguments)
        : context(operands[0]).superSend(operands[2], selector, arguments);
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    int array = first + 2;
    if (out.sample(0) instanceof CaseBuilder.Unknown
        || out.sample(first) instanceof CaseBuilder.Unknown
        || out.sample(array) instanceof CaseBuilder.Unknown) {
      return null;
    }
    Selector selector = selector(out.sample(first));
    int count = arguments(out.sample(array)).length;
    Message message = message(out.sample(0), selector, count);
    for (int operand = 0; operand <= first; operand++) {
      out.test(new Test.Same(operand, out.sample(operand)));
      out.distinguish(requireNonNull(out.sample(operand)));
    }
    out.test(new Test.Length(array, count));
    if (count > MAX_SPREAD) {
      return out.uncached();
    }
    int[] operands = new int[count + 1];
    operands[0] = first + 1;
    for (int i = 0; i < count; i++) {
      operands[i + 1] = out.read(new Read.Element(array, i));
    }
    return SendCases.of(out, message, operands);
  }

  private Message message(@Nullable Object context, Selector selector, int count) {
    Message plain = Message.boxed(selector, count);
    Message tagged = tag == null ? plain : plain.tagged(tag);
    return first == 0 ? tagged : tagged.toSuperOf(context(context));
  }

  private Selector selector(@Nullable Object operand) {
    Selector selector = (Selector) requireNonNull(operand, "the selector is nil");
    if (selector.runtime() != runtime) {
      throw new IllegalArgumentException(selector + " belongs to another runtime");
    }
    return selector;
  }

  private static @Nullable Object[] arguments(@Nullable Object operand) {
    return (Object[]) requireNonNull(operand, "the argument array is nil");
  }

  private static MethodContext context(@Nullable Object operand) {
    return (MethodContext) requireNonNull(operand, "the method context is null");
  }
}
