package dev.msgsend.internal;

import static dev.msgsend.internal.BoundedCache.CAPACITY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoundedCacheTest {
  private final BoundedCache<String, Integer> cache = new BoundedCache<>();

  @Test
  void theFirstValueOfAKeyStays() {
    assertThat(cache.get("a")).isNull();
    assertThat(cache.keep("a", 1)).isEqualTo(1);
    assertThat(cache.keep("a", 2)).isEqualTo(1);
    assertThat(cache.get("a")).isEqualTo(1);
  }

  @Test
  void aFullCacheTakesNewEntriesAndDoesNotGrow() {
    int count = 3 * CAPACITY;
    for (int i = 0; i < count; i++) {
      cache.keep("key" + i, i);
      assertThat(cache.get("key" + i)).isEqualTo(i);
    }
    assertThat(IntStream.range(0, count).filter(i -> cache.get("key" + i) != null))
        .hasSize(CAPACITY);
  }

  @Test
  void aCycleThroughSlightlyTooManyKeysMostlyHits() {
    int count = CAPACITY + CAPACITY / 16;
    int misses = 0;
    for (int i = 0; i < 10 * count; i++) {
      String key = "key" + i % count;
      if (cache.get(key) == null) {
        cache.keep(key, i);
        misses++;
      }
    }
    assertThat(misses).isLessThan(5 * count);
  }
}
