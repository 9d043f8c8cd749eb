package dev.msgsend;

import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static dev.msgsend.testing.Fixtures.draftPoint;
import static dev.msgsend.testing.Fixtures.handle;
import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.cases.Access;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.Test.Isa;
import dev.msgsend.cases.Test.JvmClass;
import dev.msgsend.link.Bootstraps;
import dev.msgsend.link.Sender;
import dev.msgsend.link.SiteReport;
import dev.msgsend.testing.State;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each of these fails if its optimization is taken out, though every answer would stay right. */
class GuardTest {
  private final DynRuntime runtime =
      new DynRuntime(new Policy() {}, State.INLINE.options().withSiteTracking(true));
  private final DynClass base = runtime.draftClass("Base", null).register();

  private record View(DynObject standsFor) implements StandIn {}

  private Case caseFor(Object receiver) {
    Access send = Access.of(runtime.selector("f").message(0));
    return new CaseBuilder(send, CaseBuilder.Reader.SITE, new Object[] {receiver}).build();
  }

  private List<DynObject> instancesOfSubclasses(int count) {
    List<DynObject> objects = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      objects.add(define("C" + i, base).newInstance());
    }
    return objects;
  }

  @Test
  void theJvmClassIsEnoughUntilAnInstanceHasAnotherIsa() {
    DynClass point = draftPoint(runtime, "Point", base).register();
    DynObject object = point.newInstance();
    Case exact = caseFor(object);
    assertThat(exact.steps()).singleElement().isInstanceOf(JvmClass.class);

    point.newInstance().setOwnMethod("f", answering("own"));

    assertThat(exact.isValid()).isFalse();
    assertThat(caseFor(object).steps()).singleElement().isInstanceOf(Isa.class);
  }

  @Test
  void anyNumberOfInheritedSelectorsIsGuardedByOneBitEach() {
    List<DynObject> objects = instancesOfSubclasses(12);
    for (int i = 0; i < 150; i++) {
      base.methods().add("m" + i, answering(i));
      Sender site = Sender.of(runtime.selector("m" + i), 0);
      for (int round = 0; round < 3; round++) {
        objects.forEach(site::send);
      }
      Target target = runtime.selector("m" + i).message(0).target(objects.get(0));
      assertThat(target.mark).isNotNegative();
      assertThat(objects).allMatch(each -> Marks.isSet(each.isa(), target.mark));

      objects.get(11).isa().methods().add("m" + i, answering("overridden"));
      assertThat(site.send(objects.get(11))).isEqualTo("overridden");
      assertThat(site.send(objects.get(10))).isEqualTo(i);
    }
  }

  @Test
  void aViewLeavesItsSiteInline() {
    base.methods().add("f", answering("answer"));
    Sender site = Sender.of(runtime.selector("f"), 0);

    for (int i = 0; i < 3; i++) {
      assertThat(site.send(new View(base.newInstance()))).isEqualTo("answer");
      assertThat(site.send(base.newInstance())).isEqualTo("answer");
    }

    assertThat(SiteReport.of(runtime)).extracting(SiteReport::state).containsOnly("inline");
  }

  static Object viaSuper(MethodHandle site, Object self, MethodContext context) throws Throwable {
    return (Object) site.invokeExact(context, self) + " " + (context instanceof MixinContext);
  }

  @Test
  void aSuperSendFromAMixinHasAnInlineCacheForEachOfManyClasses() {
    base.methods().add("f", answering("Base"));
    MethodHandle site = Bootstraps.superSend(
            MethodHandles.lookup(),
            "super",
            methodType(Object.class, MethodContext.class, Object.class),
            MethodHandles.constant(DynRuntime.class, runtime),
            "f")
        .dynamicInvoker();
    MethodTable mixin = runtime.newMixin("M");
    mixin.add("f", Implementation.of(handle(MethodHandles.lookup(), "viaSuper").bindTo(site)));
    List<DynObject> objects = instancesOfSubclasses(32);
    objects.forEach(each -> each.isa().include(mixin));

    for (int round = 0; round < 60; round++) {
      assertThat(objects).allMatch(each -> each.send("f").equals("Base true"));
    }

    assertThat(SiteReport.of(runtime))
        .extracting(SiteReport::state)
        .hasSizeGreaterThanOrEqualTo(32)
        .containsOnly("inline");
  }
}
