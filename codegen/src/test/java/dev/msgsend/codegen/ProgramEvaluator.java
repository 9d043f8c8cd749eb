package dev.msgsend.codegen;

import static dev.msgsend.codegen.Program.plus;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/** What a {@link Program} means. An instance is one scope. */
record ProgramEvaluator(
    List<Object> log,
    List<Long> values,
    List<long[]> variables,
    List<LongUnaryOperator> closures,
    List<Object> labels,
    Object loop,
    Object routine,
    Object home) {

  /** Not an ArithmeticException, so programs cannot catch it. */
  private static final class Jump extends RuntimeException {
    final Object label;
    final long value;

    Jump(Object label, long value) {
      super(null, null, false, false);
      this.label = label;
      this.value = value;
    }
  }

  static long run(Program program, long argument, List<Object> log) {
    Object home = new Object();
    var top = new ProgramEvaluator(
        log,
        List.of(argument),
        List.of(new long[] {argument}),
        List.of(),
        List.of(home),
        null,
        home,
        home);
    return labelled(home, () -> top.eval(program));
  }

  private long eval(Program p) {
    return switch (p.kind()) {
      case CONSTANT -> p.index() % 7 - 2;
      case VALUE -> p.pick(values);
      case READ -> p.pick(variables)[0];
      case NOTE -> {
        long value = eval(p.part(0));
        log.add(value);
        yield value;
      }
      case WRITE -> {
        long value = eval(p.part(0));
        p.pick(variables)[0] = value;
        yield value;
      }
      case EXIT -> throw new Jump(p.pick(labels), eval(p.part(0)));
      case ANSWER -> throw new Jump(routine, eval(p.part(0)));
      case HOME -> throw new Jump(home, eval(p.part(0)));
      case RAISE -> throw new ArithmeticException();
      case REPEAT -> {
        if (loop != null) {
          throw new Jump(loop, 0);
        }
        yield 0;
      }
      case BLOCK -> {
        Object label = new Object();
        yield labelled(label, () -> withLabel(label, loop).eval(p.part(0)));
      }
      case LOOP -> {
        Object label = new Object();
        yield labelled(label, () -> {
          for (int i = 0; i < 3; i++) {
            Object round = new Object();
            labelled(round, () -> withLabel(label, round).eval(p.part(0)));
          }
          return 3;
        });
      }
      case CALL -> closure(p.part(0)).applyAsLong(eval(p.part(1)));
      case CALL_NAMED -> {
        long argument = eval(p.part(0));
        yield closures.isEmpty() ? argument : p.pick(closures).applyAsLong(argument);
      }
      case ARITHMETIC -> {
        long a = eval(p.part(0));
        long b = eval(p.part(1));
        yield switch (p.index() % 5) {
          case 0 -> a + b;
          case 1 -> a * b;
          case 2 -> a / b;
          case 3 -> (int) a ^ (short) b;
          default -> (long) (a / 2.0 - b);
        };
      }
      case SEND -> eval(p.part(0)) - eval(p.part(1));
      case SWAPPED -> -eval(p.part(0)) + eval(p.part(1));
      case SEQUENCE -> {
        eval(p.part(0));
        yield eval(p.part(1));
      }
      case LET -> with(plus(values, eval(p.part(0))), variables, closures).eval(p.part(1));
      case DECLARE ->
        with(values, plus(variables, new long[] {eval(p.part(0))}), closures).eval(p.part(1));
      case LET_CLOSURE ->
        with(values, variables, plus(closures, closure(p.part(0)))).eval(p.part(1));
      case CATCH -> {
        try {
          yield eval(p.part(0));
        } catch (ArithmeticException e) {
          yield eval(p.part(1));
        }
      }
      case FINALLY -> tryFinally(p);
      case CHOOSE -> compare(p.index(), p.part(0), p.part(1)) ? eval(p.part(2)) : eval(p.part(3));
      case WHEN -> {
        if (compare(p.index(), p.part(0), p.part(1))) {
          eval(p.part(2));
        }
        yield 1;
      }
      case LOGIC -> {
        boolean first = compare(p.index(), p.part(0), p.part(1));
        boolean skip = p.index() % 5 == 3 ? !first : p.index() % 5 == 4 && first;
        boolean second = !skip && compare(p.index() / 6, p.part(2), p.part(3));
        boolean holds = switch (p.index() % 5) {
          case 0, 3 -> first && second;
          case 1, 4 -> first || second;
          default -> first == second;
        };
        yield eval(p.part(holds ? 4 : 5));
      }
    };
  }

  private long tryFinally(Program p) {
    try {
      return eval(p.part(0));
    } finally {
      eval(p.part(1));
    }
  }

  private boolean compare(int operator, Program left, Program right) {
    long a = eval(left);
    long b = eval(right);
    return switch (operator % 7) {
      case 0 -> a < b;
      case 1 -> a <= b;
      case 2 -> a > b;
      case 3 -> a >= b;
      case 4 -> a == b;
      case 5 -> a != b;
      default -> operator % 2 == 0;
    };
  }

  private LongUnaryOperator closure(Program code) {
    return argument -> {
      Object self = new Object();
      var inner = new ProgramEvaluator(
          log, plus(values, argument), variables, closures, labels, null, self, home);
      return labelled(self, () -> inner.eval(code));
    };
  }

  private ProgramEvaluator with(
      List<Long> values, List<long[]> variables, List<LongUnaryOperator> closures) {
    return new ProgramEvaluator(log, values, variables, closures, labels, loop, routine, home);
  }

  private ProgramEvaluator withLabel(Object label, Object loop) {
    return new ProgramEvaluator(
        log, values, variables, closures, plus(labels, label), loop, routine, home);
  }

  private static long labelled(Object label, LongSupplier code) {
    try {
      return code.getAsLong();
    } catch (Jump jump) {
      if (!jump.label.equals(label)) {
        throw jump;
      }
      return jump.value;
    }
  }
}
