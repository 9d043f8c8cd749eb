package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * The cursor of one method while its body is being written. It appends steps to the innermost open
 * draft and checks each as it comes, so that a mistake is reported by the call that made it.
 */
public final class Recorder {
  static final int MAX_NESTING = 500;

  /**
   * The most captures of a closure, and values of a Java call. The JVM allows 255 parameter slots,
   * of which guards and method handles need a few.
   */
  static final int MAX_SLOTS = 250;

  public final Jumps jumps = new Jumps(this);

  public final Variables variables = new Variables(this);

  /** The constant {@code null}, which most statements give. */
  public final Local nil = Local.nil();

  final DynRuntime runtime;
  final Lookup access;

  Scope scope;
  Region region;
  Assignments flow = Assignments.START;
  int line;

  /** Inside a branch that a constant condition rules out, where impossible casts are harmless. */
  boolean pruned;

  /** How many messages were begun and not yet sent. */
  int unsent;

  private final Draft outermost;
  private int clock;

  public Recorder(DynRuntime runtime, Lookup access, Draft draft) {
    this.runtime = runtime;
    this.access = access;

    this.outermost = draft;
    this.scope = draft.scope;
    this.region = draft.label;
    begin(draft);
  }

  /**
   * Ends the outermost draft, and gives its routine.
   *
   * @param namedVariables whether to keep each variable to the end of its scope, for a debugger
   * @param alwaysTakesContext whether a method takes a context even if it does not use one
   */
  public Routine finish(boolean namedVariables, boolean alwaysTakesContext) {
    end(outermost);
    if (alwaysTakesContext && outermost.receiver != null) {
      outermost.receiver.context.uses++;
    }
    Usage.analyze(outermost);
    return new Lowering(
            outermost,
            new Lowering.Settings(
                namedVariables,
                !runtime.options().numberIdentity(),
                isStoppable(),
                new HashMap<>()))
        .lower();
  }

  /** Makes every later use of the body a mistake, even if the user's code has thrown. */
  public void abandon() {
    outermost.scope.open = false;
  }

  void begin(Draft draft) {
    draft.position = draft.position.at(line, null);
    draft.label.startTime = tick();
    region = draft.label;
    addAlways(Step.on(Step.Kind.OPEN, region, List.of()));
  }

  void end(Draft draft) {
    if (flow.reachable && draft.label.result.type != void.class) {
      if (!draft.isGenerator) {
        throw error("the end of the body is reached without an answer");
      }
      jumps.exit(draft.label, Local.nil());
    } else if (flow.reachable) {
      jumps.exit(draft.label, null);
    }
    endScope();
    addAlways(Step.on(Step.Kind.CLOSE, draft.label, List.of()));
    draft.label.endTime = tick();
    draft.scope.open = false;
  }

  /** Does what the end of every scope needs. */
  void endScope() {
    if (unsent > scope.outerUnsent) {
      throw error("a message is begun but never sent; end it with sendTo or sendToSuper");
    }
    if (!scope.variables.isEmpty()) {
      List<Operand> operands = new ArrayList<>();
      for (Local variable : scope.variables) {
        operands.add(new Operand(variable, variable.type));
      }
      Step step = new Step(Step.Kind.OP, operands);
      step.op = Opcode.END_SCOPE;
      addAlways(step);
    }
  }

  boolean isStoppable() {
    return runtime.options().stopping();
  }

  int tick() {
    return ++clock;
  }

  /** The draft that steps go to. */
  public Draft draft() {
    return scope.draft;
  }

  /** Whether running code can get here. */
  public boolean isReachable() {
    return flow.reachable;
  }

  /** Sets the line of what follows in this scope. */
  public void line(int next) {
    checkOpen();
    if (next < 1) {
      throw error("lines count from 1, and " + next + " is not one");
    }
    line = next;
    scope.draft.hasNewLine = flow.reachable;
  }

  /** Appends the step, unless nothing can reach it. */
  void add(Step step) {
    checkOpen();
    if (flow.reachable) {
      addAlways(step);
    }
  }

  /**
   * Appends a step that gives the code its shape, and so is needed whether it is reached or not.
   */
  void addAlways(Step step) {
    step.region = region;
    step.line = line;
    step.time = tick();
    step.startsLine = scope.draft.hasNewLine;
    scope.draft.hasNewLine = false;
    if (!pruned) {
      scope.draft.steps.add(step);
    }
  }

  /** Appends an operation, and gives its result: nil if the type is void. */
  Local add(Op op, Class<?> type, List<Operand> operands) {
    Step step = new Step(Step.Kind.OP, operands);
    step.op = op;
    step.result = type == void.class ? null : newLocal(type);
    add(step);
    return step.result == null ? nil : step.result;
  }

  Local newLocal(Class<?> type) {
    Local local = new Local(type, scope, null);
    local.line = line;
    local.time = tick();
    return local;
  }

  /** An argument of a draft that is still open. */
  public Local argument(Draft draft, int index) {
    checkInScope(draft.thisClosure);
    int count = draft.isGenerator ? 0 : draft.arguments.size();
    if (index < 0 || index >= count) {
      throw error(
          "there is no argument " + index + ": the signature has " + count(count, "parameter"));
    }
    return draft.arguments.get(index);
  }

  public Local thisClosure(Draft draft) {
    if (!draft.isClosure || draft.isGenerator) {
      throw error("thisClosure needs a closure, and this is a "
          + (draft.isGenerator ? "generator" : "method"));
    }
    return draft.thisClosure;
  }

  /** The self of a draft that is still open. {@code need} says what it is wanted for. */
  public Receiver receiver(Draft draft, String need) {
    checkOpen(draft);
    if (draft.receiver == null) {
      throw error(need + " needs a method, and this code is not inside one");
    }
    return draft.receiver;
  }

  /** Refuses a draft that has ended. */
  public void checkOpen(Draft draft) {
    checkInScope(draft.thisClosure);
  }

  /** Refuses a local whose scope has ended. */
  public void checkInScope(Local local) {
    checkOpen();
    if (local.scope != null && !local.scope.open) {
      String what = local.name != null ? "variable '" + local.name + "'" : "a value";
      String from = local.line > 0 ? " from line " + local.line : "";
      throw error(what + from + " is used after the end of its scope");
    }
  }

  /** Refuses a body that has ended. */
  public void checkOpen() {
    if (!scope.open) {
      throw error(
          "the body is finished, so its values and variables are out of scope; keep lasting state in a global");
    }
  }

  /** Refuses a local that {@code role} cannot take as the type. */
  public void checkType(Local local, Class<?> type, String role) {
    if (!pruned && !Compatibility.isImplicit(local, type)) {
      throw error(role + " needs " + type.getSimpleName() + " but is given " + local.describe());
    }
  }

  Operand operand(Local local, Class<?> type, String role) {
    checkType(local, type, role);
    return new Operand(local, type);
  }

  Class<?> checkValueType(Class<?> type, String role) {
    if (requireNonNull(type, "type") == void.class) {
      throw error(role + " cannot be void");
    }
    return type;
  }

  /** The selector for a name. {@code kind} says what the name is of. */
  public Selector name(String kind, String name) {
    return checkName(runtime, scope.draft.origin, line, kind, name);
  }

  /**
   * Refuses an illegal name of any kind. All names follow the rule for selectors, so it makes one.
   */
  public static Selector checkName(
      DynRuntime runtime, Origin origin, int line, String kind, String name) {
    try {
      return runtime.selector(requireNonNull(name, kind));
    } catch (IllegalArgumentException e) {
      throw origin.error(
          line, String.valueOf(e.getMessage()).replace("a selector", "the " + kind), e);
    }
  }

  /** The exception for a mistake at the current line. */
  public RuntimeException error(String problem) {
    return scope.draft.origin.error(line, problem);
  }

  /** Such as "2 arguments". */
  public static String count(int n, String noun) {
    return n + " " + noun + (n == 1 ? "" : "s");
  }
}
