package dev.msgsend.codegen;

import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Node.Constant;
import dev.msgsend.codegen.Node.Op;
import dev.msgsend.codegen.Node.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cursor of one method while its body is being written: appends nodes to the innermost open
 * block, and checks each as it comes, so that a mistake is reported by the call that made it.
 */
final class Recorder {
  static final int MAX_NESTING = 500;

  /** Of the JVM's 255 parameter slots, guards and method handles need a few for themselves. */
  static final int MAX_SLOTS = 250;

  final Unit unit;
  final Routine outermost;
  final ControlFlow control = new ControlFlow(this);
  Block current;
  Flow flow = Flow.START;
  int line;

  /** Inside a branch that a constant condition rules out, where impossible casts are harmless. */
  boolean pruned;

  /** How many messages were begun and not yet sent. */
  int unsent;

  private int clock;
  private int depth;

  Recorder(Unit unit, Routine routine) {
    this.unit = unit;
    this.outermost = routine;
    this.current = routine.label.body;
  }

  int tick() {
    return ++clock;
  }

  /** Runs the user's code with the block as the innermost scope. */
  void inside(Block block, Runnable code) {
    if (depth > MAX_NESTING) {
      throw error("scopes are nested more than " + MAX_NESTING + " deep");
    }
    Block outer = current;
    int outerLine = line;
    current = block;
    block.open = true;
    depth++;
    int unsentBefore = unsent;
    try {
      code.run();
      if (unsent > unsentBefore) {
        throw error("a message is begun but never sent; end it with sendTo or sendToSuper");
      }
    } finally {
      depth--;
      block.open = false;
      current = outer;
      line = outerLine;
    }
  }

  /** Appends the node, unless nothing can reach it. */
  <N extends Node> N add(N node) {
    return add(node, flow.reachable());
  }

  <N extends Node> N add(N node, boolean reachable) {
    checkOpen();
    node.block = current;
    node.line = line;
    node.position = tick();
    if (node.start == 0) {
      node.start = node.position;
    }
    if (reachable) {
      current.statements.add(node);
    }
    return node;
  }

  Op effect(Class<?> type, List<Operand> operands, Consumer<Code> after) {
    return add(new Op(type, false, operands, after));
  }

  Op pure(Class<?> type, List<Operand> operands, Consumer<Code> after) {
    return add(new Op(type, true, operands, after));
  }

  /** Hands a node to the user. An operation without a result yields nil. */
  Value value(Node node) {
    return new Value(this, node.type == void.class ? Constant.nil() : node);
  }

  /** Takes a value from the user. */
  Node node(@Nullable Value value) {
    checkOpen();
    if (value == null) {
      throw error("a Value is null; use nil() for the guest's null");
    }
    if (value.recorder != this) {
      throw error("a value of another method is used here");
    }
    checkInScope(value.node);
    return value.node;
  }

  List<Node> nodes(Value[] values) {
    return nodes(Arrays.asList(values));
  }

  List<Node> nodes(List<Value> values) {
    checkOpen();
    List<Node> nodes = new ArrayList<>(values.size());
    for (Value value : values) {
      nodes.add(node(value));
    }
    return nodes;
  }

  void checkInScope(Node node) {
    checkOpen();
    if (node.block != null && !node.block.open) {
      String what = node instanceof Node.Local local ? "variable '" + local.name + "'" : "a value";
      String from = node.line > 0 ? " from line " + node.line : "";
      throw error(what + from + " is used after the end of its scope");
    }
  }

  void checkOpen() {
    if (!current.open) {
      throw error(
          "the body is finished, so its values and variables are out of scope; keep lasting state in a global");
    }
  }

  /** A use of the node where {@code role} needs the given type. */
  Operand operand(Node node, Class<?> type, String role) {
    if (!pruned && !Conversions.isImplicit(node, type)) {
      throw error(role + " needs " + type.getSimpleName() + " but is given " + describe(node));
    }
    return new Operand(node, type);
  }

  /** A use of the node at a call site: a primitive stays unboxed, and any object is an Object. */
  static Operand erased(Node node) {
    return new Operand(node, node.type.isPrimitive() ? node.type : Object.class);
  }

  void checkSlots(List<Operand> operands, String what) {
    if (operands.stream().mapToInt(operand -> Conversions.slots(operand.as())).sum() > MAX_SLOTS) {
      throw error(
          what + " passes more than " + MAX_SLOTS + " values (a long or a double counts as two)");
    }
  }

  Class<?> checkValueType(Class<?> type, String role) {
    if (Objects.requireNonNull(type, "type") == void.class) {
      throw error(role + " cannot be void");
    }
    return type;
  }

  Receiver receiver(Routine routine, String need) {
    checkInScope(routine.thisClosure);
    if (routine.receiver == null) {
      throw error(need + " needs a method, and this code is not inside one");
    }
    return routine.receiver;
  }

  Selector selector(String name) {
    return unit.checkName(current.routine.origin, line, "selector", name);
  }

  String name(String kind, String name) {
    return unit.checkName(current.routine.origin, line, kind, name).name();
  }

  /** Refuses more arguments than the runtime can pass. */
  void checkArguments(int count) {
    try {
      Signature.objects(count);
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  BuildException error(String problem) {
    return current.routine.error(line, problem);
  }

  static String describe(Node node) {
    return node.isNil() ? "nil" : node.type.getSimpleName();
  }

  static String count(int n, String noun) {
    return n + " " + noun + (n == 1 ? "" : "s");
  }
}
