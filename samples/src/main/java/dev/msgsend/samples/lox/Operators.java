package dev.msgsend.samples.lox;

import dev.msgsend.BoundMethod;
import dev.msgsend.DynClass;
import dev.msgsend.Primitives;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lox's operators and {@code print}, as methods of every value. */
@SuppressWarnings("DoNotCallSuggester") // Only sends call these.
public record Operators(Lox lox) {
  static final String NEGATE = "-@";

  void addTo(DynClass root) {
    Primitives.boundTo(this)
        .rename("negate", NEGATE)
        .rename("add", "+")
        .rename("subtract", "-")
        .rename("multiply", "*")
        .rename("divide", "/")
        .rename("less", "<")
        .rename("atMost", "<=")
        .rename("greater", ">")
        .rename("atLeast", ">=")
        .rename("equal", "==")
        .addTo(root.methods());
  }

  public void print(@Nullable Object value) {
    lox.out.println(lox.text(value));
  }

  public static double negate(double a) {
    return -a;
  }

  public static Object negate(@Nullable Object a) {
    throw new LoxError("Operand must be a number.");
  }

  public static double add(double a, double b) {
    return a + b;
  }

  public static String add(String a, String b) {
    return a.concat(b);
  }

  public static Object add(@Nullable Object a, @Nullable Object b) {
    throw new LoxError("Operands must be two numbers or two strings.");
  }

  public static double subtract(double a, double b) {
    return a - b;
  }

  public static Object subtract(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static double multiply(double a, double b) {
    return a * b;
  }

  public static Object multiply(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static double divide(double a, double b) {
    return a / b;
  }

  public static Object divide(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static boolean less(double a, double b) {
    return a < b;
  }

  public static Object less(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static boolean atMost(double a, double b) {
    return a <= b;
  }

  public static Object atMost(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static boolean greater(double a, double b) {
    return a > b;
  }

  public static Object greater(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  public static boolean atLeast(double a, double b) {
    return a >= b;
  }

  public static Object atLeast(@Nullable Object a, @Nullable Object b) {
    throw notNumbers();
  }

  /** Numbers compare as in IEEE 754, where {@link Double#equals} would find NaN equal to itself. */
  public static boolean equal(double a, double b) {
    return a == b;
  }

  /** In Lox, each binding of a method is a new function. */
  public static boolean equal(@Nullable Object a, @Nullable Object b) {
    return a instanceof BoundMethod ? a == b : Objects.equals(a, b);
  }

  private static LoxError notNumbers() {
    return new LoxError("Operands must be numbers.");
  }
}
