package dev.msgsend.script;

import static dev.msgsend.DynRuntime.ABSENT;
import static dev.msgsend.spi.Internals.MODEL;
import static javax.script.ScriptContext.ENGINE_SCOPE;

import dev.msgsend.Global;
import dev.msgsend.internal.WeakInterner;
import dev.msgsend.spi.GlobalSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.script.Bindings;
import javax.script.ScriptContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes a runtime's globals a cache of a context's bindings, at a cost that follows the names that
 * scripts use and not those that exist. A global is in one of four states.
 *
 * <ul>
 *   <li>Unloaded: its next read asks the context. Only code that names it keeps it alive.
 *   <li>Watched: it agrees with {@link WatchedBindings}, which unload it when they change.
 *   <li>Polled: it came from elsewhere, so each entry into guest code checks it. Only the latest
 *       few stay loaded.
 *   <li>Written: its value is stored in the engine scope when guest code is left.
 * </ul>
 *
 * A global that stays loaded stays a constant to compiled code, from one eval to the next.
 */
final class BoundGlobals implements GlobalSource {
  private static final int MAX_POLLED = 32;

  private final ScriptLanguage language;
  private final WeakInterner<String, Global> globals = new WeakInterner<>();
  private final Map<String, @Nullable Object> builtIn = new HashMap<>();

  // A set is replaced when it is emptied, since clearing one costs as much as it once held.
  private Set<Global> watched = new LinkedHashSet<>();
  private Set<Global> written = new LinkedHashSet<>();

  /** Each with the binding that it was made from, or {@code ABSENT} if it is built in. */
  private final Map<Global, @Nullable Object> polled = new LinkedHashMap<>();

  private ScriptContext context;
  private @Nullable WatchedBindings scope;

  /** Whether this is itself using the bindings, so that their calls back mean nothing. */
  private boolean busy;

  private BoundGlobals(ScriptLanguage language, ScriptContext context) {
    this.language = language;
    this.context = context;
  }

  static BoundGlobals of(ScriptLanguage language, ScriptContext context) {
    BoundGlobals made = new BoundGlobals(language, context);
    for (Global global : MODEL.setGlobalSource(language.runtime(), made)) {
      made.builtIn.put(global.name(), global.get());
      var unused = made.globals.add(global.name(), global);
      MODEL.unload(global);
    }
    return made;
  }

  @Override
  public Global global(String name) {
    return globals.intern(name, key -> MODEL.newGlobal(language.runtime(), key));
  }

  @Override
  public @Nullable Object load(Global global) {
    Object bound = bound(global.name());
    Object value =
        bound == ABSENT ? builtIn.getOrDefault(global.name(), ABSENT) : language.fromJava(bound);
    loaded(global, bound);
    return value;
  }

  @Override
  public void willWrite(Global global) {
    if (written.add(global)) {
      watched.remove(global);
      polled.remove(global);
    }
  }

  /** Makes the globals those of the context, as its bindings are now. */
  void enter(ScriptContext next) {
    store();
    context = next;
    Bindings bindings = next.getBindings(ENGINE_SCOPE);
    if (bindings != scope) {
      watch(bindings instanceof WatchedBindings own && own.watcher == null ? own : null);
    }
    int spare = polled.size() - MAX_POLLED;
    for (Iterator<Map.Entry<Global, @Nullable Object>> all = polled.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<Global, @Nullable Object> each = all.next();
      Global global = each.getKey();
      if (spare-- > 0 || bound(global.name()) != each.getValue() || global.get() == ABSENT) {
        all.remove();
        MODEL.unload(global);
      }
    }
  }

  private void watch(@Nullable WatchedBindings next) {
    if (scope != null) {
      scope.watcher = null;
      watched.forEach(MODEL::unload);
      watched = new LinkedHashSet<>();
    }
    scope = next;
    if (next != null) {
      next.watcher = this;
    }
  }

  /** Puts what scripts have assigned into the engine scope. */
  void store() {
    if (busy || written.isEmpty()) {
      return;
    }
    List<Global> all = new ArrayList<>(written);
    written = new LinkedHashSet<>();
    int stored = 0;
    busy = true;
    try {
      for (; stored < all.size(); stored++) {
        store(all.get(stored));
      }
    } finally {
      busy = false;
      // If the bindings have refused a value, they still have the last word.
      all.subList(stored, all.size()).forEach(MODEL::unload);
    }
  }

  private void store(Global global) {
    var unused = global.whileUnchanged(); // So that its next write is heard.
    Object value = global.get();
    Bindings bindings = scope != null ? scope : context.getBindings(ENGINE_SCOPE);
    if (value == ABSENT) {
      bindings.remove(global.name());
      MODEL.unload(global);
    } else {
      Object bound = language.toJava(value);
      bindings.put(global.name(), bound);
      loaded(global, bound);
    }
  }

  /** Hears that Java has changed a binding of the engine scope. */
  void changed(String name) {
    Global global = busy ? null : globals.get(name);
    if (global != null) {
      watched.remove(global);
      polled.remove(global);
      MODEL.unload(global);
    }
  }

  private void loaded(Global global, @Nullable Object bound) {
    if (scope != null && scope.holds(global.name())) {
      watched.add(global);
    } else {
      polled.put(global, bound);
    }
  }

  private @Nullable Object bound(String name) {
    boolean wasBusy = busy;
    busy = true;
    try {
      Object value = context.getAttribute(name);
      return value != null || context.getAttributesScope(name) >= 0 ? value : ABSENT;
    } finally {
      busy = wasBusy;
    }
  }
}
