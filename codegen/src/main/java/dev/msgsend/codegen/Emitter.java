package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.GOTO;

import dev.msgsend.codegen.Code.Mark;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Given;
import dev.msgsend.codegen.Node.Local;
import dev.msgsend.codegen.Node.Logic;
import dev.msgsend.codegen.Node.NewClosure;
import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Read;
import dev.msgsend.codegen.Node.Test;
import dev.msgsend.codegen.Node.Write;
import dev.msgsend.codegen.Node.Yield;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.Type;

/**
 * Writes one routine's statements and expressions, and leaves control flow to
 * {@link ControlEmitter}. It tries for few bytes, since HotSpot decides by size what to inline.
 */
final class Emitter {
  static final String TOO_LARGE =
      "the code exceeds the JVM's limit of 65,535 bytes for one method; split it";
  static final String TOO_COMPLEX =
      "the code has too many branches and variables for one method; split it";
  private static final int MAX_BYTES = 65_535;

  /** Stops nested clean-ups, whose copies multiply, long before they fill the memory. */
  private static final int MAX_NODES = 200_000;

  private final Routine routine;
  private final Code code;
  private final @Nullable ClosureClass closure;
  private final String closurePrefix;
  private final ControlEmitter control;
  private int line;
  private int nodes;

  Emitter(Routine routine, Code code, @Nullable ClosureClass closure, String closurePrefix) {
    this.routine = routine;
    this.code = code;
    this.closure = closure;
    this.closurePrefix = closurePrefix;
    this.control = new ControlEmitter(this, code, routine, closure != null);
  }

  /** Writes the body. The caller has given the parameters their slots. */
  void emit() {
    try {
      emitBody();
    } catch (LimitExceededException e) {
      throw routine.error(line, TOO_COMPLEX);
    }
  }

  private void emitBody() {
    Label start = code.here();
    control.routine();
    Label end = code.here();
    if (end.getOffset() > MAX_BYTES) {
      throw routine.error(line, TOO_LARGE);
    }
    if (routine.receiver != null && routine.receiver.self.belongsTo(routine)) {
      name("self", routine.receiver.jvmType(), routine.receiver.self.slot, start, end);
    }
    try {
      code.finish();
    } catch (RuntimeException | AssertionError e) {
      // ASM fails in several ways on a stack that does not add up.
      if (code.file.unit.handWritten == null || e instanceof LimitExceededException) {
        throw e;
      }
      throw code.file.unit.blameHandWritten(routine, e);
    }
  }

  /** Writes the block, and passes what it yields, if anything, to {@code result}. */
  void block(Block block, Consumer<Operand> result) {
    Queue<Node> temporaries = new PriorityQueue<>(Comparator.comparingInt(node -> node.lastUse));
    Map<Local, Label> locals = new LinkedHashMap<>();
    for (Node node : block.statements) {
      if (!code.isReachable()) {
        break;
      }
      if (node instanceof Yield) {
        line(node.line);
        result.accept(node.operands.get(0));
      } else if (node instanceof Local local) {
        declare(local);
        locals.put(local, code.here());
      } else {
        compute(node);
      }
      while (!temporaries.isEmpty() && temporaries.element().lastUse <= node.position) {
        Node dead = temporaries.remove();
        code.free(dead.slot, dead.type);
      }
      if (node.uses > 0) {
        node.slot = code.allocate(node.type);
        code.store(node.slot, node.type);
        temporaries.add(node);
      } else if (!(node instanceof Local || node instanceof Node.Compound)) {
        code.pop(node.type);
      }
    }
    temporaries.forEach(node -> code.free(node.slot, node.type));
    locals.forEach((local, start) -> {
      name(
          local.name,
          Type.getType(code.loader.erase(slotType(local))),
          local.slot,
          start,
          code.here());
      code.free(local.slot, slotType(local));
    });
  }

  private void declare(Local local) {
    Operand initial = local.operands.isEmpty() ? null : local.operands.get(0);
    if (initial != null && canAdoptSlot(local, initial.node())) {
      local.slot = initial.node().slot;
      return;
    }
    line(local.line);
    if (local.needsCell()) {
      if (initial == null) {
        code.constant(Cells.zero(local.type), local.type);
      } else {
        push(initial, local);
      }
      Cells.create(code, local.type);
    } else if (initial != null) {
      push(initial, local);
      code.settle(local.type);
    }
    local.slot = code.allocate(slotType(local));
    if (initial != null || local.needsCell()) {
      code.store(local.slot, slotType(local));
    }
  }

  /** A variable that only gives an argument a name can live where the argument does. */
  private boolean canAdoptSlot(Local local, Node initial) {
    return initial instanceof Given
        && routine.arguments.contains(initial)
        && initial.uses == 1
        && initial.type == local.type
        && local.block == routine.label.body
        && !local.needsCell();
  }

  /** Runs a node. Its result is left on the stack, except that of a compound that nobody uses. */
  private void compute(Node node) {
    if (++nodes > MAX_NODES) {
      throw routine.error(node.line, TOO_LARGE);
    }
    if (node instanceof Op op) {
      if (op.before != null) {
        line(op.line);
        op.before.accept(code);
      }
      operands(op);
      op.after.accept(code);
    } else if (node instanceof Test || node instanceof Logic) {
      Mark no = new Mark();
      Mark end = new Mark();
      control.test(node, false, no);
      code.integer(1);
      code.jump(GOTO, end);
      code.place(no);
      code.integer(0);
      code.place(end);
    } else if (node instanceof Read read) {
      line(read.line);
      load(read.local);
      if (read.local.needsCell()) {
        Cells.get(code, read.type);
      }
    } else if (node instanceof Write write) {
      write(write);
    } else if (node instanceof NewClosure created) {
      line(created.line);
      created.routine.captures.forEach(control::makeIfHome);
      created.routine.captures.forEach(this::load);
      code.file.unit.closureClass(created.routine, closurePrefix).create(code);
    } else {
      control.compute(node);
    }
  }

  private void write(Write write) {
    Local local = write.local;
    if (local.needsCell()) {
      line(write.line);
      load(local);
      operands(write);
      Cells.set(code, local.type);
    } else {
      operands(write);
      code.settle(local.type);
      code.store(local.slot, local.type);
    }
  }

  void operands(Node user) {
    for (Operand operand : user.operands) {
      push(operand, user);
    }
    line(user.line);
  }

  /** Pushes the operand. A conversion that fails does so on the user's line. */
  void push(Operand operand, Node user) {
    Node node = operand.node();
    if (node.folded) {
      compute(node);
    }
    line(user.line);
    if (node instanceof Constant constant) {
      code.constant(constant.value, operand.as());
      return;
    }
    if (!node.folded) {
      load(node);
    }
    code.convert(node.type, operand.as());
  }

  /** Loads what a slot or a capture holds: for a variable with a cell, that is the cell. */
  private void load(Node node) {
    if (closure != null && !node.belongsTo(routine)) {
      closure.loadCapture(code, node);
    } else if (node instanceof Read read && read.isAlias()) {
      load(read.local);
    } else {
      code.load(node.slot, slotType(node));
    }
  }

  private Class<?> slotType(Node node) {
    return Cells.storageType(code.file.unit, node);
  }

  void line(int next) {
    if (next != line && code.isReachable()) {
      Label start = code.here();
      if (start.getOffset() > MAX_BYTES) {
        throw routine.error(line, TOO_LARGE);
      }
      line = next;
      code.lineAt(start, next);
    }
  }

  private void name(String name, Type type, int slot, Label start, Label end) {
    if (start.getOffset() < end.getOffset()) {
      code.writer.visitLocalVariable(
          JvmNames.legal(name), type.getDescriptor(), null, start, end, slot);
    }
  }
}
