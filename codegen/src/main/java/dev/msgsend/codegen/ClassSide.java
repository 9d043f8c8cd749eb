package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.emit.MethodHolder;
import dev.msgsend.codegen.emit.Unit;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.load.JvmNames;
import dev.msgsend.codegen.record.IvarScope;
import dev.msgsend.codegen.record.JavaCalls;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.spi.Internals;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ivars and methods of one side of a class being declared, and the JVM class they become. */
final class ClassSide {
  final IvarScope layout;

  private final String className;
  private final boolean classSide;

  /** The class or metaclass that is being reloaded, if one is. */
  private final @Nullable DynClass live;

  private final JvmNames fieldNames = new JvmNames();

  /**
   * Each is an {@link Implementation}, a {@link Routine} to compile, or an {@link AdaptiveBody}.
   */
  private final Map<String, Object> methods = new LinkedHashMap<>();

  private final List<Routine> compiled = new ArrayList<>();
  private @Nullable MethodHolder holder;

  ClassSide(
      String className, boolean classSide, @Nullable DynClass inherited, @Nullable DynClass live) {
    this.live = live;
    this.className = className;
    this.classSide = classSide;
    this.layout = IvarScope.of(inherited);
  }

  void ivar(Settings settings, CodeLoader loader, String name, Class<?> type) {
    Origin origin = origin(settings, null);
    Recorder.checkName(settings.state().runtime, origin, 0, "ivar", name);
    String problem = null;
    if (layout.declared.containsKey(name) || layout.reloaded.containsKey(name)) {
      problem = "is declared twice";
    } else if (type == void.class) {
      problem = "cannot be void";
    } else if (!loader.canName(type)) {
      problem = "cannot have the type " + type.getName() + ", as bytecode cannot name that here";
    }
    if (problem != null) {
      throw origin.error(0, "ivar '" + name + "' " + problem);
    }
    if (live != null) {
      layout.reloaded.put(name, Internals.MODEL.ivarForReload(live, name, type));
    } else {
      layout.declared.put(name, new IvarField(layout.storage, fieldNames.unique(name), type));
    }
  }

  void method(Settings settings, String selector, Signature signature, Consumer<Body> code) {
    check(settings, selector, signature);
    Recording recording =
        new Recording(settings, origin(settings, selector), null, signature, layout, code);
    if (settings.defers()) {
      methods.put(selector, recording.adaptive());
    } else {
      Routine routine = recording.get();
      compiled.add(routine);
      methods.put(selector, routine);
    }
  }

  void method(Settings settings, String selector, Implementation implementation) {
    check(settings, selector, implementation.signature());
    methods.put(selector, implementation);
  }

  void method(Settings settings, String selector, Class<?> owner, String name) {
    Origin origin = origin(settings, selector);
    List<Member> found = Members.of(owner).methods(name, true, settings.access());
    String what = "static method " + owner.getSimpleName() + "." + name;
    if (found.isEmpty()) {
      throw origin.error(0, "found no " + what + "; " + JavaCalls.ADVICE);
    } else if (found.size() > 1) {
      throw origin.error(
          0, "the " + what + " is overloaded; give the one you mean a name of its own");
    } else if (found.get(0).type().parameterCount() == 0) {
      throw origin.error(0, "the " + what + " must take self as its first parameter");
    }
    method(
        settings,
        selector,
        Implementation.of(found
            .get(0)
            .handle(settings.access(), settings.state().runtime.options().classLoader())));
  }

  private void check(Settings settings, String selector, Signature signature) {
    settings.checkArity(origin(settings, selector), selector, signature);
    if (methods.containsKey(selector)) {
      throw origin(settings, selector).error(0, "the method is declared twice");
    }
  }

  boolean hasCompiledBodies() {
    return !compiled.isEmpty();
  }

  /** Refuses a Java class that the generated one could not extend. */
  void checkExtensible(
      Settings settings, CodeLoader loader, Class<?> superclass, Class<?> constructorParameter) {
    boolean hasConstructor = false;
    for (Constructor<?> each : superclass.getDeclaredConstructors()) {
      hasConstructor |= (each.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
          && List.of(each.getParameterTypes()).equals(List.of(constructorParameter));
    }
    if (!hasConstructor
        || Modifier.isFinal(superclass.getModifiers())
        || superclass.isSealed()
        || !loader.canUse(superclass)) {
      throw origin(settings, null)
          .error(
              0,
              "cannot extend " + superclass.getName()
                  + ": it must be public, not final or sealed, have a name that no other class has here, and have"
                  + " a public or protected constructor that takes a "
                  + constructorParameter.getSimpleName());
    }
  }

  /** Writes the JVM class. Without a constructor's parameter it only holds methods. */
  void write(
      Settings settings,
      Unit unit,
      String name,
      Class<?> superclass,
      @Nullable Class<?> constructorParameter) {
    holder = new MethodHolder(unit, origin(settings, null), name, superclass);
    layout.storage.setName(holder.name());
    if (constructorParameter != null) {
      holder.writeStorage(layout.declared.values(), superclass, constructorParameter);
    }
    for (Routine routine : compiled) {
      holder.write(routine);
    }
  }

  Lookup load() {
    Lookup lookup = requireNonNull(holder).load();
    layout.storage.setType(lookup.lookupClass());
    return lookup;
  }

  /** Gives the draft this side's ivars and methods. */
  void describe(ClassDraft draft) {
    for (Map.Entry<String, IvarField> ivar : layout.declared.entrySet()) {
      if (classSide) {
        draft.classIvar(ivar.getKey(), ivar.getValue().name);
      } else {
        draft.ivar(ivar.getKey(), ivar.getValue().name);
      }
    }
    for (Map.Entry<String, Implementation> method : implementations().entrySet()) {
      if (classSide) {
        draft.classMethod(method.getKey(), method.getValue());
      } else {
        draft.method(method.getKey(), method.getValue());
      }
    }
  }

  /** This side's methods, by selector. */
  Map<String, Implementation> implementations() {
    Map<String, Implementation> all = new LinkedHashMap<>();
    for (Map.Entry<String, Object> method : methods.entrySet()) {
      all.put(method.getKey(), implementation(method.getValue()));
    }
    return all;
  }

  private Implementation implementation(Object method) {
    if (method instanceof AdaptiveBody body) {
      return body.start().asMethod();
    }
    return method instanceof Routine routine
        ? requireNonNull(holder).implementation(routine)
        : (Implementation) method;
  }

  private Origin origin(Settings settings, @Nullable String selector) {
    return settings.origin(className, classSide, selector);
  }
}
