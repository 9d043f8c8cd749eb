package dev.msgsend.samples.lox;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Primitives;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.samples.lox.Ast.Statement;
import java.io.PrintWriter;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world of Lox: a runtime, whose globals last from one script to the next. */
final class Lox {
  static final RuntimeOptions ADAPTIVE = RuntimeOptions.defaults().withAdaptiveCompilation(true);

  /** A keyword, so no method or field of a program can have this name. */
  static final String PRINT = "print";

  final DynRuntime runtime;

  /** The root class, which has the operators and {@code print}. */
  final DynClass values;

  /** The superclass of every class that a program declares with none. */
  final DynClass instances;

  final Closure clock;
  PrintWriter out;

  private final BodyCompiler bodies;

  Lox(RuntimeOptions options, PrintWriter out) {
    this.out = out;
    runtime = new DynRuntime(new LoxPolicy(this), options.withNumberIdentity(false));
    values = runtime.draftClass("Value", null).register();
    instances = runtime.draftClass("Instance", values).register();
    new Operators(this).addTo(values);
    runtime.bindType(Object.class, values);
    runtime.bindValue(null, values);
    bodies = BodyCompiler.of(runtime).access(MethodHandles.lookup());
    clock = requireNonNull(Primitives.of(Functions.class).functions(runtime).get("clock"));
    runtime.global("clock").set(clock);
  }

  interface Functions {
    static double clock() {
      return (double) System.nanoTime() / 1e9;
    }
  }

  /** Gives a script that answers the value of its last statement, if that is an expression. */
  Closure compile(String file, List<Statement> program) {
    List<Statement> body = new ArrayList<>(program);
    int last = body.size() - 1;
    if (last >= 0 && body.get(last) instanceof Ast.Evaluate result) {
      body.set(last, new Ast.Return(result.expression(), result.line()));
    } else {
      body.add(new Ast.Return(new Ast.Literal(null), 0));
    }
    BodyCompiler inFile = bodies.sourceFile(file);
    Token name = new Token(Token.Kind.NAME, "script", 1);
    return inFile.script(new Compiler(this, inFile, new Ast.Function(name, List.of(), body, true)));
  }

  /** Lox has one kind of number and one of text. Any other Java object is opaque to it. */
  static @Nullable Object fromJava(@Nullable Object value) {
    if (value instanceof Number number && !(value instanceof Double)) {
      return number.doubleValue();
    }
    return value instanceof CharSequence || value instanceof Character ? value.toString() : value;
  }

  // What compiled code calls.

  DynClass newClass(String name, @Nullable Object superclass) {
    if (!(superclass instanceof DynClass parent)) {
      throw new LoxError("Superclass must be a class.");
    }
    try {
      return runtime.draftClass(name, parent).register();
    } catch (IllegalArgumentException tooDeep) {
      throw new LoxError("Too many levels of inheritance.");
    }
  }

  String text(@Nullable Object value) {
    if (value instanceof Double number) {
      String digits = number.toString();
      return digits.endsWith(".0") ? digits.substring(0, digits.length() - 2) : digits;
    } else if (value instanceof Closure function) {
      return function == clock ? "<native fn>" : "<fn " + function.name() + ">";
    } else if (value instanceof DynClass declared) {
      return declared.name();
    } else if (value instanceof DynObject instance) {
      return instance.dynClass().name() + " instance";
    }
    return value == null ? "nil" : value.toString();
  }
}
