package dev.msgsend.samples.som;

import static java.util.Map.entry;

import dev.msgsend.Implementation;
import dev.msgsend.Primitives;
import dev.msgsend.codegen.Body;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Java methods behind a primitive, by its name: {@code Array>>at:put:} is
 * {@code ArrayPrimitives.atPut}, and {@code Array class>>new:} is {@code classNew}.
 */
final class PrimitiveTable {
  private static final Map<String, String> SPELLINGS = Map.ofEntries(
      entry("+", "plus"),
      entry("-", "minus"),
      entry("*", "times"),
      entry("/", "divide"),
      entry("//", "ratio"),
      entry("%", "modulo"),
      entry("&", "and"),
      entry("<<", "shiftLeft"),
      entry(">>>", "shiftRight"),
      entry("=", "equal"),
      entry("==", "equal"),
      entry("<", "less"),
      entry("<=", "atMost"),
      entry(">", "greater"),
      entry(">=", "atLeast"),
      entry("class", "classOf"));

  /** The standard library writes these in SOM, by combining other primitives. */
  private static final Set<String> REPLACED = Set.of(
      "Integer>><=",
      "Integer>>>",
      "Integer>>>=",
      "Integer>>==",
      "Integer>>abs",
      "Double>><=",
      "Double>>>",
      "Double>>>=");

  /** By the name of the SOM class, and then by the Java name. */
  private final Map<String, Map<String, Implementation>> holders = new HashMap<>();

  PrimitiveTable(Universe universe) {
    hold(Primitives.boundTo(new ArrayPrimitives(universe)), "Array");
    hold(Primitives.boundTo(new ClassPrimitives(universe)), "Class", "Method", "Primitive");
    hold(Primitives.of(DoublePrimitives.class), "Double");
    hold(Primitives.of(IntegerPrimitives.class), "Integer");
    hold(Primitives.boundTo(new ObjectPrimitives(universe)), "Object");
    hold(Primitives.boundTo(new StringPrimitives(universe)), "String", "Symbol");
    hold(Primitives.boundTo(new SystemPrimitives(universe)), "System");
  }

  private void hold(Primitives primitives, String... classNames) {
    Map<String, Implementation> methods = primitives.methods();
    for (String className : classNames) {
      holders.put(className, methods);
    }
  }

  /** Null if the method is written in SOM, or if it is left to {@link #write}. */
  @Nullable
  Implementation find(String className, boolean classSide, Ast.Method declared) {
    String selector = declared.selector();
    Map<String, Implementation> holder = holders.get(className);
    if (holder == null
        || (declared.code() != null
            && (classSide || !REPLACED.contains(className + ">>" + selector)))) {
      return null;
    } else if (className.equals("Class") && selector.equals("new")) {
      return Implementation.allocator();
    }
    String name =
        SPELLINGS.getOrDefault(selector, camelCase(classSide ? "class:" + selector : selector));
    Implementation found = holder.get(name);
    return found != null && found.signature().accepts(declared.arity()) ? found : null;
  }

  /**
   * Writes a primitive that has no Java method. The library can inline these into their senders.
   */
  static void write(String holder, Ast.Method method, Body body) {
    String name = holder + ">>" + method.selector();
    switch (name) {
      case "Block>>value", "Block1>>value", "Block2>>value:", "Block3>>value:with:" ->
        body.answer(body.callClosure(body.self(), MethodCompiler.arguments(body, method.arity())));
      case "Object>>==" -> body.answer(body.self().identicalTo(body.argument(0)));
      // The uses that can work never get here: MethodCompiler makes them jumps.
      case "Block>>restart" ->
        fail(body, "only a method of Block can restart, by sending restart to self");
      default -> fail(body, "there is no primitive " + name);
    }
  }

  private static void fail(Body body, String problem) {
    body.raise(body.construct(SomError.class, body.constant(problem)));
  }

  private static String camelCase(String keywords) {
    StringBuilder name = new StringBuilder();
    for (String word : keywords.split(":", 0)) {
      name.append(
          name.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1));
    }
    return name.toString();
  }
}
