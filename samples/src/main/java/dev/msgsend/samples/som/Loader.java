package dev.msgsend.samples.som;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.samples.som.Ast.ClassDef;
import dev.msgsend.samples.som.Ast.Method;
import dev.msgsend.samples.som.Ast.Name;
import dev.msgsend.samples.som.Ast.Side;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns source files into classes, each when it is first asked for. */
final class Loader {
  private final Universe universe;
  private final ClassPath classPath;
  private final PrimitiveTable primitives;
  private final Map<String, DynClass> loaded = new HashMap<>();
  private final Set<String> loading = new HashSet<>();

  Loader(Universe universe, ClassPath classPath) {
    this.universe = universe;
    this.classPath = classPath;
    this.primitives = new PrimitiveTable(universe);
  }

  /** A class that the built-in kernel has, should the class path lack it. */
  DynClass require(String name) {
    return Objects.requireNonNull(load(name));
  }

  @Nullable
  DynClass load(String name) {
    DynClass known = loaded.get(name);
    ClassPath.Source source = known == null ? classPath.find(name) : null;
    return source == null ? known : define(name, source);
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
    DynClass found = load(name.text());
    if (found == null) {
      throw name.at().error("the superclass " + name.text() + " is not on the class path");
    }
    return found;
  }

  private DynClass build(ClassDef def, @Nullable DynClass superclass, String file) {
    String name = def.name().text();
    ClassBuilder builder = superclass == null
        ? ClassBuilder.root(universe.runtime, name)
        : ClassBuilder.subclass(superclass, name);
    builder.sourceFile(file).access(MethodHandles.lookup());
    if (universe.runtime.options().adaptiveCompilation()) {
      builder.lazy();
    }
    Set<String> fields = fields(def.instanceSide(), superclass);
    Set<String> classFields =
        fields(def.classSide(), superclass == null ? null : superclass.metaclass());
    for (Name field : def.instanceSide().fields()) {
      builder.ivar(field.text(), Object.class);
    }
    for (Name field : def.classSide().fields()) {
      builder.classIvar(field.text(), Object.class);
    }
    for (Method method : def.instanceSide().methods()) {
      if (!name.equals("Object") && !name.equals("Nil")) {
        Inliner.noteOverride(universe.runtime, method.selector());
      }
      Implementation primitive = primitives.find(name, false, method);
      if (primitive != null) {
        builder.method(method.selector(), primitive);
      } else {
        builder.method(method.selector(), code(name, fields, method));
      }
    }
    for (Method method : def.classSide().methods()) {
      Inliner.noteOverride(universe.runtime, method.selector());
      Implementation primitive = primitives.find(name, true, method);
      if (primitive != null) {
        builder.classMethod(method.selector(), primitive);
      } else {
        builder.classMethod(method.selector(), code(name + " class", classFields, method));
      }
    }
    return builder.register();
  }

  /** The names of one side's fields, with those that it inherits. */
  private static Set<String> fields(Side side, @Nullable DynClass inherited) {
    Set<String> fields = new HashSet<>();
    for (Ivar ivar : inherited == null ? List.<Ivar>of() : inherited.ivars()) {
      fields.add(ivar.name());
    }
    for (Name field : side.fields()) {
      if (!fields.add(field.text())) {
        throw field.at().error("the field '" + field.text() + "' is already inherited");
      }
    }
    return fields;
  }

  /** A lazy body is written at its first call, so what can be wrong with it is checked here. */
  private Consumer<Body> code(String holder, Set<String> fields, Method method) {
    for (Name target : method.assigned()) {
      if (!fields.contains(target.text())) {
        throw target
            .at()
            .error("expected a declared variable or field but found '" + target.text() + "'");
      }
    }
    return body -> MethodCompiler.compile(universe, holder, fields, method, body);
  }
}
