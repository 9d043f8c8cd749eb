package dev.msgsend.samples.som;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One SOM world. Its values are plain Java objects with no wrappers: nil is {@code null}, an
 * integer is a {@code Long} or a {@code BigInteger}, an array is a {@link DynArray}.
 */
final class Universe {
  final DynRuntime runtime;
  final Loader loader;
  final Reflection reflection = new Reflection(this);
  final PrintWriter out;
  final PrintWriter err;
  final long startNanos = System.nanoTime();

  private final Map<String, Symbol> symbols = new HashMap<>();

  Universe(ClassPath classPath, RuntimeOptions options, PrintWriter out, PrintWriter err) {
    this.runtime = new DynRuntime(new SomPolicy(this), options.withNumberIdentity(false));
    this.loader = new Loader(this, classPath);
    this.out = out;
    this.err = err;
  }

  /** Loads the system classes, then starts the class that the first argument names. */
  void run(List<String> arguments) {
    // These three need each other, so they are wired once all exist. Later classes follow them.
    for (DynClass each :
        List.of(loader.require("Object"), loader.require("Class"), loader.require("Metaclass"))) {
      wireMetaclass(each);
    }

    runtime.bindValue(null, loader.require("Nil"));
    runtime.bindValue(true, loader.require("True"));
    runtime.bindValue(false, loader.require("False"));
    runtime.bindType(Long.class, loader.require("Integer"));
    runtime.bindType(BigInteger.class, loader.require("Integer"));
    runtime.bindType(Double.class, loader.require("Double"));
    runtime.bindType(String.class, loader.require("String"));
    runtime.bindType(Symbol.class, loader.require("Symbol"));
    runtime.bindType(DynArray.class, loader.require("Array"));
    runtime.bindType(Mirror[].class, loader.require("Array"));
    runtime.bindType(Mirror.class, loader.require("Method"));
    runtime.bindType(Mirror.OfPrimitive.class, loader.require("Primitive"));
    for (String block : List.of("Block1", "Block2", "Block3")) {
      loader.require(block);
    }

    Object system = loader.require("System").newInstance();
    runtime.global("system").set(system);
    runtime.global("nil").set(null);
    runtime.global("true").set(true);
    runtime.global("false").set(false);
    runtime.send(system, "initialize:", DynArray.of(arguments.toArray()));
  }

  /**
   * Every metaclass is an instance of {@code Metaclass}, and a root's inherits from {@code Class}.
   */
  void wireMetaclass(DynClass made) {
    made.metaclass().setClass(loader.require("Metaclass"));
    if (made.superclass() == null) {
      made.metaclass().setSuperclass(loader.require("Class"));
    }
  }

  Symbol symbol(String text) {
    return symbols.computeIfAbsent(text, Symbol::new);
  }
}
