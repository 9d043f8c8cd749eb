package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an object holds beyond its JVM fields: late fields and associations. It hangs on the object,
 * so a value that refers back to its owner leaks nothing.
 *
 * <p>Values sit in small arrays that are never copied: growing adds an array, so a write cannot
 * land in a stale one. An empty slot means absent, and {@code NIL} stands for nil.
 */
final class ObjectState {
  private static final VarHandle LAYOUT =
      Handles.field(MethodHandles.lookup(), ObjectState.class, "layout");
  private static final Object NIL = new Object();
  private static final int CHUNK = 4;

  volatile FieldLayout layout;

  private final @Nullable Object[] first = new Object[CHUNK];
  private volatile @Nullable Object @Nullable [][] more;
  private @Nullable Map<Object, @Nullable Object> overflow;
  /** Keys and values in turn; copied on write, so that reading takes no lock. */
  private volatile Object @Nullable [] associations;

  ObjectState(FieldLayout empty) {
    layout = empty;
  }

  @Nullable
  Object get(int index) {
    Object value = chunk(index)[index % CHUNK];
    return value == NIL ? null : value == null ? DynRuntime.ABSENT : value;
  }

  void set(int index, @Nullable Object value) {
    chunk(index)[index % CHUNK] = value == null ? NIL : value == DynRuntime.ABSENT ? null : value;
  }

  private @Nullable Object[] chunk(int index) {
    return index < CHUNK ? first : requireNonNull(more)[index / CHUNK - 1];
  }

  void add(Object key, @Nullable Object value) {
    while (true) {
      FieldLayout current = layout;
      int index = current.indexOf(key);
      if (index >= 0) {
        set(index, value);
        return;
      } else if (current.isFull()) {
        setOverflow(key, value);
        return;
      } else if (value == DynRuntime.ABSENT) {
        return;
      } else if (current.size() >= CHUNK && current.size() % CHUNK == 0) {
        ensureChunks(current.size() / CHUNK);
      }
      LAYOUT.compareAndSet(this, current, current.with(key));
    }
  }

  private synchronized void ensureChunks(int count) {
    @Nullable Object[][] known = more;
    if (known == null || known.length < count) {
      @Nullable
      Object[][] grown = known == null ? new Object[count][] : Arrays.copyOf(known, count);
      grown[count - 1] = new Object[CHUNK];
      more = grown;
    }
  }

  synchronized @Nullable Object getOverflow(Object key) {
    return overflow == null ? DynRuntime.ABSENT : overflow.getOrDefault(key, DynRuntime.ABSENT);
  }

  private synchronized void setOverflow(Object key, @Nullable Object value) {
    if (overflow == null) {
      overflow = new LinkedHashMap<>();
    }
    if (value == DynRuntime.ABSENT) {
      overflow.remove(key);
    } else {
      overflow.put(key, value);
    }
  }

  /** Late ivars have keys that are not strings, and are left out. */
  synchronized List<String> fieldNames() {
    FieldLayout current = layout;
    Stream<Object> slotted =
        current.keys().stream().filter(key -> get(current.indexOf(key)) != DynRuntime.ABSENT);
    return Stream.concat(slotted, overflow == null ? Stream.empty() : overflow.keySet().stream())
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .toList();
  }

  @Nullable
  Object getAssociated(Object key) {
    Object[] pairs = associations;
    for (int i = 0; pairs != null && i < pairs.length; i += 2) {
      if (pairs[i] == key) {
        return pairs[i + 1];
      }
    }
    return null;
  }

  synchronized void setAssociated(Object key, @Nullable Object value) {
    Object[] pairs = associations;
    List<Object> changed = new ArrayList<>();
    for (int i = 0; pairs != null && i < pairs.length; i += 2) {
      if (pairs[i] != key) {
        Collections.addAll(changed, pairs[i], pairs[i + 1]);
      }
    }
    if (value != null) {
      Collections.addAll(changed, key, value);
    }
    associations = changed.isEmpty() ? null : changed.toArray();
  }
}
