package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Signature;
import dev.msgsend.objc.ObjcRuntime;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassBuilderTest extends Fixture {
  private DynClass counter() {
    return declare("Counter")
        .ivar("count", int.class)
        .method("add:", Signature.of(int.class, int.class), body -> {
          body.setIvar("count", body.ivar("count").plus(body.argument(0)));
          body.answer(body.ivar("count"));
        })
        .method("kind", body -> body.answer(body.constant("counter")))
        .register();
  }

  @Test
  void aDeclaredClassIsAJvmClassWithTypedFields() throws Exception {
    DynClass counter = counter();
    DynObject object = counter.newInstance();
    object.send("add:", 2);
    assertThat(object.send("add:", 3)).isEqualTo(5);
    assertThat(object.getClass().getName()).isEqualTo("Counter");
    assertThat(object.getClass().getSuperclass()).isEqualTo(root.jvmClass());
    assertThat(object.getClass().getField("count").getInt(object)).isEqualTo(5);
  }

  @Test
  void aSubclassUsesInheritedIvarsAndSuper() {
    DynObject object = ClassBuilder.subclass(counter(), "Doubler")
        .ivar("last", Object.class)
        .method("add:", body -> {
          body.setIvar("last", body.ivar("count"));
          body.answer(
              body.superSend("add:", body.argument(0).cast(int.class).times(body.constant(2))));
        })
        .register()
        .newInstance();
    object.send("add:", 1);
    assertThat(object.send("add:", 2)).isEqualTo(6);
    assertThat(object.getIvar("last")).isEqualTo(2);
  }

  @Test
  void classIvarsAreInheritedWithAValueForEachClass() {
    DynClass parent = declare("Parent")
        .classIvar("made", long.class)
        .classMethod("bump", body -> {
          body.setIvar("made", body.ivar("made").plus(body.constant(1)));
          body.answer(body.ivar("made"));
        })
        .register();
    DynClass child = ClassBuilder.subclass(parent, "Child")
        .classMethod("made", body -> body.answer(body.ivar("made")))
        .register();
    DynClass grandchild = ClassBuilder.subclass(child, "Grandchild")
        .classIvar("tag", String.class)
        .register();
    parent.send("bump");
    assertThat(parent.send("bump")).isEqualTo(2L);
    assertThat(child.send("bump")).isEqualTo(1L);
    assertThat(child.send("made")).isEqualTo(1L);
    assertThat(grandchild.send("made")).isEqualTo(0L);
  }

  static String describe(Object self, MethodContext context, int number) {
    return context.selector().name() + number;
  }

  @Test
  void methodsKeepTheirOrderWhateverImplementsThem() {
    DynClass mixed = declare("Mixed")
        .access(MethodHandles.lookup())
        .method("c:", ClassBuilderTest.class, "describe")
        .method("b", body -> body.answer(body.selector()))
        .method("a:", Implementation.of(call -> "hello " + call.argument(0)))
        .classMethod("d:", ClassBuilderTest.class, "describe")
        .classMethod("e", Implementation.of(call -> call.self()))
        .register();
    DynObject object = mixed.newInstance();
    assertThat(object.send("a:", "you")).isEqualTo("hello you");
    assertThat(object.send("b")).isSameAs(runtime.selector("b"));
    assertThat(object.send("c:", 1)).isEqualTo("c:1");
    assertThat(mixed.send("d:", 2)).isEqualTo("d:2");
    assertThat(mixed.send("e")).isSameAs(mixed);
    assertThat(mixed.methods().list())
        .extracting(m -> m.selector().name())
        .containsExactly("c:", "b", "a:");
  }

  @Test
  void aBodyServesAnyClassThatHasTheIvarsItTouches() {
    DynClass counter = counter();
    DynClass peeker = ClassBuilder.subclass(counter, "Peeker")
        .ivar("own", int.class)
        .method("peek", body -> body.answer(body.ivar("count")))
        .method("own", body -> body.answer(body.ivar("own")))
        .register();
    counter.methods().add("peek", implementation(peeker, "peek"));
    root.methods().add("kind", implementation(counter, "kind"));
    assertThat(counter.newInstance().send("peek")).isEqualTo(0);
    assertThat(root.newInstance().send("kind")).isEqualTo("counter");
    assertThatThrownBy(() -> counter.methods().add("own", implementation(peeker, "own")))
        .hasMessageContaining("needs the ivars of Peeker");
  }

  private static Implementation implementation(DynClass owner, String selector) {
    return owner.methods().find(selector).orElseThrow().implementation();
  }

  /** A superclass that a language wrote in Java. */
  public static class Base extends DynObject {
    @SuppressWarnings("UnusedVariable") // It is reached as an ivar.
    private long secret;

    protected Base(DynClass isa) {
      super(isa);
    }
  }

  @Test
  void privateAndLateIvarsOfASuperclassAreReached() {
    DynClass base = runtime
        .draftClass("Base", null)
        .instances(MethodHandles.lookup(), Base.class)
        .ivar("secret", "secret")
        .register();
    base.addLateIvar("late", int.class);
    DynClass derived = ClassBuilder.subclass(base, "Derived")
        .method("go", body -> {
          body.setIvar("secret", body.ivar("secret").plus(body.constant(10)));
          body.setIvar("late", body.ivar("late").plus(body.constant(1)));
          body.answer(body.ivar("secret").plus(body.ivar("late")));
        })
        .register();
    DynObject object = derived.newInstance();
    object.send("go");
    assertThat(object.send("go")).isEqualTo(22L);
    assertThatThrownBy(() -> root.methods().add("go", implementation(derived, "go")))
        .hasMessageContaining("needs the ivars of Base");
  }

  @Test
  void optionalAndRestParametersReachTheBody() {
    DynObject object = declare("Flexible")
        .method(
            "+",
            Signature.objects(1).withOptional(1).withRest(),
            body -> body.answer(body.callStatic(
                List.class,
                "of",
                body.argument(0),
                body.argument(1),
                body.argument(2).length())))
        .register()
        .newInstance();
    assertThat(object.send("+", 1)).isEqualTo(List.of(1, DynRuntime.ABSENT, 0));
    assertThat(object.send("+", 1, 2, 3, 4)).isEqualTo(List.of(1, 2, 2));
  }

  @Test
  void aNameCanBeDeclaredAgainFromManyThreads() {
    List<DynClass> classes = IntStream.range(0, 40)
        .parallel()
        .mapToObj(i ->
            declare("Again").method("n", body -> body.answer(body.constant(i))).register())
        .toList();
    for (int i = 0; i < classes.size(); i++) {
      assertThat(classes.get(i).newInstance().send("n")).isEqualTo(i);
    }
  }

  @Test
  void aBuilderRegistersOnce() {
    ClassBuilder builder = declare("Once");
    builder.register();
    assertThatThrownBy(builder::register)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Once");
  }

  @Test
  void objectiveCHooksAreOrdinaryMethods() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass real = ClassBuilder.subclass(objc.root(), "Real")
        .method(
            "twice:",
            Signature.of(int.class, int.class),
            body -> body.answer(body.argument(0).times(body.constant(2))))
        .register();
    DynClass proxy = ClassBuilder.subclass(objc.root(), "Proxy")
        .method(
            "forwardingTargetForSelector:",
            body -> body.answer(body.send(body.constant(real), "new")))
        .register();
    assertThat(objc.send(proxy.send("new"), "twice:", 21)).isEqualTo(42);
  }

  @Test
  void anIvarWithAnInheritedNameIsASecondField() {
    DynClass parent = declare("Parent")
        .ivar("x", int.class)
        .method("inParent", b -> b.answer(b.ivar("x")))
        .register();
    DynObject child = ClassBuilder.subclass(parent, "Child")
        .ivar("x", String.class)
        .method("inChild", b -> b.answer(b.ivar("x")))
        .register()
        .newInstance();
    child.setIvar("x", "text");
    parent.findIvar("x").orElseThrow().set(child, 7);
    assertThat(List.of(child.send("inParent"), child.send("inChild"))).containsExactly(7, "text");
  }
}
