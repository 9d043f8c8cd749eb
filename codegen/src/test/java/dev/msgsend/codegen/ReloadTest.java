package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.MethodTable;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Property;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

@InEveryTier
class ReloadTest extends Fixture {
  private static final Signature LONG = Signature.of(long.class);

  private final Tier tier;
  private final DynClass counter;
  private final DynObject old;
  private final Closure next;

  ReloadTest(Tier tier) {
    super(tier);
    this.tier = tier;
    counter = declare("Counter")
        .ivar("count", Object.class)
        .ivar("step", int.class)
        .ivar("label", String.class)
        .classIvar("made", int.class)
        .method("next", b -> add(b, b.constant(1L)))
        .method("label", b -> b.answer(b.ivar("label")))
        .classMethod("made", b -> b.answer(b.ivar("made")))
        .register();
    old = counter.newInstance();
    old.setIvar("count", 0L);
    old.setIvar("step", 1000);
    old.setIvar("label", "old");
    next = sender("next");
  }

  /** Where numbers have no identity, hot code keeps the sum unboxed in the ivar. */
  private static void add(Body body, Value amount) {
    body.setIvar("count", body.ivar("count").cast(long.class).plus(amount));
    body.answer(body.ivar("count"));
  }

  private Closure sender(String selector) {
    return function(Signature.objects(1), b -> b.send(b.argument(0), selector));
  }

  private static void assertAlways(Closure site, Object receiver, Object expected) {
    repeat(() -> assertThat(site.call(receiver)).isEqualTo(expected));
  }

  @Test
  void hotCodeRunsTheNewMethodsOnTheOldValues() {
    repeat(() -> next.call(old));

    DynClass reloaded = ClassBuilder.reload(counter)
        .ivar("calls", long.class)
        .ivar("step", int.class)
        .ivar("count", Object.class)
        .method("next", b -> {
          b.setIvar("calls", b.ivar("calls").plus(b.constant(1)));
          add(b, b.ivar("step"));
        })
        .register();

    assertThat(reloaded).isSameAs(counter);
    assertThat(counter.ivars()).extracting(Ivar::name).containsExactly("calls", "step", "count");
    repeat(() -> next.call(old));
    assertThat(old.getIvar("count")).isEqualTo(20_020L);
    assertThat(old.getIvar("calls")).isEqualTo(20L);
  }

  @Test
  void aNumberThatHotCodeStoredSurvivesEachNewType() {
    repeat(() -> next.call(old));
    ClassBuilder.reload(counter)
        .ivar("count", long.class)
        .method("next", LONG, b -> add(b, b.constant(100L)))
        .register();
    repeat(() -> next.call(old));
    ClassBuilder.reload(counter)
        .ivar("count", Object.class)
        .method("next", b -> add(b, b.constant(1L)))
        .register();
    repeat(() -> next.call(old));

    DynObject copy = DynObjects.copy(old);
    assertThat(next.call(old)).isEqualTo(2_041L);
    assertThat(copy.getIvar("count")).isEqualTo(2_040L);
    assertThat(old.fieldNames()).isEmpty();
  }

  @Test
  void whatIsNotDeclaredAgainIsGone() {
    Closure label = sender("label");
    Closure byName = function(Signature.objects(1), b -> b.ivar(b.argument(0), "label"));
    Closure made = sender("made");
    assertAlways(label, old, "old");
    assertAlways(byName, old, "old");
    assertAlways(made, counter, 0);

    ClassBuilder.reload(counter).register();

    assertThatThrownBy(() -> label.call(old)).isInstanceOf(UnrecognizedSelectorException.class);
    assertThatThrownBy(() -> made.call(counter)).isInstanceOf(UnrecognizedSelectorException.class);
    assertThatThrownBy(() -> byName.call(old)).hasMessage("Counter has no ivar called label");
    assertThatThrownBy(() -> ClassBuilder.reload(counter).method("label", b -> b.ivar("label")))
        .isInstanceOf(BuildException.class)
        .hasMessageContaining("there is no ivar 'label'");
  }

  @Test
  void anObjectThatHotCodeMakesReadsNilWhereAPrimitiveBecameAReference() {
    counter.metaclass().methods().add("new", Implementation.allocator());
    Closure stepOfNew =
        function(Signature.objects(1), b -> b.ivar(b.send(b.argument(0), "new"), "step"));
    assertAlways(stepOfNew, counter, 0);

    ClassBuilder.reload(counter)
        .ivar("step", Object.class)
        .classMethod("new", Implementation.allocator())
        .register();

    assertAlways(stepOfNew, counter, null);
    assertThat(old.getIvar("step")).isEqualTo(1000);
  }

  @Test
  void theClassSideIsReloadedToo() {
    counter.setIvar("made", 7);
    Closure made = sender("made");
    assertAlways(made, counter, 7);

    ClassBuilder.reload(counter)
        .classIvar("made", Object.class)
        .classIvar("unit", String.class)
        .classMethod(
            "made",
            b -> b.answer(b.callStatic(Arrays.class, "asList", b.ivar("made"), b.ivar("unit"))))
        .register();
    counter.setIvar("unit", "counters");

    assertAlways(made, counter, List.of(7, "counters"));
    assertAlways(
        made, ClassBuilder.subclass(counter, "Later").register(), Arrays.asList(null, null));
  }

  @Test
  void superSendsMixinsAndSubclassesStayInPlace() {
    root.methods().add("label", Implementation.of(call -> "root"));
    MethodTable loud = runtime.newMixin("Loud");
    loud.add("label", Implementation.of(call -> call.proceed() + "!"));
    counter.prepend(loud);
    DynObject child = ClassBuilder.subclass(counter, "Child")
        .method("label", b -> b.answer(concat(b.constant("child of "), b.superSend("label"))))
        .register()
        .newInstance();
    child.setIvar("label", "old");
    Closure label = sender("label");
    assertAlways(label, child, "child of old!");

    ClassBuilder.reload(counter)
        .ivar("label", String.class)
        .method("label", b -> b.answer(concat(b.ivar("label"), b.superSend("label"))))
        .register();

    assertAlways(label, child, "child of oldroot!");
  }

  private static Value concat(Value left, Value right) {
    return left.call("concat", right.cast(String.class));
  }

  @Test
  void aLaterSubclassAndALazyMethodSeeTheNewIvars() {
    ClassBuilder.reload(counter)
        .lazy()
        .ivar("count", long.class)
        .method("next", b -> add(b, b.constant(2L)))
        .register();
    DynObject child = ClassBuilder.subclass(counter, "Child")
        .method("twice", b -> b.answer(b.ivar("count").times(b.constant(2))))
        .register()
        .newInstance();

    repeat(() -> next.call(child));
    assertAlways(sender("twice"), child, 80L);
  }

  @Test
  void aRunningLoopSendsTheNewMethodFromItsNextRound() {
    Runnable reload = () -> ClassBuilder.reload(counter)
        .ivar("count", long.class)
        .method("next", b -> add(b, b.constant(1000L)))
        .register();
    run(b -> {
      Variable i = b.variable("i", int.class, b.constant(0));
      b.answer(b.whileLoop(test -> i.get().lessThan(test.constant(100)), (round, loop) -> {
        round.when(
            i.get().equalTo(round.constant(60)),
            now -> now.constant(reload).cast(Runnable.class).call("run"));
        round.send(round.constant(old), "next");
        i.set(i.get().plus(round.constant(1)));
      }));
    });
    assertThat(old.getIvar("count")).isEqualTo(40_060L);
  }

  @Test
  void anObserverHearsTheNewSetter() {
    ObjcRuntime objc = ObjcRuntime.create(tier.options);
    DynClass account = withBalance(ClassBuilder.subclass(objc.root(), "Account"), "balance");
    DynObject savings = account.newInstance();
    objc.observe(savings, "balance", change -> log.add(change.newValue()));
    savings.send("setBalance:", 1);

    withBalance(ClassBuilder.reload(account), "cents");
    savings.send("setBalance:", 2);

    assertThat(log).containsExactly(1, 2);
    assertThat(savings.getIvar("cents")).isEqualTo(2);
  }

  private static DynClass withBalance(ClassBuilder builder, String ivar) {
    return builder
        .ivar(ivar, Object.class)
        .method("balance", b -> b.answer(b.ivar(ivar)))
        .method(
            "setBalance:",
            Signature.of(void.class, Object.class),
            b -> b.setIvar(ivar, b.argument(0)))
        .register();
  }

  @Test
  void aRefusedDefinitionChangesNothing() {
    DynClass other = declare("Other").ivar("own", int.class).register();
    Implementation foreign =
        other.findIvar("own").map(ivar -> Implementation.of(ivar.getter())).orElseThrow();
    ClassBuilder refused = ClassBuilder.reload(counter)
        .ivar("extra", int.class)
        .method("next", b -> b.answer(b.nil()))
        .classMethod("made", foreign);

    assertThatIllegalArgumentException()
        .isThrownBy(refused::register)
        .withMessageContaining("+[Counter made]");

    assertThat(counter.ivars()).extracting(Ivar::name).containsExactly("count", "step", "label");
    assertThat(next.call(old)).isEqualTo(1L);
  }

  @Test
  void onlyALiveClassOfTheLanguageCanBeReloaded() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ClassBuilder.reload(counter.metaclass()))
        .withMessageContaining("it is a metaclass");
    old.setOwnMethod("next", Implementation.of(call -> null));
    assertThatIllegalStateException()
        .isThrownBy(() -> ClassBuilder.reload(old.isa()))
        .withMessageContaining("is a hidden class");
    DynClass gone = declare("Gone").register();
    gone.dispose();
    assertThatIllegalStateException()
        .isThrownBy(() -> ClassBuilder.reload(gone))
        .withMessage("Gone has been disposed of");
  }

  @Test
  void aStoredPropertyOutlivesAReloadAndCanBeAddedAgainWithAnotherType() {
    ObjcRuntime objc = ObjcRuntime.create(tier.options);
    DynClass lamp = ClassBuilder.subclass(objc.root(), "Lamp").register();
    Property watts = Property.stored("watts", int.class);
    objc.addProperty(lamp, watts);
    DynObject lit = lamp.newInstance();
    lit.send("setWatts:", 40);

    ClassBuilder.reload(lamp).register();
    assertThat(lit.send("watts")).isEqualTo(40);
    assertThat(objc.addProperty(lamp, watts)).isTrue();
    assertThat(objc.addProperty(lamp, watts)).isFalse();
    assertThat(lit.send("watts")).isEqualTo(40);

    ClassBuilder.reload(lamp).method("watts", b -> b.answer(b.constant(0))).register();
    assertThat(objc.addProperty(lamp, Property.stored("watts", long.class))).isTrue();
    assertThat(lit.getIvar("_watts")).isEqualTo(40L);
    lit.send("setWatts:", 1L << 40);
    assertThat(lit.getIvar("_watts")).isEqualTo(1L << 40);
    assertThat(lit.send("watts")).isEqualTo(0);
    assertThat(objc.propertiesOf(lamp)).singleElement().returns(long.class, Property::type);
  }

  private static DynClass withFaster(ClassBuilder builder) {
    return builder
        .method("faster", b -> {
          b.setIvar("step", b.ivar("step").plus(b.constant(1)));
          b.answer(b.ivar("step"));
        })
        .register();
  }

  @Test
  void aSubclassSharesARetypedIvarAndAValueThatItCouldNotReadIsRefused() {
    DynClass sub = withFaster(ClassBuilder.subclass(counter, "Sub"));
    DynObject child = sub.newInstance();
    Closure faster = sender("faster");
    repeat(() -> faster.call(child));

    ClassBuilder.reload(counter).ivar("step", long.class).register();

    repeat(() -> {
      faster.call(child);
      child.setIvar("step", (Long) child.getIvar("step") + 100);
    });
    assertThat(faster.call(child)).isEqualTo(2_041);
    assertThatIllegalStateException()
        .isThrownBy(() -> child.setIvar("step", 1L << 40))
        .withMessageContaining("-[Sub faster] was compiled when its type was int");
    assertThat(child.getIvar("step")).isEqualTo(2_041L);

    withFaster(ClassBuilder.reload(sub));
    child.setIvar("step", 1L << 40);
    assertThat(faster.call(child)).isEqualTo((1L << 40) + 1);
  }

  @Test
  void aClosureFromBeforeTheReloadSharesARetypedIvar() {
    counter
        .methods()
        .add(
            "setter",
            compiler.method(
                counter,
                "setter",
                b -> b.answer(b.closure(Signature.objects(1), c -> {
                  c.setIvar("count", c.argument(0));
                  c.answer(c.nil());
                }))));
    Closure setter = (Closure) old.send("setter");
    ClassBuilder.reload(counter).ivar("count", long.class).register();

    for (long i = 0; i < 20; i++) {
      old.setIvar("count", -1L);
      setter.call(i);
      assertThat(old.getIvar("count")).isEqualTo(i);
    }
  }

  @Test
  void anIvarMovesToASuperclassWhicheverIsReloadedFirst() {
    DynObject child = withFaster(ClassBuilder.subclass(counter, "Sub")).newInstance();
    child.setIvar("step", 7);

    ClassBuilder.reload(counter).ivar("label", String.class).register();
    ClassBuilder.reload(root)
        .ivar("label", Object.class)
        .ivar("step", long.class)
        .method(
            "both",
            b -> b.answer(b.callStatic(Arrays.class, "asList", b.ivar("label"), b.ivar("step"))))
        .register();
    ClassBuilder.reload(counter).register();

    assertAlways(sender("both"), old, List.of("old", 1000L));
    assertAlways(sender("both"), counter.newInstance(), Arrays.asList(null, 0L));
    assertThat(child.send("faster")).isEqualTo(8);
    assertThat(child.getIvar("step")).isEqualTo(8L);
    assertThat(DynObjects.copy(old).getIvar("label")).isEqualTo("old");
  }
}
