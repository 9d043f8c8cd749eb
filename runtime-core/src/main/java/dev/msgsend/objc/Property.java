package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.Ivar;
import dev.msgsend.internal.Accessors;
import java.util.LinkedHashMap;
import java.util.Map;

/** A named, typed attribute of a class. Immutable. Add it with {@link ObjcRuntime#addProperty}. */
public final class Property {
  private final String name;
  private final Class<?> type;
  private final boolean stored;
  private final boolean readOnly;

  private Property(String name, Class<?> type, boolean stored, boolean readOnly) {
    if (name.isEmpty() || name.contains(":")) {
      throw new IllegalArgumentException(
          "a property needs a name without colons, not '" + name + "'");
    }
    if (requireNonNull(type, "type") == void.class) {
      throw new IllegalArgumentException("the property " + name + " cannot have the type void");
    }
    this.name = name;
    this.type = type;
    this.stored = stored;
    this.readOnly = readOnly;
  }

  /**
   * Objective-C's {@code @dynamic}: only a declaration. Methods, a resolver or forwarding must
   * serve its accessors.
   */
  public static Property dynamic(String name, Class<?> type) {
    return new Property(name, type, false, false);
  }

  /**
   * Objective-C's {@code @synthesize}: the methods {@code name} and {@code setName:}, unless the
   * class has them, over the class's ivar {@code _name}. If there is no such ivar one is added,
   * which reads nil or zero in existing objects. A reload of the class keeps all three.
   */
  public static Property stored(String name, Class<?> type) {
    return new Property(name, type, true, false);
  }

  /** The same property without a setter. */
  public Property readOnly() {
    return new Property(name, type, stored, true);
  }

  /** The name, which is also the getter's selector. */
  public String name() {
    return name;
  }

  /** The type of the value. */
  public Class<?> type() {
    return type;
  }

  /** Whether it brings an ivar and accessors. */
  public boolean isStored() {
    return stored;
  }

  /** Whether it has no setter. */
  public boolean isReadOnly() {
    return readOnly;
  }

  void synthesizeIn(DynClass dynClass) {
    if (!stored) {
      return;
    }
    // The longest name first, so that a refusal comes before any change.
    String setter =
        dynClass.runtime().selector("set" + Accessors.capitalize(name) + ":").name();
    Ivar ivar = dynClass
        .findIvar("_" + name)
        .filter(found -> found.owner() == dynClass)
        .orElseGet(() -> dynClass.addLateIvar("_" + name, type));
    if (ivar.type() != type && replacesProperty(dynClass)) {
      Map<String, Class<?>> own = new LinkedHashMap<>();
      for (Ivar each : dynClass.ivars()) {
        if (each.owner() == dynClass) {
          own.put(each.name(), each == ivar ? type : each.type());
        }
      }
      Ivar.redeclare(dynClass, own);
      ivar = dynClass.findIvar(ivar.name()).orElseThrow();
    } else if (ivar.type() != type) {
      throw new IllegalArgumentException(
          "cannot add the property " + name + " of type " + type.getSimpleName() + ": the ivar "
              + ivar + " has the type " + ivar.type().getSimpleName());
    }
    ivar.addAccessors(name, readOnly ? null : setter);
  }

  /** Whether the definition that a reload ran is adding the property again. */
  private boolean replacesProperty(DynClass dynClass) {
    return requireNonNull(ClassInfo.of(dynClass)).property(name) != null;
  }

  /** The name. */
  @Override
  public String toString() {
    return name;
  }
}
