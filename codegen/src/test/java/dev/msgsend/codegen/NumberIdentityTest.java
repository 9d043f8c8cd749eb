package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every tier gives one answer to whether two numbers are the same object. */
@InEveryTier
class NumberIdentityTest extends Fixture {
  NumberIdentityTest(Tier tier) {
    super(tier, tier.options.withNumberIdentity(true));
  }

  @Test
  void aBodyFindsEqualLongsAndEqualDoublesIdentical() {
    Closure same = function(Signature.objects(2), b -> b.argument(0).identicalTo(b.argument(1)));
    Closure twice = function(
        Signature.of(Object.class, long.class),
        b -> b.callClosure(b.constant(same), b.argument(0), b.argument(0)));

    repeat(() -> {
      assertThat(twice.call(5000L)).isEqualTo(true);
      assertThat(same.call(0.5, 0.5)).isEqualTo(true);
      assertThat(same.call(5000L, 5000.0)).isEqualTo(false);
    });
  }

  @Test
  void javaFindsANewBoxEachTimeThatAPrimitiveBecomesAnObject() {
    Closure keep = function(Signature.objects(1), b -> note(b, b.argument(0)));
    Closure typed = function(Signature.of(long.class, long.class), b -> b.argument(0));
    Closure f = function(Signature.of(Object.class, long.class, int.class), b -> {
      for (int i = 0; i < 2; i++) {
        note(b, b.argument(0));
        note(b, b.argument(1));
        note(b, b.callClosure(b.constant(typed), b.argument(0)));
        b.callClosure(b.constant(keep), b.argument(0));
        b.callClosure(b.constant(keep), b.constant(5000L));
      }
      return b.nil();
    });

    repeat(() -> f.call(5000L, 5000));

    Set<Object> boxes = Collections.newSetFromMap(new IdentityHashMap<>());
    boxes.addAll(log);
    assertThat(boxes.size()).isEqualTo(log.size());
  }

  @Test
  void javaGetsBackTheBoxThatItGaveThoughAnEqualOneWasCompared() {
    Long box = 5000L;
    Closure f = function(
        Signature.objects(1),
        b -> b.choose(
            b.argument(0).identicalTo(b.constant(5000L)),
            then -> b.argument(0),
            otherwise -> b.nil()));

    repeat(() -> assertThat(f.call(box)).isSameAs(box));
  }
}
