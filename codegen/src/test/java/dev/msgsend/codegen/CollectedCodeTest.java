package dev.msgsend.codegen;

import static dev.msgsend.codegen.Garbage.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.load.CodeLoader;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What adaptive code lets go of. */
class CollectedCodeTest extends HotFixture {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** The innermost class of generated code on the stack, if any. */
  private static WeakReference<Object> runningCode() {
    return new WeakReference<>(STACK.walk(frames -> frames
        .map(StackWalker.StackFrame::getDeclaringClass)
        .filter(type -> type.getClassLoader() instanceof CodeLoader)
        .findFirst()
        .orElse(null)));
  }

  @Test
  void specializedCodeIsCollectedOnceItIsInvalidThoughItsBodyLives() {
    root.methods().add("where", Implementation.of(Signature.objects(0), call -> runningCode()));
    root.methods().add("ask", compiler.method("ask", b -> b.answer(b.send(b.self(), "where"))));
    Closure ask = function(Signature.objects(1), b -> b.send(b.argument(0), "ask"));
    DynObject object = root.newInstance();
    repeat(() -> ask.call(object));
    WeakReference<?> code = (WeakReference<?>) ask.call(object);
    System.gc();
    assertThat(code.get()).isNotNull();

    root.methods().replace("ask", Implementation.of(Signature.objects(0), call -> "replaced"));
    assertCollected(code);
    assertThat(ask.call(object)).isEqualTo("replaced");
  }

  @Test
  void aHotSendPinsNoJavaClassOfAnotherLoader() {
    runtime.bindType(
        Runnable.class,
        runtime
            .draftClass("Task", root)
            .method("name", compiler.method("name", b -> b.answer(b.constant("task"))))
            .register());
    Closure name = function(Signature.objects(1), b -> b.send(b.argument(0), "name"));

    assertCollected(sendToForeigner(name));
    assertThat(report("f").tier()).isEqualTo("specialized");
    Runnable ours = () -> {};
    assertThat(name.call(ours)).isEqualTo("task");
  }

  private static WeakReference<ClassLoader> sendToForeigner(Closure name) {
    ClassLoader loader = new ClassLoader(null) {};
    Object task = Proxy.newProxyInstance(
        loader, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
    repeat(() -> assertThat(name.call(task)).isEqualTo("task"));
    return new WeakReference<>(loader);
  }

  @Test
  void aThreadKeepsNothingOfARuntimeThatItHasRunAndThrownIn() {
    assertCollected(usedRuntime());
  }

  private static WeakReference<DynRuntime> usedRuntime() {
    HotFixture guest = new HotFixture();
    Closure risky = guest.function(
        Signature.objects(1),
        b -> b.tryCatch(
            t -> t.send(b.argument(0), "+", t.constant(1L)),
            RuntimeException.class,
            (h, e) -> h.nil()));
    repeat(() -> risky.call(1L));
    assertThat(risky.call(guest.root)).isNull();
    assertThat(guest.report("f").exits()).isNotEmpty();
    return new WeakReference<>(guest.runtime);
  }

  @Test
  void aGlobalIsCollectedOnlyWhileItIsUndefinedAndUnwatched() {
    compiler.script(b -> b.answer(b.global("read"))).call();
    runtime.global("removed").set(1L);
    runtime.global("removed").set(DynRuntime.ABSENT);
    runtime.global("defined").set(2L);
    runtime.global("nil").set(null);
    AtomicInteger heard = new AtomicInteger();
    runtime.global("watched").whileUnchanged().onInvalidation(heard::incrementAndGet);

    assertCollected(
        new WeakReference<>(runtime.global("read")),
        new WeakReference<>(runtime.global("removed")));

    assertThat(runtime.global("defined").get()).isEqualTo(2L);
    assertThat(runtime.global("nil").get()).isNull();
    runtime.global("watched").set(3L);
    assertThat(heard).hasValue(1);
  }

  @Test
  void hotCodeSeesTheDefinitionOfAGlobalThatOnlyItRefersTo() {
    Closure read = function(Signature.objects(0), b -> b.global("late"));
    repeat(read::call);
    System.gc();

    runtime.global("late").set("here");

    assertThat(read.call()).isEqualTo("here");
  }
}
