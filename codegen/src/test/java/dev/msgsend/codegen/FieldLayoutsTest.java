package dev.msgsend.codegen;

import static dev.msgsend.DynRuntime.ABSENT;
import static dev.msgsend.spi.Internals.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Global;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Signature;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Objects that are made at many sites, have a JVM class of their own, or hold numbers. */
@InEveryTier
public class FieldLayoutsTest extends CacheFixture {
  private static final List<Object> VALUES =
      Arrays.asList(1L << 40, -0.0, "text", null, true, Long.MIN_VALUE, Double.NaN, 0L, 2.5);

  public static class Table extends DynObject {
    public Table(DynClass isa) {
      super(isa);
    }
  }

  private final DynClass tables;

  public FieldLayoutsTest(Tier tier) {
    super(tier, OpenPolicy.class);
    hooks.answers.put("call", request -> request.constructor(runtime.selector("init")));
    tables = runtime
        .draftClass("Table", null)
        .instances(MethodHandles.lookup(), Table.class)
        .register();
  }

  private Closure maker(DynClass type, String... names) {
    return caller((b, first, later) -> {
      Value made = b.callClosure(b.constant(type));
      for (String name : names) {
        b.setField(made, name, name.equals(names[0]) ? first : later);
      }
      return made;
    });
  }

  private static InlineObject holder(Object object) {
    return MODEL.holderOf((DynObject) object);
  }

  @Test
  void eachSiteLearnsItsOwnSizeAndSharesItsLayouts() {
    for (DynClass type : List.of(things, tables)) {
      for (int i = 0; i < 600; i++) {
        type.newInstance().setField("word" + i, i); // These spend the budget of the class.
      }
      List<Closure> sites = List.of(
          maker(type, "x", "y"), maker(type, "a", "b", "c", "d", "e"), maker(type, "x", "y"));
      List<Object> last = List.of();
      for (int round = 0; round < 150; round++) {
        last = sites.stream().map(site -> site.call("first", "later")).toList();
        assertThat(((DynObject) last.get(1)).fieldNames()).containsExactly("a", "b", "c", "d", "e");
      }
      if (specializes()) {
        assertThat(last).extracting(made -> holder(made).capacity()).containsExactly(2, 6, 2);
        assertThat(holder(last.get(0)).layout).isSameAs(holder(last.get(2)).layout);
      }
    }
  }

  @Test
  void aFieldHoldsAnyValueWhateverItHeldFirst() {
    for (Object first : VALUES.subList(0, 3)) {
      for (DynClass base : List.of(things, tables)) {
        DynClass type = runtime.draftClass("Kind", base).register();
        Closure make = maker(type, "x", "y");
        Closure swap = caller((b, object, value) -> {
          Value old = b.field(object, "x");
          b.setField(object, "x", value);
          return list(b, old, b.field(object, "x"), b.field(object, "y"));
        });
        for (int round = 0; round < 120; round++) {
          Object born = round < 80 ? first : VALUES.get(round % VALUES.size());
          Object next = round < 60 ? first : VALUES.get(round / 2 % VALUES.size());
          DynObject made = (DynObject) make.call(born, first);
          assertThat(swap.call(made, next)).isEqualTo(Arrays.asList(born, next, first));
          assertThat(made.getField("x")).isEqualTo(next);
        }
      }
    }
  }

  @Test
  void numbersAreInsideTheObjectWhereTheyHaveNoIdentity() {
    things.methods().add("init", method(Signature.objects(1), b -> {
      b.setField(b.self(), "count", b.argument(0));
      b.setField(b.self(), "weight", b.constant(0.5));
      return b.nil();
    }));
    Closure make = caller((b, type, count) -> b.callClosure(type, count));
    boolean isBare =
        runtime.options().adaptiveCompilation() && !runtime.options().numberIdentity();
    for (long round = 0; round < 100; round++) {
      DynObject made = (DynObject) make.call(things, round);
      assertThat(List.of(made.getField("count"), made.getField("weight")))
          .containsExactly(round, 0.5);
      assertThat(holder(made).content(0) == InlineObject.BARE).isEqualTo(isBare);
      assertThat(holder(made).content(1) == InlineObject.BARE).isEqualTo(isBare);
    }
  }

  @Test
  void anInstanceThatItsInitializerHandsOutStaysOneObject() {
    things.methods().add("init", method(Signature.objects(1), b -> {
      b.setField(b.self(), "x", b.constant("old"));
      b.argument(0).cast(Object[].class).setElement(b.constant(0), b.self());
      return b.nil();
    }));
    Closure make = caller((b, type, value) -> {
      Value box = b.arrayOf(Object.class, List.of(b.nil()));
      Value made = b.callClosure(type, box);
      b.setField(box.element(b.constant(0)), "x", value);
      return made;
    });
    for (int round = 0; round < 100; round++) {
      assertThat(((DynObject) make.call(things, "new")).getField("x")).isEqualTo("new");
    }
  }

  @Test
  void fieldsAndAssociationsOfAnOwnClassComeInEitherOrder() {
    Closure write = caller((b, object, value) -> {
      b.setField(object, "x", value);
      return b.field(object, "x");
    });
    for (int round = 0; round < 60; round++) {
      DynObject table = tables.newInstance();
      table.setAssociated(this, round % 2 == 0 ? "before" : null);
      assertThat(write.call(table, round)).isEqualTo(round);
      table.setAssociated(write, "after");
      assertThat(table.getField("x")).isEqualTo(round);
      assertThat(table.getAssociated(this)).isEqualTo(round % 2 == 0 ? "before" : null);
      assertThat(table.getAssociated(write)).isEqualTo("after");
    }
  }

  @Test
  void aGlobalThatKeepsChangingTakesAnyValue() {
    Global global = runtime.global("g");
    Closure swap = caller((b, unused, value) -> {
      Value old = b.global("g");
      b.setGlobal("g", value);
      return list(b, old, b.global("g"));
    });
    Object old = ABSENT;
    for (int round = 0; round < 300; round++) {
      Object next = round < 200
          ? (Object) (long) round
          : round % 7 == 0 ? ABSENT : VALUES.get(round % VALUES.size());
      assertThat(swap.call(null, next)).isEqualTo(Arrays.asList(old, next));
      assertThat(global.get()).isEqualTo(next);
      old = next;
    }
    assertThat(global.whileUnchanged().isValid()).isFalse();
  }

  @Test
  void aLoopSeesAnotherThreadWriteAChangingGlobal() throws InterruptedException {
    Global global = runtime.global("g");
    LongStream.range(0, 100).forEach(global::set);
    Closure wait = compiler.script(b -> {
      b.whileLoop(
          test -> test.global("g").cast(long.class).greaterThan(b.constant(0L)),
          (round, loop) -> {});
      b.answer(b.nil());
    });
    Thread waiter = new Thread(wait::call);
    waiter.setDaemon(true);
    waiter.start();
    waiter.join(100);
    global.set(0L);
    waiter.join(20_000);
    assertThat(waiter.isAlive()).isFalse();
  }

  @Test
  void aGlobalThatIsWatchedTellsOfEveryChange() {
    Global global = runtime.global("g");
    for (int round = 0; round < 200; round++) {
      Assumption unchanged = global.whileUnchanged();
      assertThat(unchanged.isValid()).isTrue();
      global.set("v" + round);
      assertThat(unchanged.isValid()).isFalse();
    }
  }
}
