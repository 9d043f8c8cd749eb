package dev.msgsend.objc;

import dev.msgsend.DynClass;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Objective-C knows about one class or metaclass beyond the model. It is associated with the
 * class object.
 */
final class ClassInfo {
  private static final Object KEY = new Object();

  final Initialization initialization = new Initialization();
  final Resolution resolution = new Resolution();
  volatile int version;
  volatile boolean disposed;

  private List<Protocol> protocols = List.of();
  private List<Property> properties = List.of();

  static void attach(DynClass dynClass) {
    dynClass.setAssociated(KEY, new ClassInfo());
  }

  /** Null for a hidden class. */
  static @Nullable ClassInfo of(DynClass dynClass) {
    return (ClassInfo) dynClass.getAssociated(KEY);
  }

  static Stream<ClassInfo> upward(DynClass dynClass) {
    return Stream.iterate(dynClass, Objects::nonNull, DynClass::superclass)
        .flatMap(each -> Stream.ofNullable(of(each)));
  }

  synchronized List<Protocol> protocols() {
    return protocols;
  }

  boolean adopts(Protocol protocol) {
    return protocols().stream().anyMatch(adopted -> adopted.conformsTo(protocol));
  }

  synchronized boolean adopt(Protocol protocol) {
    if (adopts(protocol)) {
      return false;
    }
    protocols = Stream.concat(protocols.stream(), Stream.of(protocol)).toList();
    return true;
  }

  synchronized List<Property> properties() {
    return properties;
  }

  synchronized void add(Property property) {
    properties = Stream.concat(properties.stream(), Stream.of(property)).toList();
  }
}
