package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.MethodTable;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.link.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/**
 * Ruby's object model on a bare runtime. Each piece of Ruby stands in a comment above what a
 * compiler would make of it.
 */
@Command(
    name = "ruby-model",
    description = "Modules, open classes, method_missing, privacy and blocks.")
final class RubyModel extends Sample {
  /** The attachment of a private method. */
  private static final String PRIVATE = "private";
  /** The tag of a send that has no explicit receiver, and so may call a private method. */
  private static final String IMPLICIT_SELF = "implicit self";

  static final class RubyError extends RuntimeException {
    private static final long serialVersionUID = 1;

    RubyError(String message) {
      super(message);
    }
  }

  private static final class RubyPolicy implements Policy {
    @Override
    public Implementation hit(LinkRequest request) {
      boolean isPrivate = PRIVATE.equals(request.method().orElseThrow().attachment());
      return isPrivate && request.tag().filter(IMPLICIT_SELF::equals).isEmpty()
          ? raise("NoMethodError: private method '" + request.selector() + "' called for "
              + request.dynClass())
          : request.implementation();
    }

    @Override
    public Implementation miss(LinkRequest request) {
      Selector hook = request.selector().runtime().selector("method_missing");
      if (request.find(hook).isEmpty()) {
        return raise("NoMethodError: undefined method '" + request.selector() + "' for "
            + request.dynClass());
      }
      Sender methodMissing = Sender.of(hook, request.argumentCount() + 1);
      return Implementation.of(call -> methodMissing.sendWith(
          call.self(),
          Stream.concat(Stream.of(call.selector().name()), Arrays.stream(call.arguments()))
              .toArray()));
    }

    @Override
    public Implementation wrongCount(LinkRequest request) {
      return raise("ArgumentError: wrong number of arguments (given " + request.argumentCount()
          + ", expected " + request.signature().requiredCount() + ")");
    }

    private static Implementation raise(String message) {
      return Implementation.of(call -> {
        throw new RubyError(message);
      });
    }
  }

  private final DynRuntime ruby;
  private final BodyCompiler compiler;
  private final DynClass object;
  private final DynClass dog;
  private final DynClass robot;
  private final DynClass array;
  private final Map<String, Closure> expressions = new LinkedHashMap<>();

  RubyModel() {
    this(RuntimeOptions.defaults());
  }

  RubyModel(RuntimeOptions options) {
    ruby = new DynRuntime(new RubyPolicy(), options);
    compiler = BodyCompiler.of(ruby).sourceFile("model.rb");
    object = ruby.draftClass("Object", null)
        .classMethod("new", Implementation.allocator())
        .register();
    DynClass string = defineClass("String", object);
    string
        .methods()
        .add(
            "+",
            Implementation.of(
                Signature.objects(1), call -> call.self(String.class) + call.argument(0)));
    ruby.bindType(String.class, string);
    array = defineClass("Array", object);
    ruby.bindType(List.class, array);
    dog = defineClass("Dog", defineClass("Animal", object));
    robot = defineClass("Robot", defineClass("Machine", object));
    modules();
    privacyAndMissingMethods();
    arities();
    blocks();
  }

  @Override
  public void run() {
    evaluate().forEach(this::say);
    say("After reopening Dog:");
    reopenDog();
    say(evaluate().get(0));
  }

  private void modules() {
    // class Animal; def speak = "..."; end      class Machine; def speak = "beep"; end
    def(requireNonNull(dog.superclass()).methods(), "speak", 0, body -> body.constant("..."));
    def(requireNonNull(robot.superclass()).methods(), "speak", 0, body -> body.constant("beep"));
    // module Polite; def speak = super + ", please"; end
    MethodTable polite = ruby.newMixin("Polite");
    def(polite, "speak", 0, body -> join(body, body.superSend("speak"), body.constant(", please")));
    // module Loud; def speak = super + "!"; end
    MethodTable loud = ruby.newMixin("Loud");
    def(loud, "speak", 0, body -> join(body, body.superSend("speak"), body.constant("!")));
    // class Dog < Animal; include Polite; prepend Loud; def speak = "woof" + super; end
    dog.include(polite);
    dog.prepend(loud);
    def(
        dog.methods(),
        "speak",
        0,
        body -> join(body, body.constant("woof"), body.superSend("speak")));
    // class Robot < Machine; include Polite; end
    robot.include(polite);
    expression("Dog.new.speak", body -> body.send(instance(body, "Dog"), "speak"));
    expression("Robot.new.speak", body -> body.send(instance(body, "Robot"), "speak"));
  }

  /** class Dog; def speak = "grr"; end */
  void reopenDog() {
    def(dog.methods(), "speak", 0, body -> body.constant("grr"));
  }

  private void privacyAndMissingMethods() {
    // class Dog; def dig = secret; private def secret = "a bone"; end
    def(
        dog.methods(),
        "dig",
        0,
        body -> body.message("secret").tagged(IMPLICIT_SELF).sendTo(body.self()));
    def(dog.methods(), "secret", 0, body -> body.constant("a bone")).setAttachment(PRIVATE);
    expression("Dog.new.dig", body -> body.send(instance(body, "Dog"), "dig"));
    expression("Dog.new.secret", body -> body.send(instance(body, "Dog"), "secret"));
    // class Robot; def method_missing(name, *args) = "cannot " + name; end
    robot
        .methods()
        .add(
            "method_missing",
            compiler.method(
                "method_missing",
                Signature.objects(1).withRest(),
                body -> body.answer(join(body, body.constant("cannot "), body.argument(0)))));
    expression(
        "Robot.new.fly(1)", body -> body.send(instance(body, "Robot"), "fly", body.constant(1)));
    expression("Dog.new.fly", body -> body.send(instance(body, "Dog"), "fly"));
  }

  private void arities() {
    // class Object; def greet = "hello"; end      class Dog; def greet(name) = super() + " " +
    // name; end
    def(object.methods(), "greet", 0, body -> body.constant("hello"));
    def(
        dog.methods(),
        "greet",
        1,
        body ->
            join(body, join(body, body.superSend("greet"), body.constant(" ")), body.argument(0)));
    expression(
        "Dog.new.greet('Tom')",
        body -> body.send(instance(body, "Dog"), "greet", body.constant("Tom")));
    expression("Dog.new.greet", body -> body.send(instance(body, "Dog"), "greet"));
  }

  private void blocks() {
    array.methods().add("each", Implementation.of(Signature.objects(1), call -> {
      for (Object element : call.self(List.class)) {
        call.argument(0, Closure.class).call(element);
      }
      return call.self();
    }));
    // class Array; def find(&test); each { |x| return x if test.call(x) }; nil; end; end
    def(array.methods(), "find", 1, body -> {
      Value test = body.argument(0);
      body.send(body.self(), "each", body.closure(Signature.objects(1), block -> {
        block.when(
            block.callClosure(test, block.argument(0)).cast(boolean.class),
            then -> then.home().exit(block.argument(0)));
        block.answer(block.nil());
      }));
      return body.nil();
    });
    expression(
        "[1, 5, 9].find { |x| x > 3 }",
        body -> body.send(
            body.constant(List.of(1, 5, 9)),
            "find",
            body.closure(
                Signature.objects(1),
                block -> block.answer(
                    block.argument(0).cast(int.class).greaterThan(block.constant(3))))));
  }

  /** Runs every expression once, through the same call sites each time. */
  List<String> evaluate() {
    List<String> lines = new ArrayList<>();
    expressions.forEach((source, code) -> {
      try {
        lines.add(source + " => " + code.call());
      } catch (RubyError e) {
        lines.add(source + " raises " + e.getMessage());
      }
    });
    return lines;
  }

  private DynClass defineClass(String name, DynClass superclass) {
    DynClass defined = ClassBuilder.subclass(superclass, name).register();
    ruby.global(name).set(defined);
    return defined;
  }

  private DynMethod def(MethodTable table, String name, int arity, Function<Body, Value> result) {
    table.replace(
        name,
        compiler
            .className(table.name())
            .method(name, Signature.objects(arity), body -> body.answer(result.apply(body))));
    return table.find(name).orElseThrow();
  }

  private void expression(String source, Function<Body, Value> result) {
    expressions.put(source, compiler.script(body -> body.answer(result.apply(body))));
  }

  private static Value instance(Body body, String className) {
    return body.send(body.global(className), "new");
  }

  private static Value join(Body body, Value left, Value right) {
    return body.send(left, "+", right);
  }
}
