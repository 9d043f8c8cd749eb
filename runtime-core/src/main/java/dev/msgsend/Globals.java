package dev.msgsend;

import dev.msgsend.internal.WeakInterner;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The globals of a runtime, by name. One that is undefined lives only while something refers to it,
 * so a guest that asks for ever new names leaves nothing behind.
 */
final class Globals {
  private final DynRuntime runtime;
  private final WeakInterner<String, Global> all = new WeakInterner<>();

  /** Those that must not be lost. Guarded by the runtime's lock. */
  final Set<Global> kept = new HashSet<>();

  Globals(DynRuntime runtime) {
    this.runtime = runtime;
  }

  Global named(String name) {
    Global known = all.get(name);
    return known != null ? known : all.add(name, new Global(runtime, name, this));
  }

  List<Global> living() {
    return all.living();
  }
}
