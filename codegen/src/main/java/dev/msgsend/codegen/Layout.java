package dev.msgsend.codegen;

import dev.msgsend.DynClass;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ivars that a method is compiled against: those of a live class, and those being declared. */
final class Layout {
  record Field(String jvmName, Class<?> type) {}

  /** False if the method may run in any class, and so must find its ivars at run time. */
  final boolean known;

  final @Nullable DynClass inherited;
  final Map<String, Field> declared = new LinkedHashMap<>();

  /** The JVM class that holds the declared ivars; named when the class is registered. */
  String jvmName = "";

  private Layout(boolean known, @Nullable DynClass inherited) {
    this.known = known;
    this.inherited = inherited;
  }

  static Layout of(@Nullable DynClass inherited) {
    return new Layout(true, inherited);
  }

  static Layout unknown() {
    return new Layout(false, null);
  }
}
