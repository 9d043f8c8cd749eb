package dev.msgsend.codegen.specialize;

import dev.msgsend.Home;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.layout.NumberBox;
import java.util.List;

/** Specializes cells, homes and new closures. */
final class Memory {
  private final Walk walk;

  Memory(Walk walk) {
    this.walk = walk;
  }

  Known access(Instruction each) {
    Known target = each.operandCount() == 0 ? Known.nil() : walk.operand(0);
    State state = walk.state();
    return switch (each.code) {
      case NEW_CLOSURE -> closure();
      case NEW_CELL -> make(Known.Form.CELL, Cell.class, target);
      case OPEN_HOME -> make(Known.Form.HOME, Home.class, Known.truth(true));
      case NEED_HOME -> target.isVirtual() ? target : walk.copy();
      case END_HOME -> {
        end(target);
        yield target;
      }
      case IS_LIVE -> target.isVirtual() ? state.content(target) : walk.copy();
      case GET_CELL -> target.isVirtual() ? state.content(target) : read(target);
      default -> {
        if (target.isVirtual()) {
          state.contents.put(target, walk.operand(1));
        } else {
          write(target, walk.operand(1));
          state.effect();
        }
        yield target;
      }
    };
  }

  private Known make(Known.Form form, Class<?> type, Known content) {
    Lessons.Allocation allocation = walk.frame.lessons.allocation(walk.position);
    if (allocation.escapes) {
      return form == Known.Form.HOME ? Known.constant(Home.class, null) : walk.copy();
    }
    Known virtual = Known.virtual(form, type, allocation);
    walk.state().contents.put(virtual, content);
    return virtual;
  }

  void end(Known home) {
    if (home.isVirtual()) {
      walk.state().contents.put(home, Known.truth(false));
    } else if (!home.isNil()) {
      walk.out.run(Opcode.END_HOME, walk.use(home, Home.class));
      walk.state().effect();
    }
  }

  private Known closure() {
    AdaptiveBody code = walk.frame.body.nested(walk.position);
    Lessons.Allocation allocation = walk.frame.lessons.allocation(walk.position);
    List<Known> captures = walk.operands();
    Known closure;
    if (allocation.escapes || code.knownClosureClass() == null) {
      int[] operands = new int[captures.size()];
      for (int i = 0; i < operands.length; i++) {

        operands[i] = walk.use(captures.get(i), Object.class);
      }
      walk.out.handler = code.knownClosureClass() == null ? walk.control.handler() : null;
      closure = Known.register(
          BodyClosure.class,
          SharedState.closure(walk.out, code, code.knownClosureClass(), operands));
      walk.out.handler = null;
      walk.helperBytes += HelperBytes.NEW_CLOSURE;
    } else {
      closure = Known.virtual(Known.Form.CLOSURE, BodyClosure.class, allocation);
    }
    closure.code = code;
    closure.captures = captures;
    return closure;
  }

  private Known read(Known cell) {
    Known held = walk.compute(Object.class, Opcode.GET_CELL, walk.use(cell, Cell.class));
    return walk.specializer.unboxes
        ? walk.guards.unwrap(held, walk.frame.profile.kinds[walk.position])
        : held;
  }

  /**
   * Stores in a cell. A number gets a reusable {@link NumberBox} only at a store that has been seen
   * to replace a number of its kind.
   */
  private void write(Known cell, Known value) {
    Class<?> bare = walk.bareType(value);
    if (!walk.specializer.unboxes
        || (bare != long.class && bare != double.class)
        || (walk.frame.profile.kinds[walk.position] & Kinds.ofType(bare)) == 0) {
      walk.copy();
      return;
    }
    int holder = walk.use(cell, Cell.class);
    int number = walk.use(value, bare);
    int held = walk.out.compute(Object.class, Opcode.GET_CELL, holder);
    Mark done = new Mark();
    walk.out.run(Opcode.SET_CELL, holder, overwriteOrBox(walk, held, number, done));
    walk.out.place(done);
  }

  /**
   * Writes a store of the number into {@code held}, which goes on at {@code done}, if that is a box
   * of its kind. Otherwise the walk goes on, and gets a new box to put in its place.
   */
  static int overwriteOrBox(Walk walk, int held, int number, Mark done) {
    Class<?> type = walk.out.type(number);
    JavaCallee overwrite =
        JavaCallee.quiet(NumberBox.class, "overwrite", boolean.class, Object.class, type);
    walk.guards.passUnless(walk.call(overwrite, held, number).register, done);
    return walk.call(JavaCallee.quiet(NumberBox.class, "of", Object.class, type), number).register;
  }
}
