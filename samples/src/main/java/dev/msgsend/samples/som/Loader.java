package dev.msgsend.samples.som;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.samples.som.Ast.ClassDef;
import dev.msgsend.samples.som.Ast.Method;
import dev.msgsend.samples.som.Ast.Name;
import dev.msgsend.samples.som.Ast.Side;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns source files into classes, each when it is first asked for. */
final class Loader {
  /** One side of a class builder. */
  private record Target(
      String name,
      @Nullable DynClass inherited,
      BiConsumer<String, Class<?>> ivar,
      BiConsumer<String, Implementation> primitive,
      BiConsumer<String, Consumer<Body>> method) {}

  private final Universe universe;
  private final ClassPath classPath;
  private final Primitives primitives;
  private final Map<String, DynClass> loaded = new HashMap<>();
  private final Set<String> loading = new HashSet<>();

  Loader(Universe universe, ClassPath classPath) {
    this.universe = universe;
    this.classPath = classPath;
    this.primitives = new Primitives(universe);
  }

  /** A class that the built-in kernel has, should the class path lack it. */
  DynClass require(String name) {
    return load(name).orElseThrow();
  }

  Optional<DynClass> load(String name) {
    DynClass known = loaded.get(name);
    return known != null
        ? Optional.of(known)
        : classPath.find(name).map(source -> define(name, source));
  }

  private DynClass define(String name, ClassPath.Source source) {
    ClassDef def = Parser.parse(source.file(), source.text());
    if (!def.name().text().equals(name)) {
      throw def.name()
          .at()
          .error("expected the class " + name + ", as the file is named, but found "
              + def.name().text());
    }
    loading.add(name);
    DynClass superclass = superclass(def.superclass());
    loading.remove(name);

    DynClass made;
    try {
      made = build(def, superclass, source.file());
    } catch (IllegalArgumentException pastALimit) {
      throw def.name().at().error("cannot compile " + name + ": " + pastALimit.getMessage());
    }
    loaded.put(name, made);
    if (superclass == null && loaded.containsKey("Metaclass")) {
      universe.wireMetaclass(made);
    }
    universe.reflection.add(made, def.instanceSide());
    universe.reflection.add(made.metaclass(), def.classSide());
    universe.runtime.global(name).set(made);
    return made;
  }

  private @Nullable DynClass superclass(Name name) {
    if (name.text().equals("nil")) {
      return null;
    } else if (loading.contains(name.text())) {
      throw name.at().error(name.text() + " inherits from itself");
    }
    return load(name.text())
        .orElseThrow(
            () -> name.at().error("the superclass " + name.text() + " is not on the class path"));
  }

  private DynClass build(ClassDef def, @Nullable DynClass superclass, String file) {
    String name = def.name().text();
    ClassBuilder builder = superclass == null
        ? ClassBuilder.root(universe.runtime, name)
        : ClassBuilder.subclass(superclass, name);
    builder.sourceFile(file).access(MethodHandles.lookup());
    DynClass meta = superclass == null ? null : superclass.metaclass();
    declare(
        def.instanceSide(),
        new Target(name, superclass, builder::ivar, builder::method, builder::method));
    declare(
        def.classSide(),
        new Target(
            name + " class", meta, builder::classIvar, builder::classMethod, builder::classMethod));
    return builder.register();
  }

  private void declare(Side side, Target target) {
    Set<String> fields = new HashSet<>();
    if (target.inherited != null) {
      target.inherited.ivars().forEach(ivar -> fields.add(ivar.name()));
    }
    for (Name field : side.fields()) {
      if (!fields.add(field.text())) {
        throw field.at().error("the field '" + field.text() + "' is already inherited");
      }
      target.ivar.accept(field.text(), Object.class);
    }
    for (Method method : side.methods()) {
      String selector = method.selector();
      if (!target.name.equals("Object") && !target.name.equals("Nil")) {
        Inliner.noteOverride(universe.runtime.selector(selector));
      }
      // A primitive also stands in for the few library methods that only combine other primitives.
      Optional<Implementation> primitive = primitives.find(target.name, selector);
      if (primitive.isPresent() || method.code() == null) {
        target.primitive.accept(selector, primitive.orElseGet(() -> missing(target.name, method)));
      } else {
        target.method.accept(
            selector, body -> MethodCompiler.compile(universe, target.name, fields, method, body));
      }
    }
  }

  private static Implementation missing(String holder, Method method) {
    return Implementation.of(call -> {
      throw method.at().error("there is no primitive " + holder + ">>" + method.selector());
    });
  }
}
