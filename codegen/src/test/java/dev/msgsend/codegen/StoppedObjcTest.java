package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Property;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a stop leaves of Objective-C's runtime. */
@InEveryTier
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppedObjcTest {
  private final ObjcRuntime objc;
  private final List<String> heard = new ArrayList<>();
  private final Runnable[] clock = {() -> {}};
  private final DynClass node;
  private final DynObject room;
  private final DynObject small;
  private final DynObject big;

  StoppedObjcTest(Tier tier) {
    objc = ObjcRuntime.create(tier.options.withStopping(true));
    node = ClassBuilder.subclass(objc.root(), "Node")
        .ivar("_next", Object.class)
        .method("next", b -> b.answer(b.ivar("_next")))
        .method("setNext:", b -> {
          b.setIvar("_next", b.argument(0));
          tick(b);
          b.answer(b.nil());
        })
        .method("replaceByHand:", b -> {
          b.send(b.self(), "willChangeValueForKey:", b.constant("next"));
          b.setIvar("_next", b.argument(0));
          tick(b);
          b.answer(b.send(b.self(), "didChangeValueForKey:", b.constant("next")));
        })
        .register();
    room = node.newInstance();
    small = node.newInstance();
    big = node.newInstance();
    small.send("setNext:", 40);
    big.send("setNext:", 100);
    room.send("setNext:", small);
  }

  private void tick(Body body) {
    body.constant(clock).element(body.constant(0)).call("run");
  }

  private void stopDuring(Runnable guest) {
    try (StopScope scope = StopScope.open(objc)) {
      clock[0] = scope::stop;
      assertThatThrownBy(guest::run).isInstanceOf(StopScope.Stopped.class);
    }
  }

  private void watch(DynObject object, String path) {
    objc.observe(object, path, change -> heard.add(change.toString()));
  }

  private void assertThePathMovesDespiteAStopIn(String selector) {
    watch(room, "next.next");
    stopDuring(() -> room.send(selector, big));
    small.send("setNext:", 41);
    big.send("setNext:", 101);

    assertThat(heard).containsExactly("next.next: 40 -> 100", "next.next: 100 -> 101");
  }

  @Test
  void aPathMovesWhenItsSetterIsStopped() {
    assertThePathMovesDespiteAStopIn("setNext:");
  }

  @Test
  void aPathMovesWhenTheSecondAnnouncementIsNeverSent() {
    assertThePathMovesDespiteAStopIn("replaceByHand:");
  }

  @Test
  void theObserverOfAKeyHearsOfAStoppedSetter() {
    watch(small, "next");
    stopDuring(() -> small.send("setNext:", 41));

    assertThat(heard).containsExactly("next: 40 -> 41");
  }

  @Test
  void theObserversAfterAStoppedOneAreTold() {
    objc.addProperty(node, Property.stored("watts", int.class));
    objc.observe(big, "watts", change -> small.send("setNext:", 1));
    watch(big, "watts");
    stopDuring(() -> big.send("setWatts:", 60));

    assertThat(heard).containsExactly("watts: 0 -> 60");
  }

  @Test
  void anEndlessObserverDoesNotKeepTheScopeOpen() {
    Closure endless = BodyCompiler.of(objc)
        .function("endless", Signature.objects(0), b -> b.answer(b.loop((round, loop) -> {})));
    objc.observe(small, "next", change -> {
      heard.add("started");
      endless.call();
    });
    stopDuring(() -> small.send("setNext:", 41));

    assertThat(heard).containsExactly("started");
  }

  @Test
  void anInitializeThatIsStoppedRunsAgain() {
    DynClass config = ClassBuilder.subclass(objc.root(), "Config")
        .classIvar("table", Object.class)
        .classMethod("initialize", b -> {
          tick(b);
          b.setIvar("table", b.send(b.constant(small), "next"));
          b.answer(b.nil());
        })
        .classMethod("table", b -> b.answer(b.ivar("table")))
        .register();
    stopDuring(() -> config.send("table"));

    assertThat(config.send("table")).isEqualTo(40);
  }
}
