package dev.msgsend.bridge;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.LookupLoader;
import dev.msgsend.link.Bootstraps;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Type;

/**
 * The loader of one view or peer class. It sees what the Java type sees and what the generated code
 * names, so the type's own loader and module need know nothing of this library.
 */
final class StandInLoader extends LookupLoader {
  private final Map<String, Class<?>> named = new ConcurrentHashMap<>();

  StandInLoader(Class<?> type) {
    super(type.getClassLoader());
    List.of(Bootstraps.class, DynObject.class, StandIn.class).forEach(this::name);
  }

  /** The name for a type in an instruction, which from now on means that very type here. */
  String name(Class<?> type) {
    Class<?> element = Doors.elementOf(type);
    if (!element.isPrimitive()) {
      named.putIfAbsent(element.getName(), element);
    }
    return Type.getInternalName(type);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> known = named.get(name);
    return known != null ? known : super.loadClass(name, resolve);
  }
}
