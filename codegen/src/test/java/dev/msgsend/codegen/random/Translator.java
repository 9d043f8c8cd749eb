package dev.msgsend.codegen.random;

import dev.msgsend.DynArray;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.Label;
import dev.msgsend.codegen.ListPrimitives;
import dev.msgsend.codegen.Numbers;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes a {@link Program} into a body, mixing boxed and unboxed forms. An instance is one scope.
 */
record Translator(World world, Body body, Scope<Value, Variable, Label> scope) {
  static void translate(World world, Body body, int method, Program program) {
    if (world.audit != null && method % 2 == 0) {
      world.audit.enterMethod(body);
    }
    Variable first = body.variable("first", Object.class, body.argument(0));
    Variable held = body.variable("held", Object.class, body.nil());
    Variable record = body.variable(
        "record",
        Object.class,
        method % 2 == 0 ? newRecord(body, first.get()) : body.global("record"));
    var scope = new Scope<>(method, first.get(), first, held, record, body.home());
    body.answer(new Translator(world, body, scope).any(program));
  }

  private static Value newRecord(Body body, Value content) {
    return body.callClosure(body.global("Record"), content);
  }

  private Translator in(Scope<Value, Variable, Label> inner) {
    return new Translator(world, body, inner);
  }

  private Value whole(Program p) {
    return fit(any(p), long.class);
  }

  private Value real(Program p) {
    return fit(any(p), double.class);
  }

  private Value fit(Value value, Class<?> type) {
    if (type == Object.class || type == value.type()) {
      return value;
    } else if (type == double.class) {
      return body.message("asDouble").returning(double.class).sendTo(value);
    }
    boolean isWhole = value.type() == long.class || value.type() == Long.class;
    return (isWhole ? value : body.send(value, "asLong")).cast(long.class);
  }

  private Value any(Program p) {
    boolean holdsAToken = world.audit != null && !p.parts().isEmpty() && p.index() % 4 == 0;
    return holdsAToken ? world.audit.holdingAToken(body, () -> plain(p)) : plain(p);
  }

  private Value plain(Program p) {
    body.line(1 + p.index());
    return switch (p.kind()) {
      case CONSTANT -> body.constant(p.index() % 7 - 2L);
      case ODD_CONSTANT -> odd(p);
      case VALUE -> p.pick(scope.values);
      case READ -> p.pick(scope.variables).get();
      case WRITE -> write(p, any(p.part(0)));
      case UPDATE ->
        write(p, body.send(p.pick(scope.variables).get(), p.operator() + ":", any(p.part(0))));
      case LOAD -> load(p);
      case STORE -> store(p, any(p.part(0)));
      case BUMP -> {
        Value step = any(p.part(0));
        yield store(p, body.send(load(p), "minus:", step));
      }
      case NEW_RECORD ->
        afterwards(() -> {
          Value made = newRecord(body, any(p.part(0)));
          if (p.index() % 3 == 0) {
            body.setField(made, "next", scope.record.get());
          }
          scope.record.set(made);
        });
      case SHARE_RECORD -> afterwards(() -> body.setGlobal("record", scope.record.get()));
      case HOLD -> afterwards(() -> scope.held.set(namedOrNewClosure(p)));
      case CALL_HELD -> {
        Value argument = any(p.part(0));
        Value held = scope.held.get();
        yield body.choose(held.isNil(), b -> argument, b -> b.callClosure(held, argument));
      }
      case NOTE -> {
        Value value = any(p.part(0));
        body.constant(world.log).call("add", value.cast(Object.class));
        yield value;
      }
      case ADOPT ->
        afterwards(() -> body.setIvar("partner", p.index() % 3 == 0 ? body.self() : other(p)));
      case CHANGE_CLASS -> afterwards(() -> body.constant(world).call("changeClass", other(p)));
      case NEW_LIST ->
        afterwards(() -> body.setGlobal(
            "list", body.construct(DynArray.class, body.constant(ListPrimitives.LENGTH))));
      case LET_OBJECT -> in(scope.withObject(newObject(p, any(p.part(0))))).any(p.part(1));
      case THEN_ELSE -> {
        Value value = any(p.part(0));
        yield body.send(
            p.index() % 4 == 0 ? value : body.send(value, "less:", body.constant(2L)),
            "then:else:",
            closure(p, 1, Object.class),
            closure(p, 2, Object.class));
      }
      case FRAMES -> afterwards(() -> body.constant(world).call("noteFrames"));
      case SWIZZLE ->
        afterwards(
            () -> body.constant(world).call("swizzle", body.constant(p.pick(World.SWIZZLED))));
      case IS_LIVE -> p.pick(scope.labels).isLive();
      case EXIT -> afterwards(() -> p.pick(scope.labels).exit(any(p.part(0))));
      case ANSWER -> afterwards(() -> body.answer(fit(any(p.part(0)), scope.result)));
      case HOME -> afterwards(() -> body.home().exit(any(p.part(0))));
      case RAISE -> afterwards(() -> body.raise(body.construct(ArithmeticException.class)));
      case REPEAT -> afterwards(scope.loop == null ? () -> {} : scope.loop::repeat);
      case BLOCK ->
        body.block((b, label) -> in(scope.withLabel(label, scope.loop)).any(p.part(0)));
      case LOOP -> loop(p);
      case ARITHMETIC -> arithmetic(p);
      case NEGATE -> body.send(any(p.part(0)), "negated");
      case SEND -> body.send(any(p.part(0)), p.operator() + ":", any(p.part(1)));
      case SWAPPED -> {
        Value first = any(p.part(0));
        yield body.send(any(p.part(1)), "minus:", first);
      }
      case HELPER -> helper(p, any(p.part(0)));
      case ROUTE -> {
        Value value = fit(any(p.part(0)), p.route().type);
        yield p.route().send(body, p.index() % 3 == 0 ? other(p) : body.self(), value);
      }
      case SEQUENCE -> {
        any(p.part(0));
        yield any(p.part(1));
      }
      case LET -> in(scope.withValue(any(p.part(0)))).any(p.part(1));
      case DECLARE -> {
        Class<?> type = p.pick(Program.VARIABLE_TYPES);
        yield in(scope.withVariable(body.variable("v", type, fit(any(p.part(0)), type))))
            .any(p.part(1));
      }
      case LET_CLOSURE -> in(scope.withClosure(closure(p, 0, Object.class))).any(p.part(1));
      case CALL -> {
        Class<?> type = p.pick(Program.PARAMETER_TYPES);
        yield body.callClosure(closure(p, 0, type), fit(any(p.part(1)), type));
      }
      case CALL_NAMED ->
        scope.closures.isEmpty()
            ? any(p.part(0))
            : body.callClosure(p.pick(scope.closures), any(p.part(0)));
      case EACH -> body.send(body.self(), "each:", namedOrNewClosure(p));
      case KEEP -> {
        Value closure = namedOrNewClosure(p);
        yield body.send(body.self(), "keep:", closure).identicalTo(closure);
      }
      case CALL_KEPT -> {
        Value argument = any(p.part(0));
        Value kept = body.global("kept");
        yield body.choose(kept.isAbsent(), b -> argument, b -> b.callClosure(kept, argument));
      }
      case LET_GENERATOR -> generator(p);
      case YIELD -> scope.canYield ? body.yieldValue(any(p.part(0))) : any(p.part(0));
      case RESUME ->
        scope.generators.isEmpty()
            ? any(p.part(0))
            : resume(p.pick(scope.generators), p.index() / 6, any(p.part(0)));
      case CATCH ->
        body.tryCatch(b -> any(p.part(0)), p.pick(Program.CAUGHT), (b, e) -> any(p.part(1)));
      case FINALLY -> tryFinally(p);
      case WHEN ->
        afterwards(() -> body.when(test(p.index(), p.part(0), p.part(1)), b -> any(p.part(2))));
      case CHOOSE ->
        body.choose(
            test(p.index(), p.part(0), p.part(1)), b -> any(p.part(2)), b -> any(p.part(3)));
      case LOGIC -> body.choose(logic(p), b -> any(p.part(4)), b -> any(p.part(5)));
      case SWITCH -> switchOn(p);
      case CHAIN ->
        body.chooseFirst(
            List.of(0, 3),
            (b, at) -> test(p.index() + at, p.part(at), p.part(at + 1)),
            (b, at) -> any(p.part(at + 2)),
            b -> any(p.part(6)));
    };
  }

  private Value tryFinally(Program p) {
    // A generator may rightly stay suspended inside an attempt.
    boolean counts = world.audit != null && !scope.canYield;
    return body.tryFinally(
        b -> {
          if (counts) {
            world.audit.enterAttempt(b);
          }
          return any(p.part(0));
        },
        b -> {
          if (counts) {
            world.audit.enterCleanup(b);
          }
          any(p.part(1));
        });
  }

  private Value odd(Program p) {
    Object value = p.pick(Numbers.ODD);
    if (p.index() % 2 == 0 && value instanceof Double number) {
      return body.constant(number.doubleValue());
    } else if (p.index() % 2 == 0 && value instanceof Boolean flag) {
      return body.constant(flag.booleanValue());
    }
    return body.constant(value);
  }

  private Value write(Program p, Value value) {
    Variable variable = p.pick(scope.variables);
    variable.set(fit(value, variable.type()));
    return value;
  }

  private Value load(Program p) {
    return switch (p.place()) {
      case IVAR -> body.ivar("any");
      case WHOLE_IVAR -> body.ivar("whole");
      case OTHERS_IVAR -> body.send(other(p), "any");
      case FIELD -> body.field(body.self(), "field");
      case OTHERS_FIELD -> body.field(other(p), "field");
      case OTHERS_LATE_FIELD -> body.field(other(p), "late");
      case RECORD -> body.field(scope.record.get(), "field");
      case RECORDS_LATE_FIELD -> body.field(scope.record.get(), "late");
      case NEXT_RECORD -> body.field(body.field(scope.record.get(), "next"), "field");
      case GLOBAL -> body.global("global");
      case ARRAY -> body.constant(world.array).element(body.constant(0));
      case LIST -> body.send(body.global("list"), "at:", body.constant((long) p.listIndex()));
    };
  }

  private Value other(Program p) {
    return scope.other(p, () -> body.ivar("partner"));
  }

  private Value newObject(Program p, Value content) {
    Value type = body.global(p.index() % 3 == 0 ? "Derived" : "Base");
    return p.callsClass(scope.method)
        ? body.callClosure(type, content)
        : body.send(body.send(type, p.index() % 5 < 2 ? "superNew" : "new"), "fill:", content);
  }

  private Value store(Program p, Value value) {
    switch (p.place()) {
      case IVAR -> body.setIvar("any", value);
      case WHOLE_IVAR -> body.setIvar("whole", fit(value, long.class));
      case OTHERS_IVAR -> {
        if (p.index() % 4 == 0) {
          body.setIvar(other(p), "any", value);
        } else {
          body.send(other(p), "any:", value);
        }
      }
      case OTHERS_FIELD -> body.setField(other(p), "field", value);
      case OTHERS_LATE_FIELD -> body.setField(other(p), "late", value);
      case LIST ->
        body.send(body.global("list"), "at:put:", body.constant((long) p.listIndex()), value);
      case FIELD -> body.setField(body.self(), "field", value);
      case RECORD -> body.setField(scope.record.get(), "field", value);
      case RECORDS_LATE_FIELD -> body.setField(scope.record.get(), "late", value);
      case NEXT_RECORD -> body.setField(body.field(scope.record.get(), "next"), "field", value);
      case GLOBAL -> body.setGlobal("global", value);
      case ARRAY -> body.constant(world.array).setElement(body.constant(0), value);
    }
    return value;
  }

  private Value loop(Program p) {
    Variable round = body.variable("round", long.class, body.constant(0));
    return body.loop((b, label) -> {
      b.when(round.get().atLeast(b.constant(p.rounds())), done -> label.exit(round.get()));
      round.set(round.get().plus(b.constant(1)));
      in(scope.withLabel(label, label).withValue(round.get())).any(p.part(0));
    });
  }

  private Value arithmetic(Program p) {
    Value a = whole(p.part(0));
    Value b = whole(p.part(1));
    return switch (p.index() % 6) {
      case 0 -> a.plus(b);
      case 1 -> a.times(b);
      case 2 -> a.dividedBy(b);
      case 3 -> a.cast(int.class).xor(b.cast(short.class)).cast(long.class);
      case 4 -> a.dividedBy(body.constant(-2.0)).times(b);
      default -> a.dividedBy(body.constant(2.0)).minus(b).cast(long.class);
    };
  }

  private Value helper(Program p, Value argument) {
    int callee = p.callee(scope.method);
    if (callee < 0) {
      return argument;
    }
    Value receiver = p.index() % 3 == 0 ? other(p) : body.self();
    return body.send(receiver, World.METHODS.get(callee), argument);
  }

  private Value namedOrNewClosure(Program p) {
    return p.index() % 2 == 0 && !scope.closures.isEmpty()
        ? p.pick(scope.closures)
        : closure(p, 0, Object.class);
  }

  private Value closure(Program p, int part, Class<?> type) {
    Signature plain = Signature.of(type, type);
    return body.closure(p.index() % 5 == 0 ? plain.withRest() : plain, inner -> {
      var translator = new Translator(world, inner, scope.inClosure(inner.argument(0), type));
      inner.answer(translator.fit(translator.any(p.part(part)), type));
    });
  }

  /** Its first step is taken at once, so that most generators get somewhere. */
  private Value generator(Program p) {
    Value generator = body.generator(
        "generator",
        inner -> inner.answer(
            new Translator(world, inner, scope.inGenerator(inner.home())).any(p.part(0))));
    Value first = resume(generator, 0, body.nil());
    return in(scope.withGenerator(generator).withValue(first)).any(p.part(1));
  }

  private Value resume(Value generator, int how, Value value) {
    return body.constant(world)
        .call("resume", generator, body.constant(how), value.cast(Object.class));
  }

  private Value switchOn(Program p) {
    Value number = whole(p.part(0));
    Map<Object, Integer> arms = new LinkedHashMap<>();
    p.arms().forEach((key, arm) -> arms.put(p.index() % 3 == 0 ? key.toString() : key, arm));
    Value key = p.index() % 3 == 0 ? body.callStatic(Long.class, "toString", number) : number;
    return body.switchOn(key, arms, (b, arm) -> any(p.part(arm)), b -> any(p.part(4)));
  }

  private Value logic(Program p) {
    Value first = test(p.index(), p.part(0), p.part(1));
    return switch (p.index() % 5) {
      case 0 -> first.and(second(p));
      case 1 -> first.or(second(p));
      case 2 -> first.xor(second(p)).not();
      case 3 -> body.choose(first, b -> second(p), b -> b.constant(false));
      default -> body.choose(first, b -> b.constant(true), b -> second(p));
    };
  }

  private Value second(Program p) {
    return test(p.index() / 6, p.part(2), p.part(3));
  }

  private Value test(int form, Program left, Program right) {
    return switch (form / 7 % 6) {
      case 0, 1 -> compare(form, whole(left), whole(right));
      case 2 -> compare(form, real(left), real(right));
      case 3 -> body.send(any(left), "less:", any(right)).cast(boolean.class);
      case 4 -> same(any(left).cast(Object.class), any(right).cast(Object.class));
      default ->
        any(left)
            .cast(Object.class)
            .isInstanceOf(Long.class)
            .xor(any(right).cast(Object.class).isNil());
    };
  }

  private Value same(Value one, Value other) {
    return world.runtime.options().numberIdentity()
        ? body.callStatic(Objects.class, "equals", one, other)
        : one.identicalTo(other);
  }

  private Value compare(int form, Value a, Value b) {
    return switch (form % 7) {
      case 0 -> a.lessThan(b);
      case 1 -> a.atMost(b);
      case 2 -> a.greaterThan(b);
      case 3 -> a.atLeast(b);
      case 4 -> a.equalTo(b);
      case 5 -> a.notEqualTo(b);
      default -> body.constant(form % 2 == 0);
    };
  }

  /** Writes something that has no value of its own, and gives zero. */
  private Value afterwards(Runnable code) {
    code.run();
    return body.constant(0L);
  }
}
