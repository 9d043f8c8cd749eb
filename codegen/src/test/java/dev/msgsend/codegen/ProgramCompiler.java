package dev.msgsend.codegen;

import static dev.msgsend.codegen.Program.plus;

import dev.msgsend.Signature;
import java.util.List;

/** Compiles a {@link Program}, mixing boxed and unboxed forms. An instance is one scope. */
record ProgramCompiler(
    Fixture fixture,
    Body body,
    List<Value> values,
    List<Variable> variables,
    List<Value> closures,
    List<Label> labels,
    Label loop) {

  static void compile(Fixture fixture, Body body, Program program) {
    Variable first = body.variable("first", long.class, body.argument(0));
    Value initial = first.get();
    var top = new ProgramCompiler(
        fixture, body, List.of(initial), List.of(first), List.of(), List.of(body.home()), null);
    body.answer(top.number(program));
  }

  private Value number(Program p) {
    return any(p).cast(long.class);
  }

  /** A long, a Long, or an Object that is a Long. */
  private Value any(Program p) {
    body.line(1 + p.index());
    return switch (p.kind()) {
      case CONSTANT -> body.constant(p.index() % 7 - 2L);
      case VALUE -> p.pick(values);
      case READ -> p.pick(variables).get();
      case NOTE -> fixture.note(body, any(p.part(0)));
      case WRITE -> {
        Value value = any(p.part(0));
        p.pick(variables).set(value);
        yield value;
      }
      case EXIT -> afterJump(() -> p.pick(labels).exit(any(p.part(0))));
      case ANSWER -> afterJump(() -> body.answer(any(p.part(0))));
      case HOME -> afterJump(() -> body.home().exit(any(p.part(0))));
      case RAISE -> afterJump(() -> body.raise(body.construct(ArithmeticException.class)));
      case REPEAT -> afterJump(loop == null ? () -> {} : loop::repeat);
      case BLOCK -> body.block((b, label) -> withLabel(label, loop).any(p.part(0)));
      case LOOP -> {
        Variable round = body.variable("round", long.class, body.constant(0));
        yield body.loop((b, label) -> {
          b.when(round.get().atLeast(b.constant(3)), done -> label.exit(round.get()));
          round.set(round.get().plus(b.constant(1)));
          withLabel(label, label).any(p.part(0));
        });
      }
      case CALL -> body.callClosure(closure(p), any(p.part(1)));
      case CALL_NAMED ->
        closures.isEmpty() ? any(p.part(0)) : body.callClosure(p.pick(closures), any(p.part(0)));
      case ARITHMETIC -> {
        Value a = number(p.part(0));
        Value b = number(p.part(1));
        yield switch (p.index() % 5) {
          case 0 -> a.plus(b);
          case 1 -> a.times(b);
          case 2 -> a.dividedBy(b);
          case 3 -> a.cast(int.class).xor(b.cast(short.class)).cast(long.class);
          default -> a.dividedBy(body.constant(2.0)).minus(b).cast(long.class);
        };
      }
      case SEND -> {
        Value receiver = any(p.part(0));
        Send send = body.message("minus:").with(any(p.part(1)));
        yield send.returning(p.index() % 2 == 0 ? long.class : Object.class).sendTo(receiver);
      }
      case SWAPPED -> {
        Value first = any(p.part(0));
        yield body.send(any(p.part(1)), "minus:", first);
      }
      case SEQUENCE -> {
        any(p.part(0));
        yield any(p.part(1));
      }
      case LET -> with(plus(values, any(p.part(0))), variables, closures).any(p.part(1));
      case DECLARE -> {
        Class<?> type =
            p.pick(List.<Class<?>>of(long.class, Object.class, Long.class, Number.class));
        Variable variable = body.variable("v", type, any(p.part(0)));
        yield with(values, plus(variables, variable), closures).any(p.part(1));
      }
      case LET_CLOSURE -> with(values, variables, plus(closures, closure(p))).any(p.part(1));
      case CATCH ->
        body.tryCatch(
            b -> any(p.part(0)),
            p.index() % 2 == 0 ? ArithmeticException.class : Throwable.class,
            (b, e) -> any(p.part(1)));
      case FINALLY -> body.tryFinally(b -> any(p.part(0)), b -> any(p.part(1)));
      case CHOOSE ->
        body.choose(
            compare(p.index(), p.part(0), p.part(1)), b -> any(p.part(2)), b -> any(p.part(3)));
      case WHEN -> {
        body.when(compare(p.index(), p.part(0), p.part(1)), b -> any(p.part(2)));
        yield body.constant(1L);
      }
      case LOGIC -> body.choose(logic(p), b -> any(p.part(4)), b -> any(p.part(5)));
    };
  }

  private Value logic(Program p) {
    Value first = compare(p.index(), p.part(0), p.part(1));
    return switch (p.index() % 5) {
      case 0 -> first.and(second(p));
      case 1 -> first.or(second(p));
      case 2 -> first.xor(second(p)).not();
      case 3 -> body.choose(first, b -> second(p), b -> b.constant(false));
      default -> body.choose(first, b -> b.constant(true), b -> second(p));
    };
  }

  private Value second(Program p) {
    return compare(p.index() / 6, p.part(2), p.part(3));
  }

  private Value compare(int operator, Program left, Program right) {
    Value a = number(left);
    Value b = number(right);
    return switch (operator % 7) {
      case 0 -> a.lessThan(b);
      case 1 -> a.atMost(b);
      case 2 -> a.greaterThan(b);
      case 3 -> a.atLeast(b);
      case 4 -> a.equalTo(b);
      case 5 -> a.notEqualTo(b);
      default -> body.constant(operator % 2 == 0);
    };
  }

  private Value closure(Program p) {
    Signature signature = p.pick(List.of(
        Signature.objects(1),
        Signature.of(long.class, long.class),
        Signature.objects(1).withRest()));
    return body.closure(
        signature,
        inner -> inner.answer(new ProgramCompiler(
                fixture, inner, plus(values, inner.argument(0)), variables, closures, labels, null)
            .any(p.part(0))));
  }

  private Value afterJump(Runnable jump) {
    jump.run();
    return body.constant(0L);
  }

  private ProgramCompiler with(List<Value> values, List<Variable> variables, List<Value> closures) {
    return new ProgramCompiler(fixture, body, values, variables, closures, labels, loop);
  }

  private ProgramCompiler withLabel(Label label, Label loop) {
    return new ProgramCompiler(
        fixture, body, values, variables, closures, plus(labels, label), loop);
  }
}
