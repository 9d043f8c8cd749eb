package dev.msgsend.objc;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.MethodTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What Objective-C knows about one class or metaclass beyond the model. It is associated with the
 * class object.
 */
final class ClassInfo {
  final Initialization initialization = new Initialization();
  final Resolution resolution = new Resolution();
  volatile int version;
  volatile boolean disposed;

  /** See {@link Subscriptions}, whose lock guards it. */
  @Nullable
  MethodTable observedMark;

  // Null until needed, as most classes have neither.
  private @Nullable Adopted adopted;
  private @Nullable Map<String, Declared> properties;
  private @Nullable Assumption sameProtocols;

  /** A property, and how often its class had been reloaded when it was added. */
  private record Declared(Property property, int reloads) {}

  /** The protocols that a class has adopted, and those together with all that they inherit. */
  private record Adopted(List<Protocol> direct, Set<Protocol> all) {}

  static void attach(DynClass dynClass) {
    dynClass.setAssociated(ClassInfo.class, new ClassInfo());
  }

  /** Null for a hidden class. */
  static @Nullable ClassInfo of(DynClass dynClass) {
    return (ClassInfo) dynClass.getAssociated(ClassInfo.class);
  }

  static List<ClassInfo> upward(DynClass dynClass) {
    List<ClassInfo> all = new ArrayList<>();
    for (DynClass each = dynClass; each != null; each = each.superclass()) {
      ClassInfo info = of(each);
      if (info != null) {
        all.add(info);
      }
    }
    return all;
  }

  synchronized List<Protocol> protocols() {
    return adopted == null ? List.of() : List.copyOf(adopted.direct);
  }

  synchronized boolean adopts(Protocol protocol) {
    return adopted != null && adopted.all.contains(protocol);
  }

  /** Adds each protocol that the class adopts, and tells for how long those are all. */
  synchronized Assumption collectProtocols(DynRuntime runtime, Set<Object> into) {
    if (sameProtocols == null || !sameProtocols.isValid()) {
      sameProtocols = runtime.newAssumption();
    }
    if (adopted != null) {
      into.addAll(adopted.all);
    }
    return sameProtocols;
  }

  synchronized boolean adopt(Protocol protocol) {
    if (adopts(protocol)) {
      return false;
    }
    if (sameProtocols != null) {
      sameProtocols.invalidate();
      sameProtocols = null;
    }
    if (adopted == null) {
      adopted = new Adopted(new ArrayList<>(), new HashSet<>());
    }
    protocol.addWithAncestors(adopted.all);
    return adopted.direct.add(protocol);
  }

  synchronized List<Property> properties() {
    return properties == null
        ? List.of()
        : properties.values().stream().map(Declared::property).toList();
  }

  synchronized @Nullable Property property(String name) {
    Declared declared = properties == null ? null : properties.get(name);
    return declared == null ? null : declared.property;
  }

  /** Whether this is a stored property from before the last of so many reloads. */
  synchronized boolean isLost(String name, int reloads) {
    Declared declared = properties == null ? null : properties.get(name);
    return declared != null && declared.property.isStored() && declared.reloads != reloads;
  }

  /** Adds a property, in place of any that this class itself has under its name. */
  synchronized void put(Property property, int reloads) {
    if (properties == null) {
      properties = new LinkedHashMap<>();
    }
    properties.put(property.name(), new Declared(property, reloads));
  }
}
