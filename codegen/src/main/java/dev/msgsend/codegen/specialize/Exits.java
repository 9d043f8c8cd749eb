package dev.msgsend.codegen.specialize;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.interpret.BareResult;
import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.Exit;
import dev.msgsend.codegen.interpret.Profile;
import dev.msgsend.codegen.interpret.Recipe;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Position;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes the ways out to the interpreter, after the rest of the routine. All guards between one
 * effect and the next share a {@link Checkpoint}: the interpreter resumes at the first of them, and
 * safely repeats what lies between. They differ only in the cause that they report.
 */
final class Exits {
  /** A point that the interpreter can go on from. */
  static final class Checkpoint {
    private final Frame frame;
    private final int position;
    private final State state;
    private final List<Stub> stubs = new ArrayList<>();

    private Checkpoint(Frame frame, int position, State state) {
      this.frame = frame;
      this.position = position;
      this.state = state;
    }
  }

  /**
   * The code that a failed guard jumps to. It sets the exit's number and goes on to its checkpoint.
   * The cause is null where a compiled loop just ends or pauses.
   */
  private record Stub(Mark mark, boolean catches, @Nullable Cause cause, boolean pauses) {}

  private final Walk walk;
  private final List<Checkpoint> checkpoints = new ArrayList<>();
  private int guesses;

  // For the checkpoint that is being described.
  private final Map<Known, Recipe> recipes = new HashMap<>();
  private final TreeSet<Integer> saved = new TreeSet<>();

  Exits(Walk walk) {
    this.walk = walk;
  }

  /** Where a guard jumps if it fails. The guess is that of the instruction at {@code blamed}. */
  Mark target(String cause, int blamed) {
    return guess(cause, blamed, null, false);
  }

  /** The handler of a call that declines by throwing. */
  Mark handler(String cause, @Nullable Method variant) {
    return guess(cause, walk.position, variant, true);
  }

  /** Ends the path with an exit. */
  void leave(String cause) {
    walk.out.jump(target(cause, walk.position));
    walk.follow(null);
  }

  /** Ends the path with an exit to the next instruction, this one having given the value. */
  void leaveWith(Known result, String cause) {
    int blamed = walk.position;
    walk.state().set(walk.instruction().result, result);
    walk.position++;
    walk.out.jump(target(cause, blamed));
    walk.position = blamed;
    walk.follow(null);
  }

  /**
   * Ends a path that leaves a compiled loop. It gets a checkpoint of its own: from an earlier one,
   * the interpreter would still be inside the loop, and would call the compiled code again.
   */
  void endLoop() {
    walk.state().checkpoint = null;
    walk.out.jump(add(new Stub(new Mark(), false, null, false)));
    walk.follow(null);
  }

  /** Where a compiled loop jumps from its start when its turn is over. */
  Mark pause() {
    return add(new Stub(new Mark(), false, null, true));
  }

  private Mark guess(String text, int blamed, @Nullable Method variant, boolean catches) {
    if (guesses++ == walk.specializer.state.forcedExit) {
      Mark forced = guess("an exit that a test forced", blamed, null, false);
      walk.guards.passIf(walk.out.constant(boolean.class, false), forced);
    }
    Profile profile = walk.frame.profile;
    Position where = walk.frame.guestPosition(blamed);
    Cause cause = new Cause(text, where, profile, blamed, profile.failures[blamed], variant);
    return add(new Stub(new Mark(), catches, cause, false));
  }

  private Mark add(Stub stub) {
    State state = walk.state();
    if (state.checkpoint == null) {
      state.checkpoint = new Checkpoint(walk.frame, walk.position, state.copy());
      checkpoints.add(state.checkpoint);
    }
    state.checkpoint.stubs.add(stub);
    return stub.mark;
  }

  void write() {
    if (checkpoints.isEmpty()) {
      return;
    }
    Assembler out = walk.out;
    out.line = 0;
    int number = out.register(int.class);
    List<Exit> exits = new ArrayList<>();
    List<SaveTree.Leaf> leaves = new ArrayList<>();
    for (Checkpoint checkpoint : checkpoints) {
      List<Exit.Frame> frames = describe(checkpoint);
      SaveTree.Leaf leaf = new SaveTree.Leaf(new Mark(), new ArrayList<>(saved));
      leaves.add(leaf);
      for (Stub stub : checkpoint.stubs) {
        out.place(stub.mark);
        if (stub.catches) {
          out.compute(Throwable.class, Opcode.CATCH_ALL);
        }
        out.assign(number, Opcode.MOVE, out.constant(exits.size()));
        out.jump(leaf.start());
        exits.add(new Exit(
            walk.specializer.speculation, frames, leaf.registers(), stub.cause, stub.pauses));
      }
    }
    SaveTree tree = new SaveTree(out);
    tree.write(leaves, 0);

    int answer = out.call(
        JavaCallee.quiet(
            Exit.class, "take", Object.class, List.class, int.class, List.class, Object.class),
        out.constant(List.class, exits),
        number,
        tree.list,
        walk.specializer.isLoop() ? 0 : out.constant(Object.class, null));
    Class<?> type = walk.specializer.type.returnType();
    answer = walk.specializer.returnsBare() ? out.call(BareResult.packer(type), answer) : answer;
    out.run(Opcode.RETURN, type == void.class ? new int[0] : new int[] {out.convert(answer, type)});
  }

  private List<Exit.Frame> describe(Checkpoint checkpoint) {
    recipes.clear();
    saved.clear();
    State state = checkpoint.state;
    List<Exit.Frame> frames = new ArrayList<>();
    frames.add(describe(
        state,
        checkpoint.frame,
        checkpoint.position,
        state.registers,
        checkpoint.frame.outline.liveness.before(checkpoint.position)));
    for (Frame.Call call = checkpoint.frame.call; call != null; call = call.frame().call) {
      frames.add(0, describe(state, call.frame(), call.position(), call.registers(), call.live()));
    }
    return frames;
  }

  private Exit.Frame describe(
      State state, Frame frame, int position, Registers registers, int[] live) {
    Map<Integer, Recipe> values = new HashMap<>();
    for (int register : live) {
      values.put(register, recipe(state, registers.get(register)));
    }
    Known instead = frame.call == null ? null : frame.call.instead();
    return new Exit.Frame(
        frame.body, position, values, instead == null ? null : recipe(state, instead));
  }

  private Recipe recipe(State state, Known value) {
    Recipe known = recipes.get(value);
    if (known != null) {
      return known;
    }
    List<Recipe> parts = new ArrayList<>();
    Recipe recipe = switch (value.form) {
      case CONSTANT -> new Recipe.Constant(value.value);
      case REGISTER -> new Recipe.Saved(value.register);
      case CLOSURE -> new Recipe.NewClosure(requireNonNull(value.code), parts);
      case INSTANCE -> Instances.recipe(value, parts);
      case ARRAY -> new Recipe.NewArray(value.type.getComponentType(), parts);
      case GENERATOR -> new Recipe.NewGenerator(requireNonNull(value.maker), parts);
      case KEYWORDS -> new Recipe.NewKeywords(value.names, parts);
      case CELL -> new Recipe.NewCell(parts);
      case HOME -> new Recipe.NewHome(recipe(state, state.content(value)));
    };
    // Its parts come after it is known, since they may lead back to it.
    recipes.put(value, recipe);
    if (value.form == Known.Form.REGISTER) {
      saved.add(value.register);
    } else if (value.isVirtual()) {
      boolean holdsOne = value.form == Known.Form.CELL || value.form == Known.Form.HOME;
      for (Known part : holdsOne ? List.of(value) : value.captures) {
        parts.add(recipe(state, value.form == Known.Form.CLOSURE ? part : state.content(part)));
      }
    }
    return recipe;
  }
}
