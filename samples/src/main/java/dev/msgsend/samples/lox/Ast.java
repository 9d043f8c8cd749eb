package dev.msgsend.samples.lox;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed program. Tokens are kept for their text and their line. */
interface Ast {
  sealed interface Expression {}

  record Literal(@Nullable Object value) implements Expression {}

  /** A use of a variable. A local one has the token that declared it; a global has none. */
  record Name(Token name, @Nullable Token declaration) implements Expression {}

  record Assign(Name target, Expression value) implements Expression {}

  /** Brackets, which keep what is in them from being assigned to. */
  record Group(Expression inner) implements Expression {}

  record Unary(Token operator, Expression operand) implements Expression {}

  record Binary(Expression left, Token operator, Expression right) implements Expression {}

  record Call(Expression callee, List<Expression> arguments, Token close) implements Expression {}

  record Get(Expression object, Token name) implements Expression {}

  record Put(Get target, Expression value) implements Expression {}

  record This() implements Expression {}

  record Super(Token name) implements Expression {}

  /** A function or a method. A global one is declared outside every block and function. */
  record Function(Token name, List<Token> parameters, List<Statement> body, boolean isGlobal)
      implements Expression {}

  record ClassBody(Token name, @Nullable Name superclass, List<Function> methods)
      implements Expression {}

  /** One with the line 0 is implied by the code around it, and is not in the source. */
  sealed interface Statement {}

  /** A {@code var}, {@code fun} or {@code class}. */
  record Declare(Name target, Expression value) implements Statement {}

  record Evaluate(Expression expression, int line) implements Statement {}

  record Print(Expression value, int line) implements Statement {}

  record Return(Expression value, int line) implements Statement {}

  record Block(List<Statement> statements) implements Statement {}

  /** A chain of {@code else if}, kept flat so that it may be of any length. */
  record If(List<Branch> branches) implements Statement {}

  /** A last {@code else} has the condition {@code true}. */
  record Branch(int line, Expression condition, Statement then) {}

  /** A {@code while} or a {@code for}. */
  record While(Token keyword, Expression condition, Statement body) implements Statement {}
}
