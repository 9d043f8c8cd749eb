package dev.msgsend.codegen.specialize;

import dev.msgsend.Home;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.BodyClosure;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler.Mark;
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

  Known newCell() {
    return make(Known.Form.CELL, Cell.class, walk.operand(0));
  }

  Known openHome() {
    return make(Known.Form.HOME, Home.class, Known.truth(true));
  }

  Known getCell() {
    Known cell = walk.operand(0);
    return cell.isVirtual() ? walk.state().content(cell) : read(cell);
  }

  Known setCell() {
    Known cell = walk.operand(0);
    if (cell.isVirtual()) {
      walk.state().contents.put(cell, walk.operand(1));
    } else {
      write(cell, walk.operand(1));
      walk.state().effect();
    }
    return cell;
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

  Known end(Known home) {
    if (home.isVirtual()) {
      walk.state().contents.put(home, Known.truth(false));
    } else if (!home.isNil()) {
      walk.out.run(Opcode.END_HOME, walk.use(home, Home.class));
      walk.state().effect();
    }
    return home;
  }

  Known closure() {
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
    if (walk.remarks != null) {
      walk.remarks.gave(walk, held);
    }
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
