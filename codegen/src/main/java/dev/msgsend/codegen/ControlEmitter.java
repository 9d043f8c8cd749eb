package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;

import dev.msgsend.Home;
import dev.msgsend.codegen.Code.Mark;
import dev.msgsend.codegen.Node.Catch;
import dev.msgsend.codegen.Node.Choice;
import dev.msgsend.codegen.Node.Compound;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Finally;
import dev.msgsend.codegen.Node.Given;
import dev.msgsend.codegen.Node.Jump;
import dev.msgsend.codegen.Node.Labelled;
import dev.msgsend.codegen.Node.Logic;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Test;
import dev.msgsend.codegen.Node.Yield;
import dev.msgsend.codegen.Regions.Region;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Writes branches, loops, jumps and exception handlers for an {@link Emitter}. */
final class ControlEmitter {
  /** Where jumps to a label go, and how many regions are open there. */
  private record Target(Mark start, Mark end, int depth) {}

  private final Emitter emitter;
  private final Code code;
  private final Routine routine;
  private final boolean answersObject;
  private final Regions regions;
  private final Map<Labelled, Target> targets = new HashMap<>();
  private final Set<Node> homes = new HashSet<>();

  ControlEmitter(Emitter emitter, Code code, Routine routine, boolean answersObject) {
    this.emitter = emitter;
    this.code = code;
    this.routine = routine;
    this.answersObject = answersObject;
    this.regions = new Regions(code);
  }

  void routine() {
    labelled(routine.label);
    answer();
  }

  private void answer() {
    Class<?> type = routine.label.type;
    if (answersObject && type == void.class) {
      code.visitInsn(ACONST_NULL);
    } else if (answersObject) {
      code.convert(type, Object.class);
    }
    code.typed(IRETURN, answersObject ? Object.class : type);
  }

  void compute(Node node) {
    if (node instanceof Choice choice) {
      choice(choice, result(choice), arm -> null);
    } else if (node instanceof Labelled labelled) {
      labelled(labelled);
    } else if (node instanceof Catch attempt) {
      tryCatch(attempt);
    } else if (node instanceof Finally attempt) {
      tryFinally(attempt);
    } else {
      jump((Jump) node);
    }
  }

  private Consumer<Operand> result(Compound owner) {
    return operand -> {
      emitter.push(operand, owner);
      code.settle(owner.type);
    };
  }

  /** Jumps if the condition's value is {@code sense}, and otherwise falls through. */
  private void branch(Operand condition, Node user, boolean sense, Mark target) {
    Node node = condition.node();
    if (node instanceof Constant constant) {
      if (Boolean.valueOf(sense).equals(constant.value)) {
        code.jump(GOTO, target);
      }
    } else if (node.folded && (node instanceof Test || node instanceof Logic)) {
      test(node, sense, target);
    } else if (node.folded && node instanceof Choice choice && choice.type == boolean.class) {
      Mark next = new Mark();
      choice(
          choice,
          operand -> branch(operand, choice, sense, target),
          arm -> only(arm) instanceof Yield last
                  && last.operands.get(0).node() instanceof Constant constant
              ? (Boolean.valueOf(sense).equals(constant.value) ? target : next)
              : null);
      code.place(next);
    } else {
      emitter.push(condition, user);
      code.jump(sense ? IFNE : IFEQ, target);
    }
  }

  void test(Node node, boolean sense, Mark target) {
    if (node instanceof Test test) {
      emitter.operands(test);
      test.branch.emit(code, sense, target);
      return;
    }
    Logic.Kind kind = ((Logic) node).kind;
    Operand left = node.operands.get(0);
    if (kind == Logic.Kind.NOT) {
      branch(left, node, !sense, target);
    } else if (Folding.isPure(node.operands.get(1))) {
      boolean decisive = kind == Logic.Kind.OR;
      Mark next = new Mark();
      branch(left, node, decisive, sense == decisive ? target : next);
      branch(node.operands.get(1), node, sense, target);
      code.place(next);
    } else {
      emitter.operands(node);
      code.visitInsn(kind == Logic.Kind.AND ? IAND : IOR);
      code.jump(sense ? IFNE : IFEQ, target);
    }
  }

  /** An arm that only goes somewhere needs no code: the condition can jump there itself. */
  private void choice(
      Choice choice, Consumer<Operand> result, Function<Block, @Nullable Mark> known) {
    Operand condition = choice.operands.get(0);
    Mark end = new Mark();
    for (int i = 1; i >= 0; i--) {
      Block arm = choice.blocks.get(i);
      Mark shortcut = arm.statements.isEmpty() ? end : plainJump(arm);
      shortcut = shortcut == null ? known.apply(arm) : shortcut;
      if (shortcut != null) {
        branch(condition, choice, i == 0, shortcut);
        emitter.block(choice.blocks.get(1 - i), result);
        code.place(end);
        return;
      }
    }
    Mark otherwise = new Mark();
    branch(condition, choice, false, otherwise);
    emitter.block(choice.blocks.get(0), result);
    code.jump(GOTO, end);
    code.place(otherwise);
    emitter.block(choice.blocks.get(1), result);
    code.place(end);
  }

  private @Nullable Mark plainJump(Block arm) {
    if (only(arm) instanceof Jump jump && jump.operands.isEmpty()) {
      Target target = target(jump);
      if (!regions.hasCleanup(target.depth)) {
        return jump.restarts ? target.start : target.end;
      }
    }
    return null;
  }

  private static @Nullable Node only(Block block) {
    return block.statements.size() == 1 ? block.statements.get(0) : null;
  }

  private Target target(Jump jump) {
    return Objects.requireNonNull(targets.get(jump.target));
  }

  private void jump(Jump jump) {
    Target target = target(jump);
    boolean returns = jump.target == routine.label && jump.target.home.uses == 0;
    if (returns && regions.depth() == 0 && !jump.operands.isEmpty()) {
      answer(jump.operands.get(0), jump);
      return;
    }
    emitter.operands(jump);
    Class<?> type = jump.operands.isEmpty() ? void.class : jump.target.type;
    code.settle(type);
    int slot = regions.hasCleanup(target.depth) ? save(type) : -1;
    regions.jumpOut(target.depth, () -> {
      restore(slot, type);
      if (returns) {
        answer();
      } else {
        code.jump(GOTO, jump.restarts ? target.start : target.end);
      }
    });
  }

  /** Returns from each arm of a choice, which is shorter than meeting first. */
  private void answer(Operand value, Node user) {
    Class<?> type = routine.label.type;
    if (value.node().folded
        && value.node() instanceof Choice choice
        && (choice.type == type || type == Object.class)) {
      choice(choice, operand -> answer(new Operand(operand.node(), type), choice), arm -> null);
    } else {
      emitter.push(value, user);
      answer();
    }
  }

  private void labelled(Labelled node) {
    Given home = node.home;
    if (home.uses > 0) {
      code.visitInsn(ACONST_NULL);
      homes.add(home);
      home.slot = save(Home.class);
      regions.enter(() -> exit(home));
    }
    Target target = new Target(new Mark(), new Mark(), regions.depth());
    targets.put(node, target);
    code.place(target.start);
    emitter.block(node.body, result(node));
    if (home.uses == 0) {
      code.place(target.end);
      return;
    }
    Region region = regions.leave();
    code.jump(GOTO, target.end);
    Mark passOn = new Mark();
    regions.handle(region, Home.Return.class);
    code.load(home.slot, Home.class);
    code.jump(IFNULL, passOn);
    code.visitInsn(DUP);
    code.invoke(Home.Return.class, "home", Home.class);
    code.load(home.slot, Home.class);
    code.jump(IF_ACMPNE, passOn);
    if (node.uses > 0) {
      code.invoke(Home.Return.class, "value", Object.class);
      code.convert(Object.class, node.type);
    } else {
      code.visitInsn(POP);
    }
    code.jump(GOTO, target.end);
    regions.handle(region, null);
    exit(home);
    code.visitInsn(ATHROW);
    // Not shared with the handler above: the two exception types would merge to Object.
    code.place(passOn);
    exit(home);
    code.visitInsn(ATHROW);
    code.place(target.end);
    exit(home);
    code.free(home.slot, Home.class);
  }

  /**
   * Makes the node's {@link Home} if it is one of this method's and has not been made. A path that
   * makes no closure then allocates nothing, which also spares escape analysis much work.
   */
  void makeIfHome(Node node) {
    if (homes.contains(node)) {
      Mark made = new Mark();
      code.load(node.slot, Home.class);
      code.jump(IFNONNULL, made);
      code.visitTypeInsn(NEW, Type.getInternalName(Home.class));
      code.visitInsn(DUP);
      code.visitMethodInsn(INVOKESPECIAL, Type.getInternalName(Home.class), "<init>", "()V", false);
      code.store(node.slot, Home.class);
      code.place(made);
    }
  }

  private void exit(Given home) {
    Mark done = new Mark();
    code.load(home.slot, Home.class);
    code.jump(IFNULL, done);
    code.load(home.slot, Home.class);
    code.invoke(Home.class, "end", void.class);
    code.place(done);
  }

  private void tryCatch(Catch node) {
    Given caught = node.caught;
    Mark end = new Mark();
    regions.enter(null);
    emitter.block(node.blocks.get(0), result(node));
    Region region = regions.leave();
    code.jump(GOTO, end);
    if (caught.type.isAssignableFrom(Home.Return.class)) {
      regions.handle(region, Home.Return.class);
      code.visitInsn(ATHROW);
    }
    if (code.loader.canUse(caught.type)) {
      regions.handle(region, caught.type);
    } else {
      Mark matches = new Mark();
      regions.handle(region, null);
      code.visitInsn(DUP);
      code.instanceOf(caught.type);
      code.jump(IFNE, matches);
      code.visitInsn(ATHROW);
      code.place(matches);
    }
    caught.slot = save(caught.type);
    emitter.block(node.blocks.get(1), result(node));
    code.free(caught.slot, caught.type);
    code.place(end);
  }

  private void tryFinally(Finally node) {
    Runnable cleanup = () -> emitter.block(node.blocks.get(1), operand -> {});
    Class<?> type = node.uses > 0 ? node.type : void.class;
    Mark end = new Mark();
    regions.enter(cleanup);
    emitter.block(node.blocks.get(0), result(node));
    Region region = regions.leave();
    int slot = save(type);
    cleanup.run();
    restore(slot, type);
    code.jump(GOTO, end);
    regions.handle(region, null);
    slot = save(Throwable.class);
    cleanup.run();
    restore(slot, Throwable.class);
    code.visitInsn(ATHROW);
    code.place(end);
  }

  /** Moves the top of the stack to a fresh slot, and returns the slot or -1. */
  private int save(Class<?> type) {
    if (type == void.class) {
      return -1;
    }
    int slot = code.allocate(type);
    code.store(slot, type);
    return slot;
  }

  private void restore(int slot, Class<?> type) {
    if (slot >= 0) {
      code.load(slot, type);
      code.free(slot, type);
    }
  }
}
