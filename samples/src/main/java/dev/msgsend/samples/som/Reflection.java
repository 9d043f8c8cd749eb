package dev.msgsend.samples.som;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.samples.som.Ast.Side;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that a class answers to {@code fields} and {@code methods}: the same ones each time.
 */
final class Reflection {
  private final Universe universe;
  private final Map<DynClass, DynArray> fields = new HashMap<>();
  private final Map<DynClass, Side> sources = new HashMap<>();
  private final Map<DynClass, Mirror[]> methods = new HashMap<>();
  private final IdentityHashMap<Object, DynClass> owners = new IdentityHashMap<>();

  Reflection(Universe universe) {
    this.universe = universe;
  }

  void add(DynClass owner, Side source) {
    sources.put(owner, source);
  }

  DynArray fields(DynClass owner) {
    return fields.computeIfAbsent(
        owner,
        key -> DynArray.of(
            key.ivars().stream().map(ivar -> universe.symbol(ivar.name())).toArray()));
  }

  Mirror[] methods(DynClass owner) {
    return methods.computeIfAbsent(owner, this::mirrors);
  }

  private Mirror[] mirrors(DynClass owner) {
    Side source = Objects.requireNonNull(sources.get(owner));
    List<DynMethod> table = owner.methods().list();
    Mirror[] mirrors = new Mirror[table.size()];
    for (int i = 0; i < mirrors.length; i++) {
      boolean primitive = source.methods().get(i).code() == null;
      mirrors[i] = primitive ? new Mirror.OfPrimitive(table.get(i)) : new Mirror(table.get(i));
    }
    owners.put(mirrors, owner);
    return mirrors;
  }

  /** A store into a class's {@code methods}: the selector of that slot runs the new code. */
  void swizzle(@Nullable Object[] mirrors, @Nullable Object index, @Nullable Object value) {
    int slot = Values.slot(index, mirrors.length);
    if (!(value instanceof Mirror mirror)) {
      throw SomError.expected("a Method or a Primitive", value);
    }
    DynMethod method =
        Objects.requireNonNull(owners.get(mirrors)).methods().list().get(slot);
    method.setImplementation(mirror.code);
    mirrors[slot] = mirror;
    Inliner.noteOverride(universe.runtime, method.selector().name());
  }
}
