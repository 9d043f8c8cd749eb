package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.ir.Effect;
import dev.msgsend.codegen.ir.Opcode;

/**
 * Walks a draft backwards, so that it meets every use before the definition. It drops what nothing
 * needs, counts uses, and finds what closures capture and which variables they must share.
 */
final class Usage {
  private final Draft draft;

  private Usage(Draft draft) {
    this.draft = draft;
  }

  static void analyze(Draft draft) {
    Usage usage = new Usage(draft);
    for (int i = draft.steps.size() - 1; i >= 0; i--) {
      Step step = draft.steps.get(i);
      step.needed = isNeeded(step);
      if (step.needed) {
        usage.visit(step);
      }
    }
  }

  private static boolean isNeeded(Step step) {
    boolean pure = switch (step.kind) {
      case READ, RESULT, CLOSURE -> true;
      case OP -> step.op == Opcode.MOVE || step.op.has(Effect.PURE);
      default -> false;
    };
    if (!pure || step.result().uses > 0) {
      return true;
    }
    for (Operand operand : step.operands) {
      if (operand.mayThrow()) {
        return true;
      }
    }
    return false;
  }

  private void visit(Step step) {
    if (step.kind == Step.Kind.READ) {
      Local value = step.result();
      Local variable = requireNonNull(value.source);
      captureIfForeign(variable);
      value.outlivesSource = variable.nextWrite < value.lastUse;
    } else if (step.kind == Step.Kind.WRITE) {
      Local variable = step.result();
      variable.writtenByClosure |= captureIfForeign(variable);
      variable.lastWrite = Math.max(variable.lastWrite, step.time);
      variable.nextWrite = step.time;
    } else if (step.nested != null) {
      analyze(step.nested);
      for (Local captured : step.nested.captures) {
        capture(captured, step);
      }
    }
    for (int i = 0; i < step.operands.size(); i++) {
      use(step.operands.get(i).local(), step);
    }
  }

  private void capture(Local captured, Step closure) {
    if (captured.name == null) {
      use(captured, closure);
    } else if (!captureIfForeign(captured)) {
      // In a loop, an assignment that is written before the closure also runs after it.
      Region loop = closure.region().loopSince(captured.time);
      captured.firstCapture =
          Math.min(captured.firstCapture, loop == null ? closure.time : loop.startTime);
    }
  }

  private void use(Local value, Step user) {
    if (!value.isConstant() && !captureIfForeign(value)) {
      value.uses++;
      if (value.source != null) {
        Region loop = user.region().loopSince(value.time);
        value.lastUse = Math.max(value.lastUse, loop == null ? user.time : loop.endTime);
      }
    }
  }

  private boolean captureIfForeign(Local local) {
    if (requireNonNull(local.scope).draft == draft) {
      return false;
    }
    draft.captures.add(local);
    return true;
  }
}
