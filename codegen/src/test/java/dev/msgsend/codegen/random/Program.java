package dev.msgsend.codegen.random;

import dev.msgsend.codegen.ListPrimitives;
import dev.msgsend.codegen.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * A random expression of a small language whose values are {@link Numbers}. The index picks a name
 * from those in scope, or one form of the kind. {@link Evaluator} says what each kind means.
 */
record Program(Kind kind, int index, List<Program> parts) {
  enum Kind {
    CONSTANT(0),
    ODD_CONSTANT(0),
    VALUE(0),
    READ(0),
    LOAD(0),
    IS_LIVE(0),
    RAISE(0),
    REPEAT(0),
    SWIZZLE(0),
    FRAMES(0),
    ADOPT(0),
    CHANGE_CLASS(0),
    NEW_LIST(0),
    SHARE_RECORD(0),
    NEW_RECORD(1),
    NOTE(1),
    WRITE(1),
    STORE(1),
    EXIT(1),
    ANSWER(1),
    HOME(1),
    BLOCK(1),
    LOOP(1),
    NEGATE(1),
    HELPER(1),
    ROUTE(1),
    CALL_NAMED(1),
    CALL_KEPT(1),
    KEEP(1),
    HOLD(1),
    CALL_HELD(1),
    BUMP(1),
    EACH(1),
    YIELD(1),
    RESUME(1),
    CALL(2),
    ARITHMETIC(2),
    SEND(2),
    SWAPPED(2),
    UPDATE(1),
    SEQUENCE(2),
    LET(2),
    DECLARE(2),
    LET_CLOSURE(2),
    LET_GENERATOR(2),
    LET_OBJECT(2),
    CATCH(2),
    FINALLY(2),
    WHEN(3),
    THEN_ELSE(3),
    CHOOSE(4),
    SWITCH(5),
    LOGIC(6),
    CHAIN(7);

    final int parts;

    Kind(int parts) {
      this.parts = parts;
    }
  }

  /** Where a program can store a value. The other object is that of {@link Scope#other}. */
  enum Place {
    IVAR,
    WHOLE_IVAR,
    OTHERS_IVAR,
    FIELD,
    OTHERS_FIELD,
    /** A field that objects start without. */
    OTHERS_LATE_FIELD,
    GLOBAL,
    ARRAY,
    LIST,
    RECORD,
    RECORDS_LATE_FIELD,
    NEXT_RECORD
  }

  static final List<Class<?>> VARIABLE_TYPES = List.of(
      Object.class, Object.class, Object.class, long.class, double.class, Long.class, Number.class);
  static final List<Class<?>> PARAMETER_TYPES = List.of(Object.class, long.class, double.class);
  static final List<Class<? extends Throwable>> CAUGHT =
      List.of(ArithmeticException.class, IllegalStateException.class, Throwable.class);

  static final Program ZERO = new Program(Kind.CONSTANT, 2, List.of());

  private static final List<Kind> LEAVES = List.of(Kind.CONSTANT, Kind.VALUE, Kind.READ, Kind.READ);
  private static final List<Kind> JUMPS =
      List.of(Kind.EXIT, Kind.ANSWER, Kind.HOME, Kind.RAISE, Kind.REPEAT);

  /** Kinds that mean little without each other. */
  private static final List<List<Kind>> THEMES = List.of(
      List.of(Kind.LET_GENERATOR, Kind.YIELD, Kind.YIELD, Kind.RESUME, Kind.RESUME, Kind.FINALLY),
      List.of(Kind.KEEP, Kind.CALL_KEPT, Kind.IS_LIVE, Kind.BLOCK, Kind.EXIT, Kind.HOME),
      List.of(Kind.LOOP, Kind.UPDATE, Kind.SEND, Kind.ODD_CONSTANT, Kind.DECLARE),
      List.of(Kind.HELPER, Kind.EACH, Kind.SWIZZLE, Kind.SEND, Kind.LOOP),
      List.of(Kind.LOAD, Kind.STORE, Kind.SEND, Kind.ODD_CONSTANT, Kind.HELPER),
      List.of(Kind.LET_OBJECT, Kind.LOAD, Kind.LOAD, Kind.STORE, Kind.STORE, Kind.LOOP, Kind.SEND),
      List.of(Kind.NEW_RECORD, Kind.NEW_RECORD, Kind.LOAD, Kind.LOAD, Kind.STORE, Kind.BUMP),
      List.of(Kind.ADOPT, Kind.LOAD, Kind.STORE, Kind.BUMP, Kind.BUMP, Kind.BUMP, Kind.SEND),
      List.of(
          Kind.HOLD,
          Kind.HOLD,
          Kind.CALL_HELD,
          Kind.CALL_HELD,
          Kind.BLOCK,
          Kind.BLOCK,
          Kind.IS_LIVE,
          Kind.EXIT),
      List.of(Kind.ROUTE, Kind.ROUTE, Kind.ROUTE, Kind.LOOP, Kind.ODD_CONSTANT, Kind.SWIZZLE),
      List.of(Kind.LET_OBJECT, Kind.ADOPT, Kind.CHANGE_CLASS, Kind.HELPER, Kind.HELPER),
      List.of(Kind.THEN_ELSE, Kind.EACH, Kind.HOME, Kind.UPDATE, Kind.LET_CLOSURE, Kind.CALL_NAMED),
      List.of(
          Kind.CATCH, Kind.FINALLY, Kind.FINALLY, Kind.RAISE, Kind.BLOCK, Kind.EXIT, Kind.EACH));

  /**
   * The kinds for one group of programs, with repeats for weight. Each group leaves many kinds out,
   * so that those that it has meet often.
   */
  static List<Kind> randomKinds(Random random) {
    // These make a wrong order of evaluation show.
    List<Kind> kinds = new ArrayList<>(List.of(Kind.WRITE, Kind.SWAPPED, Kind.SEQUENCE));
    // So do these. A note calls Java, after which specialized code has to forget what it knew.
    kinds.add(random.nextBoolean() ? Kind.NOTE : Kind.BUMP);
    kinds.addAll(LEAVES);
    Arrays.stream(Kind.values()).filter(kind -> random.nextInt(5) < 2).forEach(kinds::add);
    for (int i = 0; i < 3; i++) {
      kinds.addAll(THEMES.get(random.nextInt(THEMES.size())));
    }
    return kinds;
  }

  static Program random(Random random, List<Kind> kinds, int size) {
    Kind kind;
    do {
      kind = kinds.get(random.nextInt(kinds.size()));
    } while (!suits(kind, size, random));
    List<Program> parts = new ArrayList<>();
    for (int i = 0; i < kind.parts; i++) {
      parts.add(random(random, kinds, random.nextInt(2 * size / kind.parts + 1) * 9 / 10));
    }
    return new Program(kind, random.nextInt(420), parts);
  }

  /** Too many jumps and leaves would leave little of a program to run. */
  private static boolean suits(Kind kind, int size, Random random) {
    if (size <= 1) {
      return kind.parts == 0 && (!JUMPS.contains(kind) || random.nextInt(3) == 0);
    }
    return size <= 4 || (kind.parts > 0 && (!JUMPS.contains(kind) || random.nextInt(4) == 0));
  }

  /** Each program that one step makes smaller, the largest steps first. */
  List<Program> smaller() {
    List<Program> all = new ArrayList<>();
    if (!equals(ZERO)) {
      all.add(ZERO);
    }
    all.addAll(parts);
    for (int i = 0; i < parts.size(); i++) {
      for (Program part : part(i).smaller()) {
        List<Program> changed = new ArrayList<>(parts);
        changed.set(i, part);
        all.add(new Program(kind, index, changed));
      }
    }
    return all;
  }

  /** The program with zero in place of each part of these kinds. */
  Program without(Set<Kind> kinds) {
    return kinds.contains(kind)
        ? ZERO
        : new Program(
            kind, index, parts.stream().map(part -> part.without(kinds)).toList());
  }

  String operator() {
    return Numbers.OPERATORS.get(index / 7 % Numbers.OPERATORS.size());
  }

  /** Most accesses are to a few places, so that they meet. */
  Place place() {
    List<Place> places = switch (index / 2 % 3) {
      case 0 -> List.of(Place.IVAR, Place.OTHERS_IVAR);
      case 1 -> List.of(Place.RECORD, Place.RECORDS_LATE_FIELD, Place.NEXT_RECORD);
      default -> List.of(Place.values());
    };
    return places.get(index / 14 % places.size());
  }

  Route route() {
    return pick(List.of(Route.values()));
  }

  int listIndex() {
    return index / 2 % ListPrimitives.LENGTH;
  }

  /** The longest loops outlast the first turn of their compiled code. */
  long rounds() {
    return index % 8 == 0 ? 26 : index % 4 == 0 ? 9 : 3;
  }

  /** The method that a helper call in {@code caller} sends, or -1. */
  int callee(int caller) {
    return caller >= 3 ? -1 : caller > 0 || index % 2 == 0 ? 3 : 1;
  }

  /** Whether a new object in {@code caller} comes from calling its class, which runs a helper. */
  boolean callsClass(int caller) {
    return caller < 3 && index % 2 == 0;
  }

  /** The part that each key of a switch leads to. Some keys are dense, some sparse, some no int. */
  Map<Long, Integer> arms() {
    Map<Long, Integer> arms = new LinkedHashMap<>();
    List<Long> keys = pick(List.of(
        List.of(0L, 1L, 2L, 3L),
        List.of(-1L, 1000L, 3L, 0L, -2L),
        List.of(1L << 32, 0L, Long.MIN_VALUE, 1L),
        List.of(2L),
        List.<Long>of()));
    keys.forEach(key -> arms.put(key, 1 + arms.size() % 3));
    return arms;
  }

  Program part(int i) {
    return parts.get(i);
  }

  <T> T pick(List<T> choices) {
    return choices.get(index % choices.size());
  }

  @Override
  public String toString() {
    return kind + "#" + index + (parts.isEmpty() ? "" : parts);
  }
}
