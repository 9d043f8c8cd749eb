package dev.msgsend.samples.som;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax tree of one source file. */
final class Ast {
  private Ast() {}

  record Position(String file, int line, int column) {
    SomError error(String problem) {
      return new SomError(file + ":" + line + ":" + column, problem);
    }
  }

  /** A superclass that the source leaves out is {@code Object}; a root's is {@code nil}. */
  record ClassDef(Name name, Name superclass, Side instanceSide, Side classSide) {}

  record Side(List<Name> fields, List<Method> methods) {}

  /**
   * A primitive has no code. {@code assigned} has the names that it assigns but does not declare.
   */
  record Method(
      String selector,
      int arity,
      @Nullable Block code,
      List<Name> assigned,
      boolean mentionsRestart,
      Position at) {}

  sealed interface Expression {}

  record Name(String text, Position at) implements Expression {}

  /** A number or a string. */
  record Literal(Object value) implements Expression {}

  record SymbolLiteral(String text) implements Expression {}

  record ArrayLiteral(List<Expression> elements) implements Expression {}

  record Assignment(Name target, Expression value) implements Expression {}

  record Send(Expression receiver, String selector, List<Expression> arguments, Position at)
      implements Expression {}

  /**
   * The code of a block or a method. With {@code returns}, the last statement has a caret.
   * {@code lines} has the line on which each statement starts.
   */
  record Block(
      List<Name> parameters,
      List<Name> locals,
      List<Expression> statements,
      List<Integer> lines,
      boolean returns)
      implements Expression {}
}
