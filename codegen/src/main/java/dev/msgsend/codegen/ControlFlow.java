package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ATHROW;

import dev.msgsend.Closure;
import dev.msgsend.Home;
import dev.msgsend.codegen.Node.Catch;
import dev.msgsend.codegen.Node.Choice;
import dev.msgsend.codegen.Node.Compound;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Finally;
import dev.msgsend.codegen.Node.Given;
import dev.msgsend.codegen.Node.Jump;
import dev.msgsend.codegen.Node.Labelled;
import dev.msgsend.codegen.Node.NewClosure;
import dev.msgsend.codegen.Node.Operand;
import dev.msgsend.codegen.Node.Yield;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records the constructs that open scopes or jump, and follows the {@link Flow} through them. */
final class ControlFlow {
  /** An exit from a label that is still open. A null flow means from a closure, at any time. */
  private record Exit(Labelled target, @Nullable Flow flow) {}

  private final Recorder recorder;
  private final List<Exit> exits = new ArrayList<>();

  ControlFlow(Recorder recorder) {
    this.recorder = recorder;
  }

  void routine(Routine routine, Consumer<Body> code) {
    Flow outer = recorder.flow;
    routine.line = recorder.line;
    routine.label.start = recorder.tick();
    try {
      recorder.inside(routine.label.body, () -> {
        code.accept(body());
        if (recorder.flow.reachable() && routine.label.type != void.class) {
          throw recorder.error("the end of the body is reached without an answer");
        }
      });
    } finally {
      recorder.flow = outer;
      exits.removeIf(exit -> exit.target == routine.label);
    }
  }

  Node closure(Routine routine, Consumer<Body> code) {
    recorder.checkOpen();
    routine(routine, code);
    return recorder.add(new NewClosure(Closure.class, routine));
  }

  Node choose(Node condition, Function<Body, Value> then, Function<Body, Value> otherwise) {
    Choice choice = new Choice(recorder.operand(condition, boolean.class, "a condition"));
    Flow entry = begin(choice);
    Object known = condition instanceof Constant constant ? constant.value : null;
    Flow first = arm(choice, entry, Boolean.FALSE.equals(known), then);
    Flow second = arm(choice, entry, Boolean.TRUE.equals(known), otherwise);
    return end(choice, entry, first.merge(second));
  }

  private Flow arm(Choice choice, Flow entry, boolean pruned, Function<Body, Value> code) {
    boolean outer = recorder.pruned;
    recorder.pruned |= pruned;
    try {
      Block block = newBlock();
      choice.blocks.add(block);
      return yielding(choice, block, entry, code);
    } finally {
      recorder.pruned = outer;
      if (pruned) {
        choice.blocks.get(choice.blocks.size() - 1).statements.clear();
      }
    }
  }

  Node labelled(BiFunction<Body, Label, Value> code) {
    Labelled labelled = new Labelled(newBlock());
    Flow entry = begin(labelled);
    Label label = new Label(recorder, labelled);
    Flow after = yielding(labelled, labelled.body, entry, body -> code.apply(body, label));
    for (Exit exit : exits) {
      if (exit.target == labelled) {
        after = after.merge(exit.flow == null ? entry : exit.flow);
      }
    }
    exits.removeIf(exit -> exit.target == labelled);
    return end(labelled, entry, after);
  }

  Node tryCatch(
      Function<Body, Value> attempt,
      Class<? extends Throwable> type,
      BiFunction<Body, Value, Value> handler) {
    if (type == Home.Return.class) {
      throw recorder.error("a non-local return cannot be caught; use tryFinally to see it pass");
    }
    Block tried = newBlock();
    Block handling = newBlock();
    Catch node = new Catch(new Given(type, handling));
    node.blocks.addAll(List.of(tried, handling));
    Flow entry = begin(node);
    Flow normal = yielding(node, tried, entry, attempt);
    Value caught = recorder.value(node.caught);
    Flow handled = yielding(node, handling, entry, body -> handler.apply(body, caught));
    return end(node, entry, normal.merge(handled));
  }

  Node tryFinally(Function<Body, Value> attempt, Consumer<Body> cleanup) {
    Finally node = new Finally();
    node.blocks.addAll(List.of(newBlock(), newBlock()));
    Flow entry = begin(node);
    int firstExit = exits.size();
    Flow normal = yielding(node, node.blocks.get(0), entry, attempt);
    int lastExit = exits.size();
    recorder.flow = entry;
    recorder.inside(node.blocks.get(1), () -> cleanup.accept(body()));
    Flow cleaned = recorder.flow;
    for (int i = firstExit; i < lastExit; i++) {
      Exit exit = exits.get(i);
      if (exit.flow != null) {
        exits.set(i, new Exit(exit.target, exit.flow.through(cleaned)));
      }
    }
    return end(node, entry, normal.through(cleaned));
  }

  void raise(Node exception) {
    Operand thrown = recorder.operand(exception, Throwable.class, "raise");
    recorder.effect(void.class, List.of(thrown), code -> code.visitInsn(ATHROW));
    recorder.flow = Flow.UNREACHABLE;
  }

  void exit(Labelled target, @Nullable Node value) {
    checkLabel(target);
    Routine routine = target.body.routine;
    boolean answers = target == routine.label;
    boolean local = routine == recorder.current.routine;
    Node result = value == null ? Constant.nil() : value;
    List<Operand> operands =
        answers ? answer(routine, value) : List.of(new Operand(result, result.type));
    if (local) {
      Jump jump = recorder.add(new Jump(target, false, operands));
      if (!answers) {
        target.results.add(jump);
      }
    } else {
      if (answers && !operands.isEmpty()) {
        result = Arithmetic.cast(recorder, result, target.type);
      }
      // This yield is in no block: it only lets the value count towards the label's type.
      Yield counted = new Yield(target, new Operand(result, result.type));
      target.results.add(counted);
      recorder.effect(
          void.class,
          List.of(new Operand(target.home, Home.class), new Operand(result, Object.class)),
          code -> {
            code.invoke(Home.class, "unwind", Home.Return.class, Object.class);
            code.visitInsn(ATHROW);
          });
    }
    if (!answers && recorder.flow.reachable()) {
      exits.add(new Exit(target, local ? recorder.flow : null));
    }
    recorder.flow = Flow.UNREACHABLE;
  }

  private List<Operand> answer(Routine routine, @Nullable Node value) {
    Class<?> type = routine.label.type;
    if (type == void.class && value != null) {
      throw recorder.error("the result type is void, so the answer takes no value");
    }
    if (type != void.class && value == null) {
      throw recorder.error("the answer needs a value of type " + type.getSimpleName());
    }
    return value == null ? List.of() : List.of(recorder.operand(value, type, "the answer"));
  }

  void repeat(Labelled target) {
    checkLabel(target);
    if (target == target.body.routine.label) {
      throw recorder.error("a home cannot be repeated; put the body in a loop");
    }
    if (target.body.routine != recorder.current.routine) {
      throw recorder.error("a closure can exit an enclosing loop but cannot repeat it");
    }
    target.repeats |= recorder.flow.reachable();
    recorder.add(new Jump(target, true, List.of()));
    recorder.flow = Flow.UNREACHABLE;
  }

  Node isLive(Labelled target) {
    checkLabel(target);
    if (target.body.routine == recorder.current.routine) {
      return Constant.of(true);
    }
    return recorder.effect(
        boolean.class,
        List.of(new Operand(target.home, Home.class)),
        code -> code.invoke(Home.class, "isLive", boolean.class));
  }

  private void checkLabel(Labelled target) {
    recorder.checkOpen();
    if (!target.body.open) {
      throw recorder.error("a label is used after the end of its block");
    }
  }

  private Flow begin(Compound node) {
    recorder.checkOpen();
    node.start = recorder.tick();
    return recorder.flow;
  }

  private Flow yielding(Compound owner, Block block, Flow entry, Function<Body, Value> code) {
    recorder.flow = entry;
    recorder.inside(block, () -> {
      Value value = code.apply(body());
      // Code after a jump is dropped, and so is its value: it has no say in the owner's type. But
      // if the whole owner is dropped, later operations on its value must still find a type.
      if (recorder.flow.reachable() || (value != null && !entry.reachable())) {
        Node result = recorder.node(value);
        owner.results.add(recorder.add(new Yield(owner, new Operand(result, result.type))));
      }
    });
    return recorder.flow;
  }

  private Node end(Compound node, Flow entry, Flow after) {
    node.type = Conversions.common(
        node.results.stream().map(r -> r.operands.get(0).node()).toList());
    for (Node result : node.results) {
      result.operands = List.of(new Operand(result.operands.get(0).node(), node.type));
    }
    recorder.flow = after;
    return recorder.add(node, entry.reachable());
  }

  private Block newBlock() {
    return new Block(recorder.current.routine);
  }

  private Body body() {
    return new Body(recorder, recorder.current.routine);
  }
}
