package dev.msgsend.codegen;

import dev.msgsend.Home;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a body, and the value it yields. {@link Recorder} lists nodes in blocks in the
 * order they run; {@link Liveness} and {@link Folding} annotate them; {@link Emitter} writes them.
 */
abstract sealed class Node {
  /** A use of a node, which is converted to {@code as} on the way. */
  record Operand(Node node, Class<?> as) {
    boolean mayThrow() {
      return Conversions.mayThrow(node, as);
    }
  }

  Class<?> type;
  List<Operand> operands;

  /** The block whose end takes this value out of scope; null for a constant. */
  @Nullable
  Block block;

  int line;

  /** When the node was begun and completed, on a clock that ticks through a whole method. */
  int start;

  int position;

  int uses;
  int lastUse;

  /** Whether its only user computes it on the operand stack, so that it needs no slot. */
  boolean folded;

  int slot;

  Node(Class<?> type, List<Operand> operands) {
    this.type = type;
    this.operands = operands;
  }

  /** Whether the node itself has no effect and cannot throw. */
  boolean isPure() {
    return false;
  }

  List<Block> children() {
    return List.of();
  }

  final boolean belongsTo(Routine routine) {
    return block == null || block.routine == routine;
  }

  final boolean isNil() {
    return this instanceof Constant constant && constant.value == null;
  }

  static final class Constant extends Node {
    final @Nullable Object value;

    Constant(Class<?> type, @Nullable Object value) {
      super(type, List.of());
      this.value = value;
    }

    static Constant nil() {
      return new Constant(Object.class, null);
    }

    static Constant of(boolean value) {
      return new Constant(boolean.class, value);
    }
  }

  /** A value that is in a slot when its block starts: a parameter, a home, a caught exception. */
  static final class Given extends Node {
    /** Set if this is a method's self, whose JVM type depends on the whole body. */
    @Nullable
    Receiver selfOf;

    Given(Class<?> type, Block block) {
      super(type, List.of());
      this.block = block;
    }
  }

  /** Straight-line code: {@code before}, the operands, then {@code after}. */
  static final class Op extends Node {
    final boolean pure;
    final Consumer<Code> after;

    @Nullable
    Consumer<Code> before;

    boolean needsEmptyStack;

    Op(Class<?> type, boolean pure, List<Operand> operands, Consumer<Code> after) {
      super(type, operands);
      this.pure = pure;
      this.after = after;
    }

    @Override
    boolean isPure() {
      return pure;
    }
  }

  /** A boolean that is cheaper to branch on than to compute. */
  static final class Test extends Node {
    interface Branch {
      /** Consumes the operands, and jumps if the test's outcome is {@code sense}. */
      void emit(Code code, boolean sense, Code.Mark target);
    }

    final Branch branch;

    Test(List<Operand> operands, Branch branch) {
      super(boolean.class, operands);
      this.branch = branch;
    }

    @Override
    boolean isPure() {
      return true;
    }
  }

  static final class Logic extends Node {
    enum Kind {
      NOT,
      AND,
      OR
    }

    final Kind kind;

    Logic(Kind kind, List<Operand> operands) {
      super(boolean.class, operands);
      this.kind = kind;
    }

    @Override
    boolean isPure() {
      return true;
    }
  }

  /** A variable, and the statement that declares it. Its operand, if any, is its first value. */
  static final class Local extends Node {
    final String name;
    final NavigableSet<Integer> writes = new TreeSet<>();
    int firstCapture = Integer.MAX_VALUE;
    boolean writtenByClosure;

    Local(String name, Class<?> type, List<Operand> initial) {
      super(type, initial);
      this.name = name;
    }

    /** A closure may hold a copy of the value unless the variable can change after the capture. */
    boolean needsCell() {
      return writtenByClosure || writes.higher(firstCapture) != null;
    }
  }

  static final class Read extends Node {
    final Local local;

    Read(Local local) {
      super(local.type, List.of());
      this.local = local;
    }

    /** Whether the variable still holds this value at every use, so that no copy is needed. */
    boolean isAlias() {
      Integer write = local.writes.higher(position);
      return !local.needsCell() && (write == null || write >= lastUse);
    }

    @Override
    boolean isPure() {
      return true;
    }
  }

  static final class Write extends Node {
    final Local local;

    Write(Local local, Operand value) {
      super(void.class, List.of(value));
      this.local = local;
    }
  }

  static final class NewClosure extends Node {
    final Routine routine;

    NewClosure(Class<?> type, Routine routine) {
      super(type, List.of());
      this.routine = routine;
    }

    @Override
    boolean isPure() {
      return true;
    }
  }

  /** A node with blocks inside. Its type is known only once all its results are. */
  abstract static sealed class Compound extends Node {
    final List<Block> blocks = new ArrayList<>(2);

    /** The yields and exits that give it a value. */
    final List<Node> results = new ArrayList<>(2);

    Compound(List<Operand> operands) {
      super(Object.class, operands);
    }

    @Override
    final List<Block> children() {
      return blocks;
    }
  }

  /** Runs its first block if its operand is true, and otherwise its second. */
  static final class Choice extends Compound {
    Choice(Operand condition) {
      super(List.of(condition));
    }
  }

  /** A block that jumps can leave or restart. Every routine's body is one. */
  static final class Labelled extends Compound {
    final Block body;

    /** The token by which closures leave the block. It exists at run time only if it is used. */
    final Given home;

    boolean repeats;

    Labelled(Block body) {
      super(List.of());
      this.body = body;
      this.home = new Given(Home.class, body);
      blocks.add(body);
    }
  }

  /** Its blocks are the attempt and the handler. */
  static final class Catch extends Compound {
    final Given caught;

    Catch(Given caught) {
      super(List.of());
      this.caught = caught;
    }
  }

  /** Its blocks are the attempt and the clean-up. */
  static final class Finally extends Compound {
    Finally() {
      super(List.of());
    }
  }

  /** The last statement of a block that gives its owner a value. */
  static final class Yield extends Node {
    final Compound owner;

    Yield(Compound owner, Operand value) {
      super(void.class, List.of(value));
      this.owner = owner;
    }
  }

  /** Leaves or restarts a labelled block of the same routine. */
  static final class Jump extends Node {
    final Labelled target;
    final boolean restarts;

    Jump(Labelled target, boolean restarts, List<Operand> value) {
      super(void.class, value);
      this.target = target;
      this.restarts = restarts;
    }
  }
}
