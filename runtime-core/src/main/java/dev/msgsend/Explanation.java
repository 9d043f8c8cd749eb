package dev.msgsend;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a send past the caches, and puts its steps into words. */
final class Explanation {
  private Explanation() {}

  /** The steps of a whole send, of which the last may be an exception. */
  static List<String> of(Message message, @Nullable Object receiver, @Nullable Object[] arguments) {
    List<String> steps = new ArrayList<>();
    try {
      message.explain(steps::add, receiver, arguments);
    } catch (Exception e) {
      steps.add("threw " + e);
    }
    return List.copyOf(steps);
  }

  static @Nullable Object send(
      Message message,
      Consumer<String> steps,
      @Nullable Object receiver,
      @Nullable Object[] arguments) {
    DynClass isa = message.isaOf(receiver);
    steps.accept("send " + isa.visible().describe(message.selector()));
    Consumer<String> indented = step -> steps.accept("  " + step);
    Object result = message.needsAnswer(receiver)
        ? Linker.link(message, isa, indented).target().invoke(receiver, arguments)
        : message.send(receiver, arguments);
    indented.accept(
        message.key.resultType() == void.class
            ? "returned"
            : "answered " + (result == null ? "nil" : result));
    return result;
  }

  /** Such as {@code searched Dog, Animal: found in Animal}. */
  static String ofSearch(Search search, List<String> passed) {
    String tables = passed.isEmpty() ? "nothing" : String.join(", ", passed);
    String outcome = search.hit != null
        ? "found in " + search.hit.holder().table
        : search.undefined ? "undefined" : "not found";
    return "searched " + tables + ": " + outcome;
  }
}
