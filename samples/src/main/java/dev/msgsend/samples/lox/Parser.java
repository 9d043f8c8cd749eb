package dev.msgsend.samples.lox;

import dev.msgsend.samples.lox.Ast.Expression;
import dev.msgsend.samples.lox.Ast.Name;
import dev.msgsend.samples.lox.Ast.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses declarations and statements. Every mistake that Lox reports before running is found here,
 * so a function need not be compiled until it is called.
 */
final class Parser {
  private enum Place {
    TOP_LEVEL,
    FUNCTION,
    INITIALIZER
  }

  private static final Expression NIL = new Ast.Literal(null);
  private static final Expression TRUE = new Ast.Literal(true);

  private final Tokens tokens;
  private final Scopes scopes;
  private final ExpressionParser expressions;
  private Place place = Place.TOP_LEVEL;

  private Parser(String source) {
    tokens = new Tokens(source);
    scopes = new Scopes(tokens.mistakes);
    expressions = new ExpressionParser(tokens, scopes);
  }

  /** Gives the statements of a program, or throws {@link SyntaxError}. */
  static List<Statement> parse(String source) {
    Parser parser = new Parser(source);
    List<Statement> program = parser.declarationsUntil("");
    if (!parser.tokens.mistakes.isEmpty()) {
      throw new SyntaxError(parser.tokens.mistakes);
    }
    return program;
  }

  private List<Statement> declarationsUntil(String closer) {
    List<Statement> statements = new ArrayList<>();
    int depth = scopes.depth();
    int nesting = tokens.nesting;
    while (!tokens.atEnd() && !tokens.next.is(closer)) {
      try {
        statements.add(declaration());
      } catch (Tokens.Abandoned e) {
        scopes.leaveTo(depth);
        scopes.initializing = null;
        tokens.nesting = nesting;
        tokens.recover();
      }
    }
    return statements;
  }

  private Statement declaration() {
    if (tokens.skip("class")) {
      Name name = scopes.declare(tokens.name("class name"));
      return new Ast.Declare(name, classBody(name.name()));
    } else if (tokens.skip("fun")) {
      Name name = scopes.declare(tokens.name("function name"));
      return new Ast.Declare(name, function(name.name(), /* isMethod= */ false));
    }
    return tokens.skip("var") ? variable() : statement();
  }

  private Statement variable() {
    Name name = scopes.declare(tokens.name("variable name"));
    scopes.initializing = name.declaration();
    Expression value = tokens.skip("=") ? expressions.parse() : NIL;
    scopes.initializing = null;
    tokens.expect(";", "after variable declaration");
    return new Ast.Declare(name, value);
  }

  private Expression classBody(Token name) {
    Name superclass = tokens.skip("<") ? scopes.use(tokens.name("superclass name")) : null;
    if (superclass != null && superclass.name().is(name.text())) {
      tokens.complain(superclass.name(), "A class can't inherit from itself.");
    }
    tokens.expect("{", "before class body");
    boolean inClass = expressions.inClass;
    boolean inSubclass = expressions.inSubclass;
    expressions.inClass = true;
    expressions.inSubclass = superclass != null;
    try {
      List<Ast.Function> methods = new ArrayList<>();
      while (!tokens.atEnd() && !tokens.next.is("}")) {
        methods.add(function(tokens.name("method name"), /* isMethod= */ true));
      }
      tokens.expect("}", "after class body");
      return new Ast.ClassBody(name, superclass, methods);
    } finally {
      expressions.inClass = inClass;
      expressions.inSubclass = inSubclass;
    }
  }

  private Ast.Function function(Token name, boolean isMethod) {
    tokens.expect("(", isMethod ? "after method name" : "after function name");
    tokens.nest();
    scopes.enter();
    List<Token> parameters = new ArrayList<>();
    while (tokens.continuesList(parameters.size(), "parameters")) {
      parameters.add(scopes.declare(tokens.name("parameter name")).name());
    }
    tokens.expect(")", "after parameters");
    tokens.expect("{", isMethod ? "before method body" : "before function body");
    Place outside = place;
    place = isMethod && name.is("init") ? Place.INITIALIZER : Place.FUNCTION;
    List<Statement> body = declarationsUntil("}");
    body.add(new Ast.Return(noValue(), 0));
    place = outside;
    closeBlock();
    tokens.nesting--;
    return new Ast.Function(name, parameters, body, scopes.depth() == 0);
  }

  private Statement statement() {
    tokens.nest();
    Token first = tokens.next;
    Statement parsed;
    if (tokens.skip("{")) {
      scopes.enter();
      parsed = new Ast.Block(declarationsUntil("}"));
      closeBlock();
    } else if (tokens.skip("if")) {
      parsed = conditional();
    } else if (tokens.skip("while")) {
      parsed = new Ast.While(first, condition("while", "after condition"), statement());
    } else if (tokens.skip("for")) {
      parsed = forLoop(first);
    } else if (tokens.skip("print")) {
      parsed = new Ast.Print(terminated("after value"), first.line());
    } else if (tokens.skip("return")) {
      parsed = returning(first);
    } else {
      parsed = new Ast.Evaluate(terminated("after expression"), first.line());
    }
    tokens.nesting--;
    return parsed;
  }

  private Statement conditional() {
    List<Ast.Branch> branches = new ArrayList<>();
    do {
      branches.add(
          new Ast.Branch(tokens.next.line(), condition("if", "after if condition"), statement()));
      if (!tokens.skip("else")) {
        return new Ast.If(branches);
      }
    } while (tokens.skip("if"));
    branches.add(new Ast.Branch(0, TRUE, statement()));
    return new Ast.If(branches);
  }

  private Statement forLoop(Token keyword) {
    tokens.expect("(", "after 'for'");
    scopes.enter();
    List<Statement> whole = new ArrayList<>();
    if (!tokens.skip(";")) {
      whole.add(
          tokens.skip("var")
              ? variable()
              : new Ast.Evaluate(terminated("after expression"), keyword.line()));
    }
    Expression condition = tokens.skip(";") ? TRUE : terminated("after loop condition");
    int stepLine = tokens.next.line();
    Statement step = tokens.next.is(")")
        ? new Ast.Evaluate(NIL, 0)
        : new Ast.Evaluate(expressions.parse(), stepLine);
    tokens.expect(")", "after for clauses");
    whole.add(new Ast.While(keyword, condition, new Ast.Block(List.of(statement(), step))));
    scopes.leaveTo(scopes.depth() - 1);
    return new Ast.Block(whole);
  }

  private Statement returning(Token keyword) {
    if (place == Place.TOP_LEVEL) {
      tokens.complain(keyword, "Can't return from top-level code.");
    } else if (place == Place.INITIALIZER && !tokens.next.is(";")) {
      tokens.complain(keyword, "Can't return a value from an initializer.");
    }
    return new Ast.Return(
        tokens.skip(";") ? noValue() : terminated("after return value"), keyword.line());
  }

  /** What a function gives when it names no result. */
  private Expression noValue() {
    return place == Place.INITIALIZER ? new Ast.This() : NIL;
  }

  private Expression condition(String keyword, String where) {
    tokens.expect("(", "after '" + keyword + "'");
    Expression condition = expressions.parse();
    tokens.expect(")", where);
    return condition;
  }

  private Expression terminated(String where) {
    Expression expression = expressions.parse();
    tokens.expect(";", where);
    return expression;
  }

  private void closeBlock() {
    tokens.expect("}", "after block");
    scopes.leaveTo(scopes.depth() - 1);
  }
}
