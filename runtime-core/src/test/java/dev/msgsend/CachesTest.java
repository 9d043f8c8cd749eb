package dev.msgsend;

import static dev.msgsend.testing.Fixtures.answering;
import static dev.msgsend.testing.Fixtures.define;
import static dev.msgsend.testing.Fixtures.start;
import static dev.msgsend.testing.Fixtures.survivors;
import static dev.msgsend.testing.Fixtures.wrapper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.link.Sender;
import dev.msgsend.testing.InEveryBareState;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What caches hold on to, when they lock, and how they stand a listener that fails. */
class CachesTest extends InEveryBareState {
  private static final int WARM = 300;

  private DynObject object;

  public static final class Plugin {}

  private record View(DynObject standsFor) implements StandIn {}

  @BeforeEach
  void defineAMethod() {
    thing.methods().add("f", answering("old"));
    object = thing.newInstance();
  }

  @Test
  void aTagGoesWithItsLastSite() {
    assertThat(survivors(List.of(sendWithATag()))).isZero();
    assertThat(ask(object, "f")).isEqualTo("old");
  }

  private Reference<?> sendWithATag() {
    Object tag = new Object();
    Sender site = Sender.of(Message.boxed(runtime.selector("f"), 0).tagged(tag));
    for (int i = 0; i < WARM; i++) {
      site.send(object);
    }
    return new WeakReference<>(tag);
  }

  @Test
  void aListenerIsKeptUntilItHasRunThoughItsAssumptionIsDropped() {
    List<String> heard = new ArrayList<>();
    Reference<?> listener = listen(define("Sub", thing), heard);
    System.gc();

    thing.methods().add("g", answering("new"));

    assertThat(heard).containsExactly("added");
    assertThat(survivors(List.of(listener))).isZero();
  }

  private static Reference<?> listen(DynClass dynClass, List<String> heard) {
    Runnable listener = () -> heard.add("added");
    dynClass.whileNoMethodAdded().onInvalidation(listener);
    return new WeakReference<>(listener);
  }

  @Test
  void aListenerThatThrowsRefusesOneChangeAndNoMore() {
    RuntimeException thrown = new IllegalStateException();
    Runnable listener = () -> {
      throw thrown;
    };
    assertThat(ask(object, "f")).isEqualTo("old");
    Message.boxed(runtime.selector("f"), 0)
        .bind(object)
        .assumption()
        .orElseThrow()
        .onInvalidation(listener);

    assertThatThrownBy(() -> thing.methods().replace("f", answering("new"))).isSameAs(thrown);
    assertThat(ask(object, "f")).isEqualTo("old");

    thing.methods().replace("f", answering("new"));
    assertThat(ask(object, "f")).isEqualTo("new");
  }

  private void assertTakesNoLockWhenWarm(Supplier<Object> work) throws Exception {
    Object answer = null;
    for (int i = 0; i < WARM; i++) {
      answer = work.get();
    }
    FutureTask<Object> task = new FutureTask<>(work::get);
    synchronized (runtime.lock) {
      start(task);
      assertThat(task.get(20, TimeUnit.SECONDS)).isEqualTo(answer);
    }
  }

  @Test
  void aWarmSendToAViewTakesNoLock() throws Exception {
    View view = new View(object);

    assertTakesNoLockWhenWarm(() -> send(view, "f"));
  }

  @Test
  void aWarmSendToAnObjectOfAnotherLoaderTakesNoLock() throws Exception {
    runtime.bindType(Object.class, thing);
    URL tests = Plugin.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {tests}, null)) {
      Object plugin = loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();

      assertTakesNoLockWhenWarm(() -> send(plugin, "f"));
    }
  }

  @Test
  void warmSuperSendsAndSubtypeTestsTakeNoLock() throws Exception {
    MethodTable mixin = wrapper(runtime, "M", "f");
    List<DynObject> objects = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      DynClass made = define("C" + i, thing);
      made.include(mixin);
      objects.add(made.newInstance());
    }

    assertTakesNoLockWhenWarm(() -> objects.stream()
        .map(each -> send(each, "f") + " " + mixin.isInstance(each))
        .toList());
  }
}
