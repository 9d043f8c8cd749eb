package dev.msgsend.script;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import javax.script.Bindings;
import org.jspecify.annotations.Nullable;

/**
 * Bindings that tell an engine of each change, so that it never has to look for one. While its
 * scripts run in them, they also show what those have assigned so far.
 */
final class WatchedBindings extends AbstractMap<String, @Nullable Object> implements Bindings {
  private final Map<String, @Nullable Object> values = new HashMap<>();

  /** The globals that these are the engine scope of, if any. */
  @Nullable
  BoundGlobals watcher;

  private Map<String, @Nullable Object> current() {
    if (watcher != null) {
      watcher.store();
    }
    return values;
  }

  /** As {@link #containsKey}, for the watcher. */
  boolean holds(String name) {
    return values.containsKey(name);
  }

  private void changed(String name) {
    if (watcher != null) {
      watcher.changed(name);
    }
  }

  /** Refuses what the contract of {@link Bindings} does. */
  private static String name(Object key) {
    String name = (String) key;
    if (name.isEmpty()) {
      throw new IllegalArgumentException("the name of a binding cannot be empty");
    }
    return name;
  }

  @Override
  public boolean containsKey(Object key) {
    return current().containsKey(name(key));
  }

  @Override
  public @Nullable Object get(Object key) {
    return current().get(name(key));
  }

  @Override
  public @Nullable Object put(String key, @Nullable Object value) {
    Object old = current().put(name(key), value);
    if (old != value || value == null) {
      changed(key);
    }
    return old;
  }

  @Override
  public @Nullable Object remove(Object key) {
    Object old = current().remove(name(key));
    changed(name(key));
    return old;
  }

  @Override
  public Set<Entry<String, @Nullable Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return current().size();
      }

      @Override
      public Iterator<Entry<String, @Nullable Object>> iterator() {
        return new Entries();
      }
    };
  }

  private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
    private final Iterator<Entry<String, @Nullable Object>> all =
        current().entrySet().iterator();
    private String last = "";

    @Override
    public boolean hasNext() {
      return all.hasNext();
    }

    @Override
    public Entry<String, @Nullable Object> next() {
      Entry<String, @Nullable Object> next = all.next();
      last = next.getKey();
      return new SimpleEntry<>(next) {
        @Override
        public @Nullable Object setValue(@Nullable Object value) {
          super.setValue(value);
          return put(getKey(), value);
        }
      };
    }

    @Override
    public void remove() {
      all.remove();
      changed(last);
    }
  }
}
