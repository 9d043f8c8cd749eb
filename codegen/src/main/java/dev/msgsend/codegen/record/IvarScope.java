package dev.msgsend.codegen.record;

import dev.msgsend.DynClass;
import dev.msgsend.Ivar;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.SelfType;
import dev.msgsend.codegen.ir.StorageClass;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ivars that a method is compiled against: those of a live class, and those being declared. */
public final class IvarScope {
  /** The ivars being declared, by name. */
  public final Map<String, IvarField> declared = new LinkedHashMap<>();

  /** For a class that is being reloaded, they are these instead. */
  public final Map<String, Ivar> reloaded = new LinkedHashMap<>();

  /** The JVM class that holds the declared ones. */
  public final StorageClass storage = new StorageClass();

  /** False if the method may run in any class, and so must find its ivars at run time. */
  final boolean known;

  private final @Nullable DynClass inherited;

  private IvarScope(boolean known, @Nullable DynClass inherited) {
    this.known = known;
    this.inherited = inherited;
  }

  /** An ivar that is reached as those of a live class are. */
  @Nullable
  Ivar findLive(String name) {
    Ivar ivar = reloaded.get(name);
    return ivar != null || inherited == null ? ivar : inherited.findIvar(name).orElse(null);
  }

  /** The storage that a method would need if it used every ivar. */
  public SelfType widest() {
    Class<?> deepest = Object.class;
    for (Ivar ivar : inherited == null ? List.<Ivar>of() : inherited.ivars()) {
      deepest = deeper(deepest, ivar);
    }
    for (Ivar ivar : reloaded.values()) {
      deepest = deeper(deepest, ivar);
    }
    return new SelfType(deepest, declared.isEmpty() ? null : storage, List.of());
  }

  static Class<?> deeper(Class<?> deepest, Ivar ivar) {
    Field field = ivar.jvmField().orElse(null);
    return field != null && deepest.isAssignableFrom(field.getDeclaringClass())
        ? field.getDeclaringClass()
        : deepest;
  }

  /** The ivars of a class, or none. */
  public static IvarScope of(@Nullable DynClass inherited) {
    return new IvarScope(true, inherited);
  }

  /** For a method that finds its ivars by name as it runs. */
  public static IvarScope unknown() {
    return new IvarScope(false, null);
  }
}
