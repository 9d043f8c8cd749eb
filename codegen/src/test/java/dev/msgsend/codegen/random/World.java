package dev.msgsend.codegen.random;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Selector;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Generator;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.codegen.ListPrimitives;
import dev.msgsend.codegen.Variable;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalInt;

/**
 * A runtime with a group of {@link Program}s as the {@link #METHODS} of a class {@code Base}. An
 * instance of it and one of its subclass {@code Derived} start as each other's partner.
 * {@code Derived} overrides {@code second:} to add one to what its superclass answers.
 */
final class World {
  static final List<String> METHODS =
      List.of("run:", "first:", "otherFirst:", "second:", "otherSecond:");

  /**
   * The methods that a program can exchange with their counterpart, such as {@code otherFirst:}.
   */
  static final List<String> SWIZZLED = List.of("first:", "second:", "each:", "plus:");

  /** Selectors count colons, misses are forwarded, and calling a class makes an instance. */
  private final class Language implements OpenPolicy {
    @Override
    public OptionalInt arity(Selector selector) {
      return Character.isLetter(selector.name().charAt(0))
          ? OptionalInt.of((int) selector.name().chars().filter(c -> c == ':').count())
          : OptionalInt.empty();
    }

    @Override
    public Implementation miss(LinkRequest request) {
      return request.sendInstead(runtime.selector("missing:with:"), request.selector());
    }

    @Override
    public Implementation missingField(LinkRequest request) {
      return Implementation.of(call -> null);
    }

    @Override
    public Implementation call(LinkRequest request) {
      return request.constructor(runtime.selector("init:"));
    }
  }

  final DynRuntime runtime;
  final List<Object> log = new ArrayList<>();
  final Object[] array = {0L};
  final List<List<GuestFrame>> frames = new ArrayList<>();

  /** Null unless the programs are audited. */
  final Audit audit;

  private final DynClass number;
  private final DynClass base;
  private final DynClass derived;
  private final List<DynObject> receivers;

  World(Setup setup, List<Program> programs, Audit audit) {
    this.audit = audit;
    runtime = setup.newRuntime(new Language());
    DynClass root = ClassBuilder.root(runtime, "Root")
        .classMethod("new", Implementation.allocator())
        .register();
    number = NumberClasses.install(root);
    ListPrimitives.install(root);
    ClassBuilder builder = ClassBuilder.subclass(root, "Base").sourceFile("random.st");
    addFixedParts(setup.lazy() ? builder.lazy() : builder);
    Route.declare(builder);
    for (int i = 0; i < METHODS.size(); i++) {
      int method = i;
      builder.method(
          METHODS.get(i), b -> Translator.translate(this, b, method, programs.get(method)));
    }
    base = builder.register();
    derived = ClassBuilder.subclass(base, "Derived")
        .method(
            "second:",
            b -> b.answer(b.send(b.superSend("second:", b.argument(0)), "plus:", b.constant(1L))))
        .register();
    Route.finish(base, derived);
    receivers = List.of(base.newInstance(), derived.newInstance());
    for (int i = 0; i < 2; i++) {
      receivers.get(i).setIvar("partner", receivers.get(1 - i));
      receivers.get(i).setField("field", null);
    }
    addRecords();
    runtime.global("Base").set(base);
    runtime.global("Derived").set(derived);
    runtime.global("global").set(0L);
    runtime.global("list").set(new DynArray(ListPrimitives.LENGTH));
  }

  private static void addFixedParts(ClassBuilder base) {
    base.access(MethodHandles.lookup())
        .ivar("any", Object.class)
        .ivar("whole", long.class)
        .ivar("partner", Object.class)
        .classMethod("superNew", b -> b.answer(b.superSend("new")))
        .method("any", b -> b.answer(b.ivar("any")))
        .method("any:", b -> {
          b.setIvar("any", b.argument(0));
          b.answer(b.self());
        })
        .method("fill:", b -> {
          b.setIvar("any", b.argument(0));
          b.setIvar("partner", b.self());
          b.setField(b.self(), "field", b.argument(0));
          b.answer(b.self());
        })
        .method(
            "init:",
            b -> b.answer(
                b.send(b.send(b.self(), "fill:", b.argument(0)), "second:", b.argument(0))))
        .method("keep:", b -> {
          b.setGlobal("kept", b.argument(0));
          b.answer(b.argument(0));
        })
        .method("each:", World::sumOfThreeCalls)
        .method(
            "otherEach:",
            b ->
                b.answer(b.callClosure(b.send(b.self(), "keep:", b.argument(0)), b.constant(0.5))));
  }

  /** A record has only open fields. It starts as its own next. */
  private void addRecords() {
    Implementation init = BodyCompiler.of(runtime).method("init:", b -> {
      b.setField(b.self(), "field", b.argument(0));
      b.setField(b.self(), "next", b.self());
      b.answer(b.nil());
    });
    DynClass records = runtime.draftClass("Record", null).method("init:", init).register();
    DynObject shared = records.newInstance();
    shared.send("init:", 0L);
    runtime.global("Record").set(records);
    runtime.global("record").set(shared);
  }

  private static void sumOfThreeCalls(Body body) {
    Variable sum = body.variable("sum", Object.class, body.constant(0L));
    Variable round = body.variable("round", long.class, body.constant(0L));
    body.whileLoop(b -> round.get().lessThan(b.constant(3)), (b, loop) -> {
      sum.set(b.send(sum.get(), "plus:", b.callClosure(b.argument(0), round.get())));
      round.set(round.get().plus(b.constant(1)));
    });
    body.answer(sum.get());
  }

  Object run(int receiver, Object argument) {
    return receivers.get(receiver).send("run:", argument);
  }

  /** What Java finds in the places that outlast a call. */
  List<Object> stored() {
    DynArray list = (DynArray) runtime.global("list").get();
    List<Object> stored = new ArrayList<>(
        Arrays.asList(runtime.global("global").get(), array[0], list.get(0), list.get(1)));
    DynObject shared = (DynObject) runtime.global("record").get();
    stored.add(shared.getField("field"));
    stored.add(((DynObject) shared.getField("next")).getField("field"));
    for (DynObject receiver : receivers) {
      for (DynObject each : List.of(receiver, (DynObject) receiver.getIvar("partner"))) {
        Object late = each.fieldNames().contains("late") ? each.getField("late") : null;
        stored.addAll(Arrays.asList(
            each.getIvar("any"), each.getIvar("whole"), each.getField("field"), late));
      }
    }
    return stored;
  }

  // What translated programs call.

  void swizzle(String selector) {
    DynClass owner = selector.equals("plus:") ? number : base;
    String other = "other" + Character.toUpperCase(selector.charAt(0)) + selector.substring(1);
    owner
        .findMethod(runtime.selector(selector))
        .orElseThrow()
        .exchangeImplementations(owner.findMethod(runtime.selector(other)).orElseThrow());
  }

  void changeClass(DynObject object) {
    object.setClass(object.isa() == base ? derived : base);
  }

  void noteFrames() {
    if (frames.size() < 60) {
      frames.add(GuestFrame.current());
    }
  }

  Object resume(Generator generator, int how, Object value) {
    try {
      return switch (how % 6) {
        case 0 -> generator.next();
        case 1 -> generator.raise(new ArithmeticException());
        case 2 -> {
          generator.close();
          yield 0L;
        }
        default -> generator.send(value);
      };
    } catch (NoSuchElementException finished) {
      return generator.result();
    }
  }
}
