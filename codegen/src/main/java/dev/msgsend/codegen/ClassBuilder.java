package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.Signature;
import dev.msgsend.codegen.emit.Unit;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.spi.Internals;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares a class. {@link #register} makes it a JVM class that extends its superclass's, with the
 * ivars as fields and, unless they are compiled later, the bodies as static methods.
 *
 * <pre>{@code
 * DynClass counter = ClassBuilder.subclass(objc.root(), "Counter")
 *     .ivar("count", int.class)
 *     .method("next", body -> {
 *       body.setIvar("count", body.ivar("count").plus(body.constant(1)));
 *       body.answer(body.ivar("count"));
 *     })
 *     .register();
 * }</pre>
 *
 * <p>The JVM class is unloaded, with its constants, once the class has been
 * {@linkplain DynClass#dispose disposed of} and its instances are gone. For a class definition that
 * runs many times, compile its methods once with a {@link BodyCompiler} and give them to
 * {@link DynRuntime#draftClass}, which generates nothing. A builder is for one thread and one
 * class; builders of one runtime may work at the same time.
 */
public final class ClassBuilder {
  private Settings settings;
  private final CodeLoader loader;

  // A new class has a draft, and one that is being reloaded is live.
  private final @Nullable ClassDraft draft;
  private final @Nullable DynClass live;

  private final String name;
  private final @Nullable DynClass superclass;
  private final Class<?> instanceBase;
  private final ClassSide instanceSide;
  private final ClassSide classSide;
  private boolean finished;

  private ClassBuilder(
      DynRuntime runtime, String name, @Nullable DynClass superclass, @Nullable DynClass live) {
    this.settings = Settings.of(runtime);
    if (settings.defers()) {
      settings.tiers().expectWork();
    }
    this.draft = live == null ? runtime.draftClass(name, superclass) : null;
    this.live = live;
    this.name = name;
    this.superclass = superclass;
    this.instanceBase = superclass == null ? DynObject.class : superclass.jvmClass();
    this.instanceSide = new ClassSide(name, false, superclass, live);
    this.classSide = new ClassSide(
        name,
        true,
        superclass == null ? null : superclass.metaclass(),
        live == null ? null : live.metaclass());
    this.loader = settings.state().newLoader();
    DynClass holder = live != null ? live : superclass;
    if (holder != null) {
      // The classes with the ivars get their names first, or bytecode could not refer to their
      // fields.
      loader.importHierarchy(holder.jvmClass());
      loader.importHierarchy(holder.metaclass().jvmClass());
    }
    if (live == null) {
      instanceSide.checkExtensible(settings, loader, instanceBase, DynClass.class);
    }
  }

  /** Starts a subclass, in its superclass's runtime. */
  public static ClassBuilder subclass(DynClass superclass, String name) {
    return new ClassBuilder(superclass.runtime(), name, superclass, null);
  }

  /** Starts a class that has no superclass. */
  public static ClassBuilder root(DynRuntime runtime, String name) {
    return new ClassBuilder(runtime, name, null, null);
  }

  /**
   * Starts a new definition of a live class. {@link #register} then gives the class exactly the
   * ivars and methods that were declared, on both sides and all at once, and frees the code of any
   * earlier reload. Instances keep their values by name, as for {@link Ivar#redeclare}, and the
   * class keeps its identity, mixins and subclasses. Stored properties stay too.
   *
   * @throws IllegalStateException if the class is hidden or has been disposed of
   */
  public static ClassBuilder reload(DynClass dynClass) {
    Internals.MODEL.checkChangeable(dynClass);
    if (dynClass.isMetaclass()) {
      throw new IllegalArgumentException(
          "cannot reload " + dynClass + ": it is a metaclass, which is reloaded with its class");
    }
    return new ClassBuilder(dynClass.runtime(), dynClass.name(), dynClass.superclass(), dynClass);
  }

  /** Names the guest's source file, for stack traces and for the errors of later calls. */
  public ClassBuilder sourceFile(String fileName) {
    checkOpen();
    settings = settings.withSourceFile(fileName);
    return this;
  }

  /** Lets later methods use the Java members that the lookup can reach, besides public ones. */
  public ClassBuilder access(Lookup lookup) {
    checkOpen();
    settings = settings.withAccess(lookup);
    return this;
  }

  /** Makes the bodies of later methods {@linkplain BodyCompiler#lazy lazy}. */
  public ClassBuilder lazy() {
    checkOpen();
    settings = settings.withLazy();
    return this;
  }

  /**
   * Does nothing.
   *
   * @deprecated Every class is unloaded once it has been disposed of.
   */
  @Deprecated(since = "2.0.0")
  public ClassBuilder disposable() {
    checkOpen();
    return this;
  }

  /** Declares an ivar, which starts as null or zero. Declare it before the bodies that use it. */
  public ClassBuilder ivar(String name, Class<?> type) {
    checkOpen();
    instanceSide.ivar(settings, loader, name, type);
    return this;
  }

  /** Declares an ivar of the class object. Each subclass has its own value for it. */
  public ClassBuilder classIvar(String name, Class<?> type) {
    checkOpen();
    classSide.ivar(settings, loader, name, type);
    return this;
  }

  /**
   * Declares a method that takes and answers objects. It has as many parameters as the language
   * reads from the selector, such as one for each colon, and none if the language reads nothing.
   */
  public ClassBuilder method(String selector, Consumer<Body> code) {
    return method(selector, settings.defaultSignature(selector), code);
  }

  /**
   * Declares a method with the given parameters and result. {@code code} runs once: now, unless the
   * builder is {@link #lazy}.
   */
  public ClassBuilder method(String selector, Signature signature, Consumer<Body> code) {
    checkOpen();
    instanceSide.method(settings, selector, signature, code);
    return this;
  }

  /** Declares a method that runs a Java lambda, a method handle or another method's code. */
  public ClassBuilder method(String selector, Implementation implementation) {
    checkOpen();
    instanceSide.method(settings, selector, implementation);
    return this;
  }

  /**
   * Declares a method that runs a static Java method, which takes self, optionally a
   * {@link dev.msgsend.MethodContext}, and then the arguments.
   */
  public ClassBuilder method(String selector, Class<?> owner, String staticMethod) {
    checkOpen();
    instanceSide.method(settings, selector, owner, staticMethod);
    return this;
  }

  /** As {@link #method(String, Consumer)}, for the class object. */
  public ClassBuilder classMethod(String selector, Consumer<Body> code) {
    return classMethod(selector, settings.defaultSignature(selector), code);
  }

  /** As {@link #method(String, Signature, Consumer)}, for the class object. */
  public ClassBuilder classMethod(String selector, Signature signature, Consumer<Body> code) {
    checkOpen();
    classSide.method(settings, selector, signature, code);
    return this;
  }

  /** As {@link #method(String, Implementation)}, for the class object. */
  public ClassBuilder classMethod(String selector, Implementation implementation) {
    checkOpen();
    classSide.method(settings, selector, implementation);
    return this;
  }

  /** As {@link #method(String, Class, String)}, for the class object. */
  public ClassBuilder classMethod(String selector, Class<?> owner, String staticMethod) {
    checkOpen();
    classSide.method(settings, selector, owner, staticMethod);
    return this;
  }

  /**
   * Generates the code and makes the class known to the runtime, or puts a {@linkplain #reload new
   * definition} in place. The builder is then finished, even if this fails.
   *
   * @throws BuildException if the code exceeds a limit of the JVM
   * @throws IllegalArgumentException if the language refuses the class, say for its name
   */
  public DynClass register() {
    checkOpen();
    finished = true;
    Unit unit = new Unit(settings.state(), loader);
    return draft != null ? create(draft, unit) : redefine(requireNonNull(live), unit);
  }

  private DynClass create(ClassDraft draft, Unit unit) {
    String jvmName = settings.state().jvmNameFor(name, loader);
    instanceSide.write(settings, unit, jvmName, instanceBase, DynClass.class);
    boolean hasClassIvars = !classSide.layout.declared.isEmpty();
    if (hasClassIvars) {
      Class<?> base =
          superclass == null ? DynClass.class : superclass.metaclass().jvmClass();
      classSide.checkExtensible(settings, loader, base, ClassDraft.class);
      classSide.write(settings, unit, jvmName + "$class", base, ClassDraft.class);
    } else if (classSide.hasCompiledBodies()) {
      classSide.write(settings, unit, jvmName + "$class", Object.class, null);
    }
    unit.finish();
    Lookup instances = instanceSide.load();
    draft.instances(instances, instances.lookupClass().asSubclass(DynObject.class));
    instanceSide.describe(draft);
    if (hasClassIvars) {
      Lookup classObject = classSide.load();
      draft.classObject(classObject, classObject.lookupClass().asSubclass(DynClass.class));
    }
    classSide.describe(draft);
    return draft.register();
  }

  private DynClass redefine(DynClass dynClass, Unit unit) {
    if (instanceSide.hasCompiledBodies()) {
      instanceSide.write(settings, unit, name, Object.class, null);
    }
    if (classSide.hasCompiledBodies()) {
      classSide.write(settings, unit, name + "$class", Object.class, null);
    }
    unit.finish();

    Internals.MODEL.reload(
        dynClass,
        List.copyOf(instanceSide.layout.reloaded.values()),
        instanceSide.implementations(),
        List.copyOf(classSide.layout.reloaded.values()),
        classSide.implementations());
    return dynClass;
  }

  private void checkOpen() {
    if (finished) {
      throw new IllegalStateException(
          "register has been called for class " + name + "; start another builder");
    }
  }
}
