package dev.msgsend.samples;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.MethodTable;
import dev.msgsend.Mismatch;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Primitives;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.Generator;
import dev.msgsend.codegen.Send;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Python's object model. */
final class PythonModel extends Model {
  @Command(
      name = "python-model",
      description = "Multiple inheritance, named arguments, special methods and a generator.")
  static final class Story extends Sample {
    @Override
    public void run() {
      new PythonModel(RuntimeOptions.defaults()).evaluate().forEach(this::say);
    }
  }

  /** The attachment of a method under {@code @property}. */
  private static final String PROPERTY = "property";

  /** The tag of an operator's send, which looks at the class alone and may find nothing there. */
  private static final String OPERATOR = "operator";

  private static final Object NOT_IMPLEMENTED = new Object();
  private static final Signature ONE = Signature.objects(1);

  private static final class PythonPolicy implements OpenPolicy {
    @Override
    public Implementation missingField(LinkRequest request) {
      if (request.method().isPresent()) {
        return isProperty(request) ? request.implementation() : request.binder();
      }
      Selector hook = special(request, "__getattr__");
      return request.find(hook).isPresent()
          ? request.sendInstead(hook, request.selector().name())
          : miss(request);
    }

    @Override
    public Optional<Implementation> assignField(LinkRequest request) {
      return isProperty(request)
          ? Optional.of(
              raise("AttributeError: property '" + request.selector() + "' has no setter"))
          : Optional.empty();
    }

    @Override
    public Implementation call(LinkRequest request) {
      if (request.dynClass().isMetaclass()) {
        return request.constructor(special(request, "__init__"));
      }
      Selector hook = special(request, "__call__");
      return request.find(hook).isPresent()
          ? request.sendInstead(hook)
          : raise("TypeError: '" + request.dynClass() + "' object is not callable");
    }

    @Override
    public Implementation miss(LinkRequest request) {
      return request.tag().isPresent()
          ? Implementation.of(call -> NOT_IMPLEMENTED)
          : raise("AttributeError: '" + request.dynClass() + "' object has no attribute '"
              + request.selector().name() + "'");
    }

    @Override
    public Implementation wrongCount(LinkRequest request) {
      Mismatch mismatch = request.mismatch().orElseThrow();
      String problem = switch (mismatch.kind()) {
        case TOO_MANY -> "too many positional arguments";
        case UNKNOWN_NAME -> "unexpected keyword argument '%s'";
        case GIVEN_TWICE -> "multiple values for argument '%s'";
        case MISSING -> "missing required argument '%s'";
      };
      return raise("TypeError: " + problem.formatted(mismatch.name()));
    }

    private static boolean isProperty(LinkRequest request) {
      return request
          .method()
          .map(DynMethod::attachment)
          .filter(PROPERTY::equals)
          .isPresent();
    }

    private static Selector special(LinkRequest request, String name) {
      return request.selector().runtime().selector(name);
    }
  }

  interface IntMethods {
    static int __add__(int self, int other) {
      return Math.addExact(self, other);
    }

    static Object __add__(Object self, @Nullable Object other) {
      if (other instanceof Integer) {
        throw new GuestError("OverflowError: this model's ints have 32 bits");
      }
      return NOT_IMPLEMENTED;
    }
  }

  @SuppressWarnings("DoNotCallSuggester") // Only guest code calls these.
  interface Builtins {
    static DynArray list(Generator generator) {
      DynArray items = new DynArray(0);
      generator.forEach(items::add);
      return items;
    }

    static int len(DynArray list) {
      return list.length();
    }

    static int len(@Nullable Object other) {
      throw new GuestError("TypeError: the object has no len()");
    }
  }

  private final DynClass object;

  PythonModel(RuntimeOptions options) {
    super(new DynRuntime(new PythonPolicy(), options));
    object = runtime.draftClass("object", null).register();
    Primitives.of(Builtins.class)
        .functions(runtime)
        .forEach((name, f) -> runtime.global(name).set(f));
    inheritance();
    attributes();
    namedArguments();
    operators();
    generators();
  }

  /**
   * Every class is a child of {@code object} that includes the method tables of its other
   * ancestors. A super send goes on from where its method was found, so it follows the order of the
   * receiver's class.
   */
  DynClass defineClass(String name, DynClass... bases) {
    List<MethodTable> order = linearize(bases);
    DynClass defined = runtime.draftClass(name, object).register();
    for (int i = order.size() - 1; i >= 0; i--) {
      defined.include(order.get(i));
    }
    runtime.global(name).set(defined);
    return defined;
  }

  /** C3: merges the bases' orders, always taking the first head that is in no order's tail. */
  private List<MethodTable> linearize(DynClass[] bases) {
    List<List<MethodTable>> orders = new ArrayList<>();
    List<MethodTable> direct = new ArrayList<>();
    for (DynClass base : bases) {
      orders.add(new ArrayList<>(base.ancestors()));
      direct.add(base.methods());
    }
    orders.add(direct);
    List<MethodTable> merged = new ArrayList<>();
    while (orders.stream().anyMatch(order -> !order.isEmpty())) {
      MethodTable next = orders.stream()
          .flatMap(order -> order.stream().limit(1))
          .filter(head -> orders.stream().noneMatch(order -> order.indexOf(head) > 0))
          .findFirst()
          .orElseThrow(() -> new GuestError("TypeError: no consistent method resolution order"));
      orders.forEach(order -> order.remove(next));
      merged.add(next);
    }
    merged.remove(object.methods());
    return merged;
  }

  private void inheritance() {
    // class Base:
    //   def save(self): return "Base"
    DynClass base = defineClass("Base");
    def(base.methods(), "save", b -> b.constant("Base"));
    // class Logged(Base), class Cached(Base) and class Store(Logged, Cached), each with
    //   def save(self): return f"ITS NAME > {super().save()}"
    DynClass logged = defineClass("Logged", base);
    DynClass cached = defineClass("Cached", base);
    DynClass store = defineClass("Store", logged, cached);
    for (DynClass each : List.of(logged, cached, store)) {
      def(each.methods(), "save", b -> text(b, each.name() + " > %s", b.superSend("save")));
    }
    show("Store.mro()", b -> b.constant(store).call("ancestors"));
    show("Store().save()", b -> b.callClosure(b.field(make(b, "Store"), "save")));
    show("Logged().save()", b -> b.callClosure(b.field(make(b, "Logged"), "save")));
  }

  private void attributes() {
    // class Rect:
    //   def __init__(self, width, height=1): self.width = width; self.height = height
    //   @property
    //   def area(self): return self.width * self.height
    MethodTable rect = defineClass("Rect").methods();
    def(rect, "__init__", ONE.named("width").withOptional("height", 1), b -> {
      b.setField(b.self(), "width", b.argument(0));
      b.setField(b.self(), "height", b.argument(1));
      return b.nil();
    });
    def(rect, "area", b -> number(b, "width").times(number(b, "height"))).setAttachment(PROPERTY);
    show("Rect(3).area", b -> b.field(make(b, "Rect", b.constant(3)), "area"));
    show("Rect(3).area = 0", b -> {
      b.setField(make(b, "Rect", b.constant(3)), "area", b.constant(0));
      return b.nil();
    });
    show("Rect(3).depth", b -> b.field(make(b, "Rect", b.constant(3)), "depth"));
    // class Echo:
    //   def __getattr__(self, name): return f"<{name}>"
    def(defineClass("Echo").methods(), "__getattr__", ONE, b -> text(b, "<%s>", b.argument(0)));
    show("Echo().anything", b -> b.field(make(b, "Echo"), "anything"));
  }

  private void namedArguments() {
    show(
        "Rect(height=4, width=3).area",
        b -> b.field(
            call(b)
                .named("height", b.constant(4))
                .named("width", b.constant(3))
                .sendTo(b.global("Rect")),
            "area"));
    show(
        "Rect(3, width=4)",
        b -> call(b).with(b.constant(3)).named("width", b.constant(4)).sendTo(b.global("Rect")));
    show("Rect(height=4)", b -> call(b).named("height", b.constant(4)).sendTo(b.global("Rect")));
    // class Tag:
    //   def __call__(self, name, **attributes): return f"{name} {attributes}"
    def(
        defineClass("Tag").methods(),
        "__call__",
        ONE.named("name").withKeywordRest(),
        b -> text(b, "%s %s", b.argument(0), b.argument(1)));
    show(
        "Tag()('img', width=8)",
        b -> call(b).with(b.constant("img")).named("width", b.constant(8)).sendTo(make(b, "Tag")));
    show("Base()()", b -> b.callClosure(make(b, "Base")));
  }

  private void operators() {
    DynClass integer = defineClass("int");
    runtime.bindType(Integer.class, integer);
    Primitives.of(IntMethods.class).addTo(integer.methods());
    // class Dozen:
    //   def __radd__(self, other): return other + 12
    def(
        defineClass("Dozen").methods(),
        "__radd__",
        ONE,
        b -> add(b, b.argument(0), b.constant(12)));
    show("1 + Dozen()", b -> add(b, b.constant(1), make(b, "Dozen")));
    show("Dozen() + 1", b -> add(b, make(b, "Dozen"), b.constant(1)));
  }

  /** {@code left + right}: asks the left operand, and if that declines, the right one. */
  private static Value add(Body b, Value left, Value right) {
    Value declined = b.constant(NOT_IMPLEMENTED);
    return b.block((inside, done) -> {
      Value sum = b.message("__add__").tagged(OPERATOR).with(right).sendTo(left);
      b.when(sum.identicalTo(declined).not(), then -> done.exit(sum));
      Value reflected = b.message("__radd__").tagged(OPERATOR).with(left).sendTo(right);
      b.when(reflected.identicalTo(declined).not(), then -> done.exit(reflected));
      b.raise(b.construct(GuestError.class, b.constant("TypeError: unsupported operands for +")));
      return b.nil();
    });
  }

  private void generators() {
    // class Counter:
    //   def down(self, n):
    //     while n > 0: yield n; n = n + -1
    def(
        defineClass("Counter").methods(),
        "down",
        ONE,
        b -> b.generator("down", g -> {
          Variable n = g.variable("n", Object.class, b.argument(0));
          g.whileLoop(head -> n.get().cast(int.class).greaterThan(g.constant(0)), (round, loop) -> {
            g.yieldValue(n.get());
            n.set(add(g, n.get(), g.constant(-1)));
          });
        }));
    show("list(Counter().down(3))", b -> countDown(b).cast(DynArray.class).call("asList"));
    show("len(list(Counter().down(3)))", b -> b.callClosure(b.global("len"), countDown(b)));
    show("len(3)", b -> b.callClosure(b.global("len"), b.constant(3)));
  }

  private static Value countDown(Body b) {
    Value generator = b.callClosure(b.field(make(b, "Counter"), "down"), b.constant(3));
    return b.callClosure(b.global("list"), generator);
  }

  /** Starts a call that has named arguments. */
  private static Send call(Body b) {
    return b.message(Selector.CALL);
  }

  private static Value make(Body b, String className, Value... arguments) {
    return b.callClosure(b.global(className), arguments);
  }

  private static Value number(Body b, String field) {
    return b.field(b.self(), field).cast(int.class);
  }
}
