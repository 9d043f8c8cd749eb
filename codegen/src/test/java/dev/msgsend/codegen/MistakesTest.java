package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.msgsend.DynClass;
import dev.msgsend.Home;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class MistakesTest extends Fixture {
  private static final Signature NONE = Signature.objects(0);

  private void assertRefused(String problem, Consumer<Body> code) {
    BuildException e = catchThrowableOfType(
        BuildException.class,
        () -> declare("Counter")
            .sourceFile("Counter.st")
            .ivar("count", int.class)
            .method("next", Signature.of(int.class), body -> {
              body.line(14);
              code.accept(body);
            })
            .register());
    assertThat(e).hasMessageStartingWith("-[Counter next], Counter.st:14: " + problem);
    assertThat(e.className()).contains("Counter");
    assertThat(e.selector()).contains("next");
    assertThat(e.line()).hasValue(14);
  }

  @Test
  void usesOutOfScope() {
    List<Value> values = new ArrayList<>();
    List<Variable> variables = new ArrayList<>();
    List<Label> labels = new ArrayList<>();
    assertRefused("a value from line 14 is used after the end of its scope", b -> {
      b.when(b.self().isNil(), then -> values.add(b.ivar("count")));
      b.answer(values.get(0));
    });
    assertRefused("a value of another method is used here", b -> b.answer(values.get(0)));
    assertRefused("variable 'v' from line 14 is used after the end of its scope", b -> {
      b.when(b.self().isNil(), then -> variables.add(b.variable("v", int.class)));
      variables.get(0).set(b.constant(1));
    });
    assertRefused("a label is used after the end of its block", b -> {
      b.block((scope, label) -> b.constant(labels.add(label)));
      labels.get(0).exit();
    });
    assertThatThrownBy(() -> values.get(0).negated()).hasMessageContaining("the body is finished");
  }

  @Test
  void aSelectorOfAnotherRuntime() {
    Object foreign = new Fixture().runtime.selector("next");
    assertRefused(
        "the selector 'next' belongs to another runtime",
        b -> b.message(b.constant(foreign)).sendTo(b.self()));
  }

  @Test
  void aMessageThatIsNeverSent() {
    assertRefused("a message is begun but never sent", b -> {
      b.message("add:").with(b.constant(1));
      b.answer(b.constant(0));
    });
  }

  @Test
  void readsBeforeAssignment() {
    List<BiFunction<Body, Variable, Value>> partial = List.of(
        (b, v) -> b.choose(b.self().isNil(), then -> assign(b, v), otherwise -> b.nil()),
        (b, v) -> b.whileLoop(test -> b.self().isNil(), (round, loop) -> assign(b, v)),
        (b, v) -> b.tryCatch(t -> assign(b, v), Exception.class, (h, e) -> e),
        (b, v) -> b.tryFinally(t -> assign(b, v), f -> v.get()),
        (b, v) -> b.closure(NONE, c -> c.answer(assign(c, v))),
        (b, v) -> b.block((scope, label) -> {
          b.callClosure(b.closure(NONE, c -> label.exit()));
          return assign(b, v);
        }));
    for (var code : partial) {
      assertRefused("variable 'step' may be read before it is assigned", b -> {
        Variable step = b.variable("step", int.class);
        Value unused = code.apply(b, step);
        b.answer(step.get());
      });
    }
  }

  @Test
  void anAssignmentInACleanUpCountsForExitsThroughIt() {
    assertThat(evaluate(b -> {
          Variable v = b.variable("v", int.class);
          b.loop((round, loop) -> b.tryFinally(
              t -> {
                loop.exit();
                return b.nil();
              },
              f -> assign(b, v)));
          return v.get();
        }))
        .isEqualTo(1);
  }

  private static Value assign(Body body, Variable variable) {
    variable.set(body.constant(1));
    return body.nil();
  }

  @Test
  void wrongTypes() {
    assertRefused("the answer needs int but is given String", b -> b.answer(b.constant("one")));
    assertRefused("the answer needs a value of type int", Body::answer);
    assertRefused(
        "the result type is void",
        b -> b.closure(Signature.of(void.class), c -> c.answer(c.nil())));
    assertRefused(
        "ivar 'count' needs int but is given long", b -> b.setIvar("count", b.constant(1L)));
    assertRefused(
        "variable 'v' needs long but is given nil", b -> b.variable("v", long.class, b.nil()));
    assertRefused("variable 'v' cannot be void", b -> b.variable("v", void.class));
    assertRefused(
        "a condition needs boolean but is given int", b -> b.when(b.ivar("count"), then -> {}));
    assertRefused(
        "plus needs a number but is given Object; cast it first",
        b -> b.self().plus(b.constant(1)));
    assertRefused(
        "and needs an integer but is given double", b -> b.constant(1.0).and(b.constant(1)));
    assertRefused("cannot cast int to String", b -> b.ivar("count").cast(String.class));
    assertRefused("Object is not an array type", b -> b.self().length());
    assertRefused("raise needs Throwable but is given String", b -> b.raise(b.constant("oops")));
    assertRefused("a computed selector needs Selector", b -> b.message(b.constant("name")));

    assertRefused("constant takes an object", b -> b.constant(b.self()));
    assertRefused(
        "a Value is null", b -> b.choose(b.self().isNil(), then -> null, otherwise -> b.nil()));
  }

  @Test
  void wrongArities() {
    assertRefused(
        "'at:put:' takes 2 arguments but is given 1", b -> b.send(b.self(), "at:put:", b.nil()));
    assertRefused("there is no argument 0: the signature has 0 parameters", b -> b.argument(0));
    assertRefused(
        "the static method Math.sqrt takes (double) but is given ()",
        b -> b.callStatic(Math.class, "sqrt"));
    assertRefused(
        "the handle (int)int takes 1 argument but is given 0",
        b -> b.call(MethodHandles.identity(int.class)));
    assertThatThrownBy(() -> declare("Point").classMethod("x:y:", Signature.objects(1), b -> {}))
        .hasMessage(
            "+[Point x:y:]: the selector takes 2 arguments, which does not fit the signature (Object)Object");
  }

  @Test
  void missingAnswers() {
    assertRefused(
        "the end of the body is reached without an answer",
        b -> b.when(b.self().isNil(), then -> b.answer(b.constant(1))));
    assertRefused(
        "the end of the body is reached without an answer", b -> b.closure(NONE, c -> {}));
  }

  @Test
  void thingsThatAreNotThere() {
    assertRefused("there is no ivar 'cuont'", b -> b.ivar("cuont"));
    assertRefused("the selector name cannot be empty", b -> b.send(b.self(), ""));
    assertRefused("the global name cannot be empty", b -> b.global(""));
    assertRefused("thisClosure needs a closure", Body::thisClosure);
    assertThatThrownBy(() -> evaluate(Body::self))
        .hasMessage("script: self needs a method, and this code is not inside one");
  }

  @Test
  void impossibleJumps() {
    assertRefused(
        "a closure can exit an enclosing loop but cannot repeat it",
        b -> b.loop((round, loop) -> b.closure(NONE, c -> loop.repeat())));
    assertRefused("a home cannot be repeated", b -> b.home().repeat());
    assertRefused(
        "answer is called on a body other than",
        b -> b.closure(NONE, c -> b.answer(b.constant(1))));
    assertRefused(
        "a non-local return cannot be caught",
        b -> b.tryCatch(Body::nil, Home.Return.class, (h, e) -> e));
  }

  @Test
  void declarationsThatConflict() {
    ClassBuilder builder =
        declare("Point").ivar("x", int.class).method("x", b -> b.answer(b.ivar("x")));
    assertThatThrownBy(() -> builder.ivar("x", long.class))
        .hasMessage("class Point: ivar 'x' is declared twice");
    assertThatThrownBy(() -> builder.method("x", b -> b.answer(b.nil())))
        .hasMessage("-[Point x]: the method is declared twice");
    assertThatThrownBy(() -> builder.method("abs", Math.class, "abs"))
        .hasMessageContaining("Math.abs is overloaded");
    assertThatThrownBy(() -> builder.method("y", b -> b.ivar("y")))
        .isInstanceOf(BuildException.class);
    DynClass point = builder.register();
    assertThat(point.methods().list()).hasSize(1);
    assertThat(point.newInstance().send("x")).isEqualTo(0);
  }

  @Test
  void theCompilersOwnExceptionPassesUnwrapped() {
    RuntimeException own = new IllegalArgumentException("syntax");
    assertThatThrownBy(() -> run(b -> b.loop((round, loop) -> {
          throw own;
        })))
        .isSameAs(own);
  }
}
