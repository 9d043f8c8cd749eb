package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.Signature;
import dev.msgsend.layout.BareIvar;
import dev.msgsend.objc.ObjcRuntime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** However an ivar holds its number, everything that reads it gets that number. */
@ParameterizedClass
@EnumSource(names = {"INTERPRETED", "COMPILED", "HASTY", "SPECIALIZED"})
class UnboxedIvarsTest {
  /** The first number that an ivar is given decides which kind it holds unboxed. */
  private static final List<Object> FIRST = List.of(1000L, 0.5);

  private static final List<Object> LATER =
      Arrays.asList(1001L, 1.5, Double.NaN, -0.0, null, 7, "text", 1002L, 2.5);

  private final ObjcRuntime objc;
  private final BodyCompiler compiler;

  UnboxedIvarsTest(Tier tier) {
    objc = ObjcRuntime.create(tier.options.withNumberIdentity(false));
    compiler = BodyCompiler.of(objc);
  }

  private static void store(Body body) {
    body.setIvar("held", body.argument(0));
    body.answer(body.ivar("held"));
  }

  private static void load(Body body) {
    body.answer(body.ivar("held"));
  }

  private DynClass boxes(Object first) {
    return ClassBuilder.subclass(objc.root(), "Box of " + first)
        .ivar("held", Object.class)
        .classIvar("held", Object.class)
        .method("store:", UnboxedIvarsTest::store)
        .method("load", UnboxedIvarsTest::load)
        .classMethod("store:", UnboxedIvarsTest::store)
        .classMethod("load", UnboxedIvarsTest::load)
        .register();
  }

  private static DynObject holding(DynObject box, Object value) {
    Fixture.repeat(() -> assertThat(box.send("store:", value)).isEqualTo(value));
    return box;
  }

  /** Makes a reader for each class of boxes, and lets it grow hot on one value after another. */
  private void assertReads(Function<DynClass, Function<DynObject, Object>> reader) {
    for (Object first : FIRST) {
      DynClass boxes = boxes(first);
      Function<DynObject, Object> read = reader.apply(boxes);
      DynObject box = holding(boxes.newInstance(), first);
      Fixture.repeat(() -> assertThat(read.apply(box)).isEqualTo(first));
      for (Object value : LATER) {
        holding(box, value);
        Fixture.repeat(() -> assertThat(read.apply(box)).isEqualTo(value));
      }
      assertThat(read.apply(boxes.newInstance())).isNull();
      boxes.dispose();
    }
  }

  @Test
  void aNumberIsReallyHeldWithoutABox() throws IllegalAccessException {
    DynClass boxes = boxes(1000L);
    Ivar held = boxes.findIvar("held").orElseThrow();
    DynObject box = boxes.newInstance();
    box.send("store:", 1000L);
    assertThat(held.jvmField().orElseThrow().get(box)).isInstanceOf(BareIvar.class);
  }

  @Test
  void methodsOfEveryOrigin() {
    assertReads(boxes -> box -> box.send("load"));
    assertReads(boxes -> {
      boxes.methods().add("named", compiler.method("named", UnboxedIvarsTest::load));
      return box -> box.send("named");
    });
    assertReads(boxes -> {
      boxes.methods().add("lazy", compiler.lazy().method(boxes, "lazy", UnboxedIvarsTest::load));
      return box -> box.send("lazy");
    });
    assertReads(boxes -> compiler.function(
        "outside", Signature.objects(1), b -> b.answer(b.ivar(b.argument(0), "held")))::call);
  }

  @Test
  void javaAndKeyValueCoding() {
    assertReads(boxes -> box -> box.getIvar("held"));
    assertReads(boxes -> {
      boxes
          .methods()
          .add("getter", Implementation.of(boxes.findIvar("held").orElseThrow().getter()));
      return box -> box.send("getter");
    });
    assertReads(boxes -> box -> box.send("valueForKey:", "held"));
    assertReads(boxes -> box -> DynObjects.copy(box).send("load"));
  }

  @Test
  void aWriteFromJavaReplacesItAndSparesACopy() {
    for (Object first : FIRST) {
      DynObject box = holding(boxes(first).newInstance(), first);
      DynObject copy = DynObjects.copy(box);
      for (Object value : LATER) {
        holding(box, first).setIvar("held", value);
        Fixture.repeat(() -> assertThat(box.send("load")).isEqualTo(value));
        assertThat(holding(box, value).send("load")).isEqualTo(value);
        assertThat(copy.send("load")).isEqualTo(first);
      }
    }
  }

  @Test
  void aClassAndItsSubclassEachHaveTheirOwn() {
    DynClass parent = boxes(1000L);
    DynClass child = ClassBuilder.subclass(parent, "Child").register();
    holding(parent, 1000L);
    for (Object value : LATER) {
      assertThat(holding(child, value).getIvar("held")).isEqualTo(value);
      assertThat(parent.send("load")).isEqualTo(1000L);
    }
  }

  @Test
  void itOutlivesAReloadAndANewType() {
    for (Object first : FIRST) {
      DynClass boxes = boxes(first);
      DynObject box = holding(boxes.newInstance(), first);
      ClassBuilder.reload(boxes)
          .ivar("added", Object.class)
          .ivar("held", Object.class)
          .method("load", UnboxedIvarsTest::load)
          .register();
      Fixture.repeat(() -> assertThat(box.send("load")).isEqualTo(first));

      Ivar.redeclare(boxes, Map.of("held", Number.class));
      assertThat(box.getIvar("held")).isEqualTo(first);
    }
  }

  @Test
  void aWriteThroughOneNameOfAnObjectIsSeenThroughAnother() {
    DynClass boxes = boxes(1000L);
    Closure alias = compiler.function("alias", Signature.objects(2), b -> {
      b.send(b.argument(0), "store:", b.constant(1000L));
      b.send(b.argument(1), "store:", b.constant(2000L));
      b.answer(b.send(b.argument(0), "load"));
    });
    DynObject box = boxes.newInstance();
    Fixture.repeat(() -> assertThat(alias.call(box, boxes.newInstance())).isEqualTo(1000L));
    assertThat(alias.call(box, box)).isEqualTo(2000L);
  }
}
