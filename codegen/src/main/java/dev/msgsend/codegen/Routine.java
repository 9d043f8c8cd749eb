package dev.msgsend.codegen;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Node.Given;
import dev.msgsend.codegen.Node.Labelled;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A method or a closure: what becomes one JVM method. */
final class Routine {
  final Origin origin;
  final String name;
  final Signature signature;
  final Labelled label;
  final List<Given> arguments = new ArrayList<>();
  final Given thisClosure;

  /** The routine that a non-local return leaves. */
  final Routine home;

  /** The self in scope: this routine's, an enclosing method's, or none. */
  final @Nullable Receiver receiver;

  /** The values and variables of enclosing routines that it uses; filled by {@link Liveness}. */
  final Set<Node> captures = new LinkedHashSet<>();

  int line;

  private Routine(
      Origin origin,
      String name,
      Signature signature,
      @Nullable Routine home,
      @Nullable Receiver enclosing,
      @Nullable Layout layout) {
    this.origin = origin;
    this.name = name;
    this.signature = signature;
    this.home = home == null ? this : home;
    Block body = new Block(this);
    label = new Labelled(body);
    label.type = signature.resultType();
    thisClosure = new Given(Closure.class, body);
    for (Class<?> type : signature.parameterTypes()) {
      arguments.add(new Given(type, body));
    }
    receiver = layout == null ? enclosing : new Receiver(body, layout);
  }

  static Routine method(Origin origin, String selector, Signature signature, Layout layout) {
    return new Routine(origin, selector, signature, null, null, layout);
  }

  static Routine function(
      Origin origin, String name, Signature signature, @Nullable Receiver enclosing) {
    return new Routine(origin, name, signature, null, enclosing, null);
  }

  /** A closure that shares this routine's self and home. */
  Routine nestedClosure(Signature signature) {
    return new Routine(origin, "closure", signature, home, receiver, null);
  }

  /** What the caller passes, in order. The context is there only if the body needs it. */
  List<Given> parameters() {
    List<Given> parameters = new ArrayList<>();
    if (receiver != null && receiver.self.belongsTo(this)) {
      parameters.add(receiver.self);
      if (receiver.context.uses > 0) {
        parameters.add(receiver.context);
      }
    }
    parameters.addAll(arguments);
    return parameters;
  }

  /** The signature of the routine as a closure, whose callers also pass self and the context. */
  Signature closureSignature() {
    int extra = signature.optionalCount() + (signature.hasRest() ? 1 : 0);
    List<Given> all = parameters();
    Class<?>[] required =
        all.subList(0, all.size() - extra).stream().map(p -> p.type).toArray(Class<?>[]::new);
    Signature full = Signature.of(signature.resultType(), required);
    if (signature.optionalCount() > 0) {
      full = full.withOptional(signature.optionalCount());
    }
    return signature.hasRest() ? full.withRest() : full;
  }

  BuildException error(int line, String problem) {
    return origin.error(line, problem);
  }
}
