package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.codegen.support.Resumption;
import java.util.List;

/**
 * The classes with a static initializer that a running body may be the first to need, perhaps in a
 * handler at the end of the stack. One whose initializer overflows is lost for good, so these are
 * initialized with the first adaptive body. A test holds the list to the class files.
 */
final class EarlyClasses {
  private EarlyClasses() {}

  static List<Class<?>> all() {
    return List.of(
        GuestThread.class, LineTable.class, Resumption.Step.class, TraceTranslation.class);
  }

  static void initialize() {
    initialize(all());
  }

  static void initialize(List<Class<?>> classes) {
    try {
      for (Class<?> each : classes) {
        Class.forName(each.getName());
      }
    } catch (ClassNotFoundException e) {
      throw new LinkageError("cannot initialize the interpreter", e);
    }
  }
}
