package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each program makes 400 definitions with a 1 MB literal, per mode, in a heap of 128 MB. */
class DisposableTest {
  private static final int ROUNDS = 400;
  private static final int MEGABYTE = 1 << 20;

  /** Makes every definition hot at one site that outlives them all. */
  private static void defineOften(Function<Fixture, Consumer<Consumer<Object>>> definer) {
    for (Tier tier : List.of(Tier.EAGER, Tier.SPECIALIZED)) {
      Fixture f = new Fixture(tier);
      Closure site = f.function(Signature.objects(1), b -> b.send(b.argument(0), "literal"));
      Consumer<Consumer<Object>> define = definer.apply(f);
      for (int i = 0; i < ROUNDS; i++) {
        define.accept(
            object -> Fixture.repeat(() -> f.log.add(((byte[]) site.call(object)).length)));
      }
      System.out.println(Collections.frequency(f.log, MEGABYTE));
    }
  }

  private static DynClass withLiteral(ClassBuilder builder) {
    return builder
        .ivar("cache", Object.class)
        .method("literal", b -> b.answer(b.constant(new byte[MEGABYTE])))
        .register();
  }

  static final class Disposals {
    private Disposals() {}

    public static void main(String[] arguments) {
      defineOften(f -> use -> {
        DynClass parent = withLiteral(f.declare("Parent"));
        DynClass child = withLiteral(ClassBuilder.subclass(parent, "Child"));
        use.accept(child.newInstance());
        child.dispose();
        parent.dispose();
      });
    }
  }

  static final class Reloads {
    private Reloads() {}

    public static void main(String[] arguments) {
      defineOften(f -> {
        DynObject survivor = f.declare("Live").register().newInstance();
        return use -> {
          withLiteral(ClassBuilder.reload(survivor.dynClass()));
          use.accept(survivor);
        };
      });
    }
  }

  @Test
  void disposingOfAClassFreesItsCodeAndThatOfItsSubclass(@TempDir Path folder) throws Exception {
    assertThat(SmallJvm.run(Disposals.class, folder).lines()).containsExactly("8000", "8000");
  }

  @Test
  void aReloadFreesTheCodeOfTheOneBefore(@TempDir Path folder) throws Exception {
    assertThat(SmallJvm.run(Reloads.class, folder).lines()).containsExactly("8000", "8000");
  }
}
