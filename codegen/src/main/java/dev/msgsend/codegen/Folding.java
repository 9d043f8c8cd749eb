package dev.msgsend.codegen;

import dev.msgsend.codegen.Node.Catch;
import dev.msgsend.codegen.Node.Finally;
import dev.msgsend.codegen.Node.Jump;
import dev.msgsend.codegen.Node.Labelled;
import dev.msgsend.codegen.Node.NewClosure;
import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Read;
import dev.msgsend.codegen.Node.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * Rebuilds expression trees from a list of statements, so that temporaries stay on the operand
 * stack. A value is folded into its only user if it is the statement just before it, which never
 * changes the order of evaluation.
 *
 * <p>Some nodes are <em>pinned</em>, and run only on an empty stack: a handler discards the stack,
 * HotSpot cannot enter a running loop that has one, and a jump would leave operands behind.
 */
final class Folding {
  /** Keeps the emitter's recursion shallow, however long a chain of operations is. */
  private static final int MAX_HEIGHT = 48;

  private static final int UNPINNED = Integer.MAX_VALUE;
  private static final int ALWAYS_PINNED = 0;

  /** A statement, when its first part began, and the start of the outermost label it jumps to. */
  private record Tree(Node root, int start, int height, int reach) {}

  private Folding() {}

  static void apply(Routine routine) {
    fold(routine.label.body);
  }

  private static List<Tree> fold(Block block) {
    List<Tree> trees = new ArrayList<>();
    for (Node node : block.statements) {
      if (!(node instanceof Read read && read.isAlias())) {
        trees.add(grow(node, trees));
      }
    }
    block.statements = trees.stream().map(Tree::root).toList();
    return trees;
  }

  private static Tree grow(Node node, List<Tree> earlier) {
    if (node instanceof NewClosure closure) {
      apply(closure.routine);
    }
    List<Tree> parts = new ArrayList<>();
    for (Block child : node.children()) {
      parts.addAll(fold(child));
    }
    for (int i = node.operands.size() - 1; i >= 0 && !earlier.isEmpty(); i--) {
      Tree last = earlier.get(earlier.size() - 1);
      if (last.root == node.operands.get(i).node() && canFold(last, node, i)) {
        last.root.folded = true;
        parts.add(earlier.remove(earlier.size() - 1));
      }
    }
    int start = node.start;
    int height = 0;
    int reach = ownReach(node);
    for (Tree part : parts) {
      start = Math.min(start, part.start);
      height = Math.max(height, part.height);
      reach = Math.min(reach, part.reach);
    }
    return new Tree(node, start, height + 1, reach < node.start ? reach : UNPINNED);
  }

  private static boolean canFold(Tree tree, Node user, int index) {
    if (tree.root.uses != 1 || tree.height >= MAX_HEIGHT) {
      return false;
    }
    if (tree.reach != UNPINNED && (index > 0 || pushesFirst(user))) {
      return false;
    }
    // The operands before this one would now be loaded and converted before it runs, not after.
    return user.operands.subList(0, index).stream().noneMatch(o -> mustFollow(o, tree));
  }

  private static boolean mustFollow(Operand operand, Tree tree) {
    if (operand.node() instanceof Read read && read.isAlias()) {
      Integer write = read.local.writes.higher(tree.start);
      if (write != null && write < read.position) {
        return true;
      }
    }
    return operand.mayThrow() && !isPure(tree.root);
  }

  /** Whether the node and all that is folded into it can be skipped unnoticed. */
  static boolean isPure(Node node) {
    return node.isPure() && node.operands.stream().allMatch(Folding::isPure);
  }

  static boolean isPure(Operand operand) {
    return !operand.mayThrow() && (!operand.node().folded || isPure(operand.node()));
  }

  private static boolean pushesFirst(Node user) {
    return (user instanceof Op op && op.before != null)
        || (user instanceof Write write && write.local.needsCell());
  }

  private static int ownReach(Node node) {
    if (node instanceof Jump jump) {
      return jump.target.start;
    }
    boolean pinned = node instanceof Catch
        || node instanceof Finally
        || (node instanceof Op op && op.needsEmptyStack)
        || (node instanceof Labelled labelled && (labelled.repeats || labelled.home.uses > 0));
    return pinned ? ALWAYS_PINNED : UNPINNED;
  }
}
