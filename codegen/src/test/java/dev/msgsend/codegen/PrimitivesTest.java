package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynArray;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Policy;
import dev.msgsend.Primitives;
import dev.msgsend.Signature;
import dev.msgsend.link.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each overload here says that it ran, so a tier that picks another is seen. */
@SuppressWarnings("DoNotCallSuggester")
public class PrimitivesTest {
  public static final class Methods {
    public static long divide(long self, long other) {
      return self / other;
    }

    public static double divide(double self, double other) {
      return self / other;
    }

    public static String divide(Number self, Number other) {
      return "numbers";
    }

    public static Object divide(Object self, Object other) {
      throw new UnsupportedOperationException(self + "/" + other);
    }

    public static long at$long(DynArray self, long index) {
      return self.getLong((int) index);
    }

    public static Object at(DynArray self, long index) {
      return self.get((int) index);
    }

    public static Object at(Object self, Object index) {
      return "no element";
    }

    public static String count(Object self) {
      return "none";
    }

    public static long count(Object self, long a) {
      return a;
    }

    public static String count(Object self, Object a) {
      return "one";
    }

    public static long count(Object self, long a, long b) {
      return Math.addExact(a, b);
    }

    public static String count(Object self, Object a, Object... more) {
      return a + " and " + Arrays.toString(more);
    }

    public static char charAt(String self, int index) {
      return self.charAt(index);
    }

    public static long twice(long self) {
      return 2 * self;
    }

    public static Object twice(Object self, MethodContext context) {
      return context.selector().name() + context.selector().runtime().send(self, "count", 1L, 2L);
    }

    public static String pad(String self, long width, Object with, Object block) {
      return width + " of " + with;
    }

    public static Object pad(Object self, Object width, Object with, Object block) {
      return block instanceof Closure given ? given.call(width) : "no width";
    }
  }

  /** Not public, and with state. */
  record Functions(List<Object> log) {
    public static long len(String text) {
      return text.length();
    }

    public static long len(Object any) {
      return -1;
    }

    public void print(Object... values) {
      log.add(Arrays.asList(values));
    }

    public long int$() {
      return log.size();
    }
  }

  private static Fixture fixture(Tier tier) {
    Fixture f = new Fixture(tier, new Policy() {}, tier.options);
    f.runtime.bindType(Object.class, f.root);
    f.runtime.bindValue(null, f.root);
    Primitives.of(Methods.class)
        .rename("divide", "/", "div")
        .withSignature("pad", Signature.objects(1).withKeyword("with", " ").withBlock())
        .addTo(f.root.methods());
    return f;
  }

  /** Each row is self, the arguments and the result. All go through one site, in long runs. */
  private static void check(Fixture f, String selector, List<?>... rows) {
    int count = rows[0].size() - 1;
    Closure body = f.function(
        Signature.objects(count),
        b -> b.send(
            b.argument(0),
            selector,
            IntStream.range(1, count).mapToObj(b::argument).toArray(Value[]::new)));
    Sender sender = Sender.of(f.runtime.selector(selector), count - 1);
    List<Function<Object[], Object>> ways = List.of(
        body::callWith,
        all -> sender.sendWith(all[0], Arrays.copyOfRange(all, 1, count)),
        all -> f.runtime.send(all[0], selector, Arrays.copyOfRange(all, 1, count)));
    for (Function<Object[], Object> way : ways) {
      for (int round = 0; round < 2 * rows.length; round++) {
        List<?> row = rows[round % rows.length];
        for (int i = 0; i < 40; i++) {
          Object outcome;
          try {
            outcome = way.apply(row.subList(0, count).toArray());
          } catch (UnsupportedOperationException | ClassCastException e) {
            outcome = "raises " + e.getMessage();
          }
          assertThat(outcome).as("%s of %s", selector, row).isEqualTo(row.get(count));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void theMostSpecificOverloadRunsEvenAfterItHasDeclined(Tier tier) {
    check(
        fixture(tier),
        "/",
        List.of(6L, 3L, 2L),
        List.of(6L, 0L, "numbers"),
        List.of(8L, 2L, 4L),
        List.of(1.0, 2.0, 0.5),
        List.of(1L, 2.0, "numbers"),
        Arrays.asList(1L, null, "raises 1/null"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void aNarrowOverloadGivesWayToItsPlainOne(Tier tier) {
    DynArray array = DynArray.of(7L, "text");
    check(
        fixture(tier),
        "at",
        List.of(array, 0L, 7L),
        List.of(array, 1L, "text"),
        List.of(array, 2L, "no element"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void longerOverloadsAndVarargsTakeFurtherArguments(Tier tier) {
    Fixture f = fixture(tier);
    check(f, "count", List.of("", "none"));
    check(f, "count", List.of("", 5L, 5L), List.of("", "a", "one"));
    check(
        f,
        "count",
        List.of("", 1L, 2L, 3L),
        List.of("", "a", 2L, "a and [2]"),
        List.of("", 1L, Long.MAX_VALUE, "1 and [" + Long.MAX_VALUE + "]"));
    check(f, "count", List.of("", 1L, 2L, 3L, "1 and [2, 3]"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void argumentsAreConvertedForTheGeneralOverload(Tier tier) {
    check(
        fixture(tier),
        "charAt",
        List.of("ab", 1, 'b'),
        List.of("ab", 0L, 'a'),
        List.of("ab", "x", "raises argument 0 of charAt must be int, not String"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void theGeneralOverloadMayTakeTheContextAndSend(Tier tier) {
    check(fixture(tier), "twice", List.of(4L, 8L), List.of("", "twice3"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void aSignatureGivesKeywordsAndABlock(Tier tier) {
    Fixture f = fixture(tier);
    check(f, "pad", List.of("", 2L, "2 of  "), List.of("", "x", "no width"));
    Closure named = f.function(
        Signature.objects(1),
        b -> b.message("pad")
            .with(b.argument(0))
            .named("with", b.constant("*"))
            .withBlock(b.closure(Signature.objects(1), c -> c.answer(c.argument(0))))
            .sendTo(b.constant("")));
    Fixture.repeat(() -> assertThat(named.call(3L)).isEqualTo("3 of *"));
    Fixture.repeat(() -> assertThat(named.call("x")).isEqualTo("x"));
  }

  @ParameterizedTest
  @EnumSource(Tier.class)
  void functionsTakeNoSelfAndMayUseAnObjectsState(Tier tier) {
    Fixture f = new Fixture(tier);
    Map<String, Closure> functions = Primitives.boundTo(new Functions(f.log)).functions(f.runtime);
    assertThat(functions).containsOnlyKeys("len", "print", "int");
    functions.forEach((name, function) -> f.runtime.global(name).set(function));
    Closure body = f.function(Signature.objects(1), b -> {
      Value length = b.callClosure(b.global("len"), b.argument(0));
      return b.callClosure(b.global("print"), length, b.callClosure(b.global("int")));
    });
    List<Object> expected = new ArrayList<>();
    for (long i = 0; i < 60; i++) {
      assertThat(body.call(i < 30 ? "abc" : i)).isNull();
      expected.add(List.of(i < 30 ? 3L : -1L, i));
    }
    assertThat(f.log).isEqualTo(expected);
    assertThat(functions.get("len").call("ab")).isEqualTo(2L);
    assertThat(functions.get("len").name()).isEqualTo("len");
    assertThatThrownBy(() -> functions.get("len").call()).hasMessageContaining("len");
  }

  @Test
  void aSendFromJavaPicksTheSameOverloadsOnceItIsHot() {
    DynRuntime runtime = fixture(Tier.EAGER).runtime;
    for (long i = 0; i < 25_000; i++) {
      boolean declines = i % 1000 == 0;
      assertThat(runtime.send(i, "div", declines ? 0L : 1L)).isEqualTo(declines ? "numbers" : i);
    }
  }

  @Test
  void aHotLoopOfPrimitivesTakesNoExit() {
    HotFixture f = new HotFixture();
    f.runtime.classOf(1L).methods().add("/", methodsOf(Methods.class).get("divide"));
    Closure len = Primitives.boundTo(new Functions(f.log)).functions(f.runtime).get("len");
    Closure loop = f.function(Signature.objects(0), b -> {
      Variable sum = b.variable("sum", Object.class, b.constant(0L));
      HotFixture.count(b, 300, (round, i) -> {
        Value length = b.callClosure(b.constant(len), b.constant("abc"));
        sum.set(b.send(sum.get(), "+", b.send(i, "/", length)));
      });
      return sum.get();
    });
    assertThat(loop.call()).isEqualTo(14_850L);
    assertThat(f.report("f").toString()).contains("specialized").doesNotContain("exit at");
  }

  private static Map<String, Implementation> methodsOf(Class<?> owner) {
    return Primitives.of(owner).methods();
  }

  interface NoGeneral {
    static void f(long self) {}

    static void f(double self) {}
  }

  interface Ambiguous {
    static void f(long self, Object a) {}

    static void f(Object self, long a) {}

    static void f(Object self, Object a) {}
  }

  interface Gap {
    static void f(Object self) {}

    static void f(Object self, Object a, Object b) {}
  }

  interface NoSelf {
    static void f() {}
  }

  interface NotStatic {
    void f(Object self);
  }

  interface LoneNarrow {
    static void f$long(long self) {}

    static void f(Object self) {}
  }

  interface TypedContext {
    static void f(long self, MethodContext context) {}

    static void f(Object self) {}
  }

  interface TypedRest {
    static void f(Object self, String... more) {}
  }

  @Test
  void aMistakeIsRefusedWhenDeclaredAndNamesTheMethod() {
    Map.of(
            NoGeneral.class, "no overload takes what both",
            Ambiguous.class, "neither is more specific",
            Gap.class, "none for 1",
            NoSelf.class, "must take self",
            NotStatic.class, "must be static",
            LoneNarrow.class, "needs an overload with the same parameters",
            TypedContext.class, "only the general overload",
            TypedRest.class, "only as Object...")
        .forEach((owner, problem) -> assertThatIllegalArgumentException()
            .isThrownBy(() -> methodsOf(owner))
            .withMessageContainingAll(owner.getSimpleName() + ".f", problem));
    Primitives methods = Primitives.of(Methods.class);
    assertThatThrownBy(() -> methods.rename("divid", "/")).hasMessageContaining("Methods.divid");
    assertThatThrownBy(() -> methods.rename("divide", "at").methods())
        .hasMessageContaining("cannot be called at");
    assertThatThrownBy(() -> methods.withSignature("at", Signature.objects(2)).methods())
        .hasMessageContaining("every overload of Methods.at");
  }

  @Test
  void aClassThatDoesNotSuitTheTableAddsNothing() {
    Fixture f = new Fixture();
    assertThatThrownBy(
            () -> Primitives.of(Methods.class).rename("at", "at:").addTo(f.root.methods()))
        .hasMessageContaining("cannot add Methods.charAt as -[Root charAt]");
    assertThat(f.root.methods().list()).isEmpty();
  }
}
