package dev.msgsend.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random expression of a small language in which everything yields a long. Names are indexes into
 * the values, variables, labels and closures in scope.
 */
record Program(Kind kind, int index, List<Program> parts) {
  enum Kind {
    CONSTANT(0),
    VALUE(0),
    READ(0),
    CALL_NAMED(1),
    NOTE(1),
    WRITE(1),
    EXIT(1),
    ANSWER(1),
    HOME(1),
    RAISE(0),
    BLOCK(1),
    LOOP(1),
    REPEAT(0),
    CALL(2),
    ARITHMETIC(2),
    SEND(2),
    SEQUENCE(2),
    SWAPPED(2),
    LET(2),
    DECLARE(2),
    LET_CLOSURE(2),
    CATCH(2),
    FINALLY(2),
    CHOOSE(4),
    WHEN(3),
    LOGIC(6);

    final int parts;

    Kind(int parts) {
      this.parts = parts;
    }
  }

  private static final List<Kind> LEAVES = List.of(Kind.CONSTANT, Kind.VALUE, Kind.READ, Kind.READ);
  private static final List<Kind> JUMPS =
      List.of(Kind.EXIT, Kind.ANSWER, Kind.HOME, Kind.RAISE, Kind.REPEAT);

  /** These make a wrong order of evaluation show, so they come up more often. */
  private static final List<Kind> REVEALING = List.of(Kind.NOTE, Kind.WRITE, Kind.SWAPPED);

  static Program random(Random random, int size) {
    Kind kind;
    do {
      List<Kind> choices =
          size <= 1 ? LEAVES : random.nextInt(3) == 0 ? REVEALING : List.of(Kind.values());
      kind = choices.get(random.nextInt(choices.size()));
      // Too many jumps and leaves would leave little of a program to run.
    } while (size > 6 && (kind.parts == 0 || JUMPS.contains(kind)) && random.nextInt(8) > 0);
    List<Program> parts = new ArrayList<>();
    for (int i = 0; i < kind.parts; i++) {
      parts.add(random(random, random.nextInt(2 * size / kind.parts + 1) * 9 / 10));
    }
    return new Program(kind, random.nextInt(60), parts);
  }

  Program part(int i) {
    return parts.get(i);
  }

  <T> T pick(List<T> scope) {
    return scope.get(index % scope.size());
  }

  static <T> List<T> plus(List<T> scope, T added) {
    List<T> longer = new ArrayList<>(scope);
    longer.add(added);
    return longer;
  }

  @Override
  public String toString() {
    return kind + "#" + index + (parts.isEmpty() ? "" : parts);
  }
}
