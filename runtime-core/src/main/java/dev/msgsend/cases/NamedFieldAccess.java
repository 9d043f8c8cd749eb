package dev.msgsend.cases;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A read or a write of a field whose name is only known at run time. */
final class NamedFieldAccess extends Access {
  private static final int NAME = 1;

  NamedFieldAccess(DynRuntime runtime, MethodType type) {
    super(runtime, type, "field", "a computed name", 0);
  }

  @Override
  public @Nullable Object run(@Nullable Object[] operands) {
    return message(operands[NAME])
        .send(operands[0], Arrays.copyOfRange(operands, NAME + 1, type.parameterCount()));
  }

  @Override
  @Nullable
  Action describe(CaseBuilder out) {
    Object name = out.sample(NAME);
    if (name instanceof CaseBuilder.Unknown) {
      return null;
    }
    Message message = message(name);
    out.test(new Test.Equal(NAME, requireNonNull(name)));
    return SendCases.of(out, message, writes() ? new int[] {0, NAME + 1} : new int[] {0});
  }

  private Message message(@Nullable Object operand) {
    String name = (String) requireNonNull(operand, "the name of the field is nil");
    return writes()
        ? Message.fieldWrite(runtime, name, type.parameterType(NAME + 1))
        : Message.fieldRead(runtime, name, type.returnType());
  }

  private boolean writes() {
    return type.parameterCount() > NAME + 1;
  }
}
