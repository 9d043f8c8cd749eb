package dev.msgsend.samples;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/**
 * Lox's object model on a bare runtime. Each piece of Lox stands in a comment above what a compiler
 * would make of it.
 */
@Command(
    name = "lox-model",
    description = "Fields made on assignment, bound methods, and classes inside functions.")
final class LoxModel extends Sample {
  static final class LoxError extends RuntimeException {
    private static final long serialVersionUID = 1;

    LoxError(String message) {
      super(message);
    }
  }

  private static final class LoxPolicy implements Policy {
    @Override
    public Implementation miss(LinkRequest request) {
      return Implementation.of(call -> {
        throw undefined(call.selector());
      });
    }

    @Override
    public Implementation wrongCount(LinkRequest request) {
      String message = "Expected " + request.signature().requiredCount() + " arguments but got "
          + request.argumentCount() + ".";
      return Implementation.of(call -> {
        throw new LoxError(message);
      });
    }
  }

  private final DynRuntime lox;
  private final BodyCompiler compiler;
  private final Map<String, Closure> programs = new LinkedHashMap<>();

  LoxModel() {
    this(RuntimeOptions.defaults());
  }

  LoxModel(RuntimeOptions options) {
    lox = new DynRuntime(new LoxPolicy(), options);
    compiler = BodyCompiler.of(lox).sourceFile("model.lox").access(MethodHandles.lookup());
    declarations();
    fieldsAndBoundMethods();
    localClasses();
  }

  @Override
  public void run() {
    evaluate().forEach(this::say);
  }

  private void declarations() {
    compiler
        .script(body -> {
          // class Person { greet() { return "I am " + this.name; } }
          body.setGlobal(
              "Person",
              declareClass(
                  body,
                  "Person",
                  body.nil(),
                  "greet",
                  greet -> greet.answer(
                      concat(greet.constant("I am "), get(greet, greet.self(), "name")))));
          // class Cat { greet() { return "Meow"; } }
          body.setGlobal(
              "Cat",
              declareClass(
                  body, "Cat", body.nil(), "greet", greet -> greet.answer(greet.constant("Meow"))));
          // fun decorate(Base, suffix) { class Local < Base { greet() { return super.greet() +
          // suffix; } } return Local; }
          body.setGlobal("decorate", body.function("decorate", Signature.objects(2), fun -> {
            Value suffix = fun.argument(1);
            fun.answer(declareClass(
                fun,
                "Local",
                fun.argument(0),
                "greet",
                greet -> greet.answer(concat(greet.superSend("greet"), suffix))));
          }));
          body.answer(body.nil());
        })
        .call();
  }

  private void fieldsAndBoundMethods() {
    // var p = Person(); p.name = "Ada"; print p.greet();
    program(
        "a field made on assignment",
        body -> invoke(body, person(body, body.global("Person")), "greet"));
    // print Person().greet();
    program(
        "a field never assigned",
        body -> invoke(body, instantiate(body, body.global("Person")), "greet"));
    // fun shout() { return "HEY"; }  p.greet = shout; print p.greet();
    program("a field that shadows a method", body -> {
      Value person = person(body, body.global("Person"));
      body.setField(
          person,
          "greet",
          body.function("shout", Signature.objects(0), fun -> fun.answer(fun.constant("HEY"))));
      return invoke(body, person, "greet");
    });
    // var bound = p.greet; p.name = "Grace"; print bound();
    program("a bound method", body -> {
      Value person = person(body, body.global("Person"));
      Value bound = get(body, person, "greet");
      body.setField(person, "name", body.constant("Grace"));
      return body.callClosure(bound);
    });
    // var bound = p.greet; bound(1);
    program(
        "a bound method with a wrong count",
        body -> body.callClosure(
            get(body, person(body, body.global("Person")), "greet"), body.constant(1)));
  }

  private void localClasses() {
    // var p = decorate(Person, "!")(); p.name = "Ada"; print p.greet();
    program(
        "a class declared in a function",
        body -> invoke(body, person(body, decorate(body, body.global("Person"), "!")), "greet"));
    // print decorate(decorate(Cat, "?"), "!")().greet();
    program(
        "the same declaration, twice over another class",
        body -> invoke(
            body,
            instantiate(body, decorate(body, decorate(body, body.global("Cat"), "?"), "!")),
            "greet"));
  }

  /** Runs every program once, through the same call sites each time. */
  List<String> evaluate() {
    List<String> lines = new ArrayList<>();
    programs.forEach((title, code) -> {
      try {
        lines.add(title + ": " + code.call());
      } catch (LoxError e) {
        lines.add(title + ": error: " + e.getMessage());
      }
    });
    return lines;
  }

  private void program(String title, Function<Body, Value> result) {
    programs.put(title, compiler.script(body -> body.answer(result.apply(body))));
  }

  // What the compiler emits for each construct.

  /**
   * The method is a closure, so it sees the variables around the declaration. Each run makes a new
   * class, but no new code.
   */
  private Value declareClass(
      Body body, String name, Value superclass, String method, Consumer<Body> code) {
    Value closure = body.method(method, Signature.objects(0), code);
    return body.constant(this)
        .call(
            "newClass",
            body.constant(name),
            superclass.cast(DynClass.class),
            body.constant(method),
            closure);
  }

  /** {@code object.name}: a field if there is one, else a method bound to the object. */
  private Value get(Body body, Value object, String name) {
    Value field = body.field(object, name);
    return body.choose(
        field.isAbsent(),
        then -> then.constant(this).call("bind", object, then.constant(lox.selector(name))),
        otherwise -> field);
  }

  /** {@code object.name()}: as {@link #get} and a call, without making the bound method. */
  private static Value invoke(Body body, Value object, String name) {
    Value field = body.field(object, name);
    return body.choose(
        field.isAbsent(),
        then -> then.send(object, name),
        otherwise -> otherwise.callClosure(field));
  }

  private static Value instantiate(Body body, Value loxClass) {
    return body.send(loxClass, "new");
  }

  private static Value person(Body body, Value loxClass) {
    Value person = instantiate(body, loxClass);
    body.setField(person, "name", body.constant("Ada"));
    return person;
  }

  private static Value decorate(Body body, Value base, String suffix) {
    return body.callClosure(body.global("decorate"), base, body.constant(suffix));
  }

  private static Value concat(Value left, Value right) {
    return left.cast(String.class).call("concat", right.cast(String.class));
  }

  // What compiled code calls.

  DynClass newClass(String name, @Nullable DynClass superclass, String method, Closure code) {
    return lox.draftClass(name, superclass)
        .classMethod("new", Implementation.allocator())
        .method(method, Implementation.of(code))
        .register();
  }

  Object bind(Object receiver, Selector name) {
    return lox.classOf(receiver)
        .findMethod(name)
        .orElseThrow(() -> undefined(name))
        .bindTo(receiver);
  }

  private static LoxError undefined(Selector name) {
    return new LoxError("Undefined property '" + name + "'.");
  }
}
