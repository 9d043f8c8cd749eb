package dev.msgsend.codegen;

import dev.msgsend.codegen.Node.Jump;
import dev.msgsend.codegen.Node.Labelled;
import dev.msgsend.codegen.Node.Local;
import dev.msgsend.codegen.Node.NewClosure;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Read;
import dev.msgsend.codegen.Node.Write;
import dev.msgsend.codegen.Node.Yield;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Walks a routine backwards, so that it meets every use before the definition. It drops what
 * nothing needs, counts uses, and finds what closures capture and which variables need a cell.
 */
final class Liveness {
  private final Routine routine;

  /** The loops around the current node, outermost first. */
  private final List<Labelled> loops = new ArrayList<>();

  private Liveness(Routine routine) {
    this.routine = routine;
  }

  static void analyze(Routine routine) {
    routine.label.uses = routine.label.type == void.class ? 0 : 1;
    new Liveness(routine).block(routine.label.body);
  }

  private void block(Block block) {
    List<Node> kept = new ArrayList<>();
    for (int i = block.statements.size() - 1; i >= 0; i--) {
      Node node = block.statements.get(i);
      if (isNeeded(node)) {
        visit(node);
        kept.add(node);
      }
    }
    Collections.reverse(kept);
    block.statements = kept;
  }

  private static boolean isNeeded(Node node) {
    if (node instanceof Yield result) {
      return result.owner.uses > 0;
    }
    return node.uses > 0 || !node.isPure() || node.operands.stream().anyMatch(Operand::mayThrow);
  }

  private void visit(Node node) {
    if (node instanceof Jump jump && jump.target.uses == 0) {
      jump.operands = List.of();
    } else if (node instanceof Read read) {
      captureIfForeign(read.local);
    } else if (node instanceof Write write) {
      write.local.writtenByClosure |= captureIfForeign(write.local);
      write.local.writes.add(write.position);
    } else if (node instanceof NewClosure closure) {
      analyze(closure.routine);
      closure.routine.captures.forEach(captured -> capture(captured, closure));
    }
    for (Operand operand : node.operands) {
      use(operand.node(), node);
    }
    boolean loop = node instanceof Labelled labelled && labelled.repeats && loops.add(labelled);
    for (Block child : node.children()) {
      block(child);
    }
    if (loop) {
      loops.remove(loops.size() - 1);
    }
  }

  private void capture(Node captured, NewClosure closure) {
    if (captureIfForeign(captured)) {
      return;
    }
    if (captured instanceof Local local) {
      // In a loop, an assignment that is written before the closure also runs after it.
      local.firstCapture = Math.min(local.firstCapture, span(closure, local).start);
    } else {
      // Twice, since a captured value is not an operand that could be folded into its user.
      use(captured, closure);
      use(captured, closure);
    }
  }

  private void use(Node value, Node user) {
    if (value.block != null && !captureIfForeign(value)) {
      value.uses++;
      value.lastUse = Math.max(value.lastUse, span(user, value).position);
    }
  }

  /** The outermost loop that repeats the user but not the definition, or else the user itself. */
  private Node span(Node user, Node definition) {
    for (Labelled loop : loops) {
      if (loop.start > definition.position) {
        return loop;
      }
    }
    return user;
  }

  private boolean captureIfForeign(Node node) {
    if (node.belongsTo(routine)) {
      return false;
    }
    routine.captures.add(node);
    return true;
  }
}
