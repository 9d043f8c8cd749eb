package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Scanner.Token.KEYWORD;
import static dev.msgsend.samples.som.Scanner.Token.NAME;
import static dev.msgsend.samples.som.Scanner.Token.NUMBER;
import static dev.msgsend.samples.som.Scanner.Token.OPERATOR;
import static dev.msgsend.samples.som.Scanner.Token.SELECTOR;
import static dev.msgsend.samples.som.Scanner.Token.SEPARATOR;

import dev.msgsend.samples.som.Ast.ArrayLiteral;
import dev.msgsend.samples.som.Ast.Assignment;
import dev.msgsend.samples.som.Ast.Block;
import dev.msgsend.samples.som.Ast.ClassDef;
import dev.msgsend.samples.som.Ast.Expression;
import dev.msgsend.samples.som.Ast.Literal;
import dev.msgsend.samples.som.Ast.Method;
import dev.msgsend.samples.som.Ast.Name;
import dev.msgsend.samples.som.Ast.Position;
import dev.msgsend.samples.som.Ast.Send;
import dev.msgsend.samples.som.Ast.Side;
import dev.msgsend.samples.som.Ast.SymbolLiteral;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one class by recursive descent. The first mistake ends it with a {@link SomError}. */
final class Parser {
  /** How deep parentheses, blocks, assignments and literal arrays may nest. */
  static final int MAX_NESTING = 64;

  private static final Set<String> RESERVED = Set.of("self", "super", "nil", "true", "false");

  private final Scanner in;
  private int depth;
  private boolean sawRestart;
  private final List<Name> assigned = new ArrayList<>();

  private Parser(Scanner in) {
    this.in = in;
  }

  static ClassDef parse(String file, String source) {
    return new Parser(new Scanner(file, source)).classDef();
  }

  private ClassDef classDef() {
    Name name = name("a class name");
    in.expect("=", "'='");
    Name superclass = in.sees(NAME) ? name("a superclass") : new Name("Object", name.at());
    in.expect("(", "'('");
    Side instanceSide = side();
    Side classSide = new Side(List.of(), List.of());
    if (in.sees(SEPARATOR)) {
      in.expect(SEPARATOR, "'----'");
      classSide = side();
    }
    in.expect(")", "a method or ')'");
    if (!in.atEnd()) {
      throw in.expected("the end of the file");
    }
    return new ClassDef(name, superclass, instanceSide, classSide);
  }

  private Side side() {
    List<Name> fields = seesBarMethod() ? List.of() : declarations();
    // As in other SOMs, a later method takes the place of an earlier one with its selector.
    Map<String, Method> methods = new LinkedHashMap<>();
    while (in.sees(NAME) || in.sees(KEYWORD) || in.sees(OPERATOR)) {
      Method method = method();
      methods.put(method.selector(), method);
    }
    return new Side(fields, List.copyOf(methods.values()));
  }

  /** Tells a first method such as {@code | other = (...)} from a list of fields. */
  private boolean seesBarMethod() {
    if (!in.sees("|")) {
      return false;
    }
    Scanner.Mark start = in.mark();
    in.expect(OPERATOR, "'|'");
    boolean method = in.sees(NAME) && in.accept(in.peek()) && in.sees("=");
    in.reset(start);
    return method;
  }

  private Method method() {
    Position at = in.position();
    StringBuilder selector = new StringBuilder();
    List<Name> parameters = new ArrayList<>();
    if (in.sees(NAME)) {
      selector.append(in.expect(NAME, "a selector"));
    } else if (in.sees(OPERATOR)) {
      selector.append(in.expect(OPERATOR, "a selector"));
      declare(parameters, "a parameter");
    } else {
      while (in.sees(KEYWORD)) {
        selector.append(in.expect(KEYWORD, "a keyword"));
        declare(parameters, "a parameter");
      }
    }
    in.expect("=", "'='");
    if (in.sees(NAME) && in.peek().equals("primitive")) {
      in.accept("primitive");
      return new Method(selector.toString(), parameters.size(), null, List.of(), false, at);
    }
    in.expect("(", "'(' or 'primitive'");
    sawRestart = false;
    assigned.clear();
    Block code = contents(parameters, ")");
    return new Method(
        selector.toString(), parameters.size(), code, List.copyOf(assigned), sawRestart, at);
  }

  private List<Name> declarations() {
    List<Name> names = new ArrayList<>();
    if (in.accept("|")) {
      while (!in.accept("|")) {
        declare(names, "a variable or '|'");
      }
    }
    return names;
  }

  private void declare(List<Name> names, String what) {
    Name name = variable(name(what));
    if (contains(names, name)) {
      throw name.at().error("'" + name.text() + "' is declared twice");
    }
    names.add(name);
  }

  private static boolean contains(List<Name> names, Name name) {
    for (Name other : names) {
      if (other.text().equals(name.text())) {
        return true;
      }
    }
    return false;
  }

  private static Name variable(Name name) {
    if (RESERVED.contains(name.text())) {
      throw name.at().error("expected a variable but found '" + name.text() + "'");
    }
    return name;
  }

  private Block contents(List<Name> parameters, String end) {
    List<Name> locals = declarations();
    List<Expression> statements = new ArrayList<>();
    List<Integer> lines = new ArrayList<>();
    boolean returns = false;
    boolean more = true;
    int earlier = assigned.size();
    while (more && !returns && !in.sees(end)) {
      lines.add(in.position().line());
      returns = in.accept("^");
      statements.add(expression());
      more = in.accept(".");
    }
    in.expect(end, returns ? "'" + end + "' after a return" : "'.' or '" + end + "'");
    assigned
        .subList(earlier, assigned.size())
        .removeIf(name -> contains(parameters, name) || contains(locals, name));
    return new Block(parameters, locals, statements, lines, returns);
  }

  private Expression expression() {
    Expression first = primary();
    if (first instanceof Name target && in.accept(":=")) {
      assigned.add(variable(target));
      enter();
      return leave(new Assignment(target, expression()));
    }
    Expression receiver = binarySends(first);
    Position at = in.position();
    StringBuilder selector = new StringBuilder();
    List<Expression> arguments = new ArrayList<>();
    while (in.sees(KEYWORD)) {
      selector.append(in.expect(KEYWORD, "a keyword"));
      arguments.add(binarySends(primary()));
    }
    return arguments.isEmpty() ? receiver : new Send(receiver, selector.toString(), arguments, at);
  }

  private Expression binarySends(Expression first) {
    Expression result = unarySends(first);
    while (in.sees(OPERATOR)) {
      Position at = in.position();
      String selector = in.expect(OPERATOR, "an operator");
      result = new Send(result, selector, List.of(unarySends(primary())), at);
    }
    return result;
  }

  private Expression unarySends(Expression first) {
    Expression result = first;
    while (in.sees(NAME)) {
      Name selector = name("a selector");
      sawRestart |= selector.text().equals("restart");
      result = new Send(result, selector.text(), List.of(), selector.at());
    }
    return result;
  }

  private Expression primary() {
    if (in.sees(NAME)) {
      return name("a variable");
    } else if (in.accept("(")) {
      enter();
      Expression inner = leave(expression());
      in.expect(")", "')'");
      return inner;
    } else if (in.accept("[")) {
      return block();
    }
    return literal("an expression");
  }

  private Expression block() {
    enter();
    List<Name> parameters = new ArrayList<>();
    while (in.accept(":")) {
      declare(parameters, "a parameter");
    }
    if (!parameters.isEmpty()) {
      in.expect("|", "':' or '|'");
    }
    return leave(contents(parameters, "]"));
  }

  private Expression literal(String what) {
    if (in.sees("'")) {
      return new Literal(in.string());
    } else if (in.accept("#")) {
      return in.accept("(")
          ? arrayElements()
          : new SymbolLiteral(
              in.sees("'") ? in.string() : in.expect(SELECTOR, "a selector, a string or '('"));
    }
    String number = in.accept("-") ? "-" + in.expect(NUMBER, "a number") : in.expect(NUMBER, what);
    return number.contains(".")
        ? new Literal(Double.valueOf(number))
        : new Literal(
            number.length() < 19 ? Long.valueOf(number) : Values.shrink(new BigInteger(number)));
  }

  private Expression arrayElements() {
    enter();
    List<Expression> elements = new ArrayList<>();
    while (!in.accept(")")) {
      elements.add(literal("a literal or ')'"));
    }
    return leave(new ArrayLiteral(elements));
  }

  private void enter() {
    if (++depth > MAX_NESTING) {
      throw in.position().error("expressions nest at most " + MAX_NESTING + " deep");
    }
  }

  private Expression leave(Expression result) {
    depth--;
    return result;
  }

  private Name name(String what) {
    Position at = in.position();
    return new Name(in.expect(NAME, what), at);
  }
}
