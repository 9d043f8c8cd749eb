package dev.msgsend.samples;

import dev.msgsend.Closure;
import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.MethodTable;
import dev.msgsend.Policy;
import dev.msgsend.Primitives;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Send;
import dev.msgsend.codegen.Value;
import picocli.CommandLine.Command;

/** Ruby's object model. */
final class RubyModel extends Model {
  @Command(name = "ruby-model", description = "Modules, open classes, privacy, keywords, blocks.")
  static final class Story extends Sample {
    @Override
    public void run() {
      RubyModel ruby = new RubyModel(RuntimeOptions.defaults());
      ruby.evaluate().forEach(this::say);
      say("After reopening Dog:");
      ruby.reopenDog();
      say(ruby.evaluate().get(0));
    }
  }

  /** The attachment of a private method. */
  private static final String PRIVATE = "private";
  /** The tag of a send that has no explicit receiver, and so may call a private method. */
  private static final String IMPLICIT_SELF = "implicit self";

  private static final Signature ONE = Signature.objects(1);
  private static final Signature BLOCK = Signature.objects(0).withBlock();

  private static final class RubyPolicy implements Policy {
    @Override
    public Implementation hit(LinkRequest request) {
      boolean isPrivate = PRIVATE.equals(request.method().orElseThrow().attachment());
      return isPrivate && request.tag().isEmpty()
          ? raise("NoMethodError: private method '" + request.selector().name() + "' called for "
              + request.dynClass())
          : request.implementation();
    }

    @Override
    public Implementation miss(LinkRequest request) {
      Selector hook = request.selector().runtime().selector("method_missing");
      String name = request.selector().name();
      return request.find(hook).isPresent()
          ? request.sendInstead(hook, name)
          : raise("NoMethodError: undefined method '" + name + "' for " + request.dynClass());
    }

    @Override
    public Implementation wrongCount(LinkRequest request) {
      return raise("ArgumentError: wrong number of arguments (given " + request.argumentCount()
          + ", expected " + request.signature().requiredCount() + ")");
    }
  }

  interface ArrayMethods {
    static DynArray each(DynArray self, Closure block) {
      self.asList().forEach(block::call);
      return self;
    }
  }

  private final DynClass object;
  private final DynClass dog;
  private final DynClass robot;

  RubyModel(RuntimeOptions options) {
    super(new DynRuntime(new RubyPolicy(), options));
    object = runtime.draftClass("Object", null).register();
    object.metaclass().methods().add("new", Implementation.allocator());
    // class Animal; def speak = "..."; end      class Machine; def speak = "beep"; end
    DynClass animal = runtime.draftClass("Animal", object).register();
    def(animal.methods(), "speak", b -> b.constant("..."));
    DynClass machine = runtime.draftClass("Machine", object).register();
    def(machine.methods(), "speak", b -> b.constant("beep"));
    dog = runtime.draftClass("Dog", animal).register();
    robot = runtime.draftClass("Robot", machine).register();
    modules();
    privacyAndMissingMethods();
    arguments();
    blocks();
  }

  private void modules() {
    // module Polite; def speak = "#{super}, please"; end
    MethodTable polite = runtime.newMixin("Polite");
    def(polite, "speak", b -> text(b, "%s, please", b.superSend("speak")));
    // module Loud; def speak = "#{super}!"; end
    MethodTable loud = runtime.newMixin("Loud");
    def(loud, "speak", b -> text(b, "%s!", b.superSend("speak")));
    // class Dog; include Polite; prepend Loud; def speak = "woof#{super}"; end
    dog.include(polite);
    dog.prepend(loud);
    def(dog.methods(), "speak", b -> text(b, "woof%s", b.superSend("speak")));
    // class Robot; include Butler; end      module Butler; include Polite; end
    MethodTable butler = runtime.newMixin("Butler");
    robot.include(butler);
    butler.include(polite);
    show("Dog.new.speak", b -> b.send(make(b, dog), "speak"));
    show("Robot.new.speak", b -> b.send(make(b, robot), "speak"));
    show("Robot.new.is_a?(Polite)", b -> b.constant(polite).call("isInstance", make(b, robot)));
    // r2 = Robot.new.extend(Loud)
    DynObject r2 = robot.newInstance();
    DynObjects.extend(r2, loud);
    show("r2.speak", b -> b.send(b.constant(r2), "speak"));
  }

  /** class Dog; def speak = "grr"; end */
  void reopenDog() {
    def(dog.methods(), "speak", b -> b.constant("grr"));
  }

  private void privacyAndMissingMethods() {
    // class Dog; def dig = secret; private def secret = "a bone"; end
    def(dog.methods(), "dig", RubyModel::secret);
    def(dog.methods(), "secret", b -> b.constant("a bone")).setAttachment(PRIVATE);
    show("Dog.new.dig", b -> b.send(make(b, dog), "dig"));
    show("Dog.new.secret", b -> b.send(make(b, dog), "secret"));
    // class Robot; def method_missing(name, *args) = "cannot #{name}"; undef greet; end
    Signature any = ONE.withRest();
    def(robot.methods(), "method_missing", any, b -> text(b, "cannot %s", b.argument(0)));
    robot.methods().undefine("greet");
    show("Robot.new.fly(1)", b -> b.send(make(b, robot), "fly", b.constant(1)));
    show("Robot.new.greet", b -> b.send(make(b, robot), "greet"));
    show("Dog.new.fly", b -> b.send(make(b, dog), "fly"));
  }

  private void arguments() {
    // class Object; def greet = "hello"; end
    def(object.methods(), "greet", b -> b.constant("hello"));
    // class Dog; def greet(name, mark: "") = "#{super()} #{name}#{mark}"; end
    def(dog.methods(), "greet", ONE.withKeyword("mark", ""), b -> {
      return text(b, "%s %s%s", b.superSend("greet"), b.argument(0), b.argument(1));
    });
    show("Dog.new.greet('Tom')", b -> b.send(make(b, dog), "greet", b.constant("Tom")));
    show("Dog.new.greet", b -> b.send(make(b, dog), "greet"));
    show("Dog.new.greet('Tom', mark: '?')", b -> {
      Send greet = b.message("greet").with(b.constant("Tom")).named("mark", b.constant("?"));
      return greet.sendTo(make(b, dog));
    });
  }

  private void blocks() {
    DynClass array = runtime.draftClass("Array", object).register();
    runtime.bindType(DynArray.class, array);
    Primitives.of(ArrayMethods.class).withSignature("each", BLOCK).addTo(array.methods());
    // class Array; def find; each { |x| return x if yield x }; nil; end; end
    def(array.methods(), "find", BLOCK, b -> {
      Value block = b.closure(ONE, each -> {
        Value found = each.callClosure(b.argument(0), each.argument(0));
        each.when(found.cast(boolean.class), then -> then.home().exit(each.argument(0)));
        each.answer(each.nil());
      });
      b.message("each").withBlock(block).sendTo(b.self());
      return b.nil();
    });
    show("[1, 5, 9].find { |x| x > 3 }", b -> {
      Value block =
          b.closure(ONE, x -> x.answer(x.argument(0).cast(int.class).greaterThan(x.constant(3))));
      return b.message("find").withBlock(block).sendTo(b.constant(DynArray.of(1, 5, 9)));
    });
    // class Object; def pry(other) = other.instance_exec { secret }; end
    def(object.methods(), "pry", ONE, b -> {
      Value block = b.closure(Signature.objects(0), inner -> inner.answer(secret(inner)));
      return b.callClosure(b.callStatic(BodyCompiler.class, "withSelf", block, b.argument(0)));
    });
    show("Robot.new.pry(Dog.new)", b -> b.send(make(b, robot), "pry", make(b, dog)));
  }

  private static Value secret(Body b) {
    return b.message("secret").tagged(IMPLICIT_SELF).sendTo(b.self());
  }

  private static Value make(Body b, DynClass dynClass) {
    return b.send(b.constant(dynClass), "new");
  }
}
