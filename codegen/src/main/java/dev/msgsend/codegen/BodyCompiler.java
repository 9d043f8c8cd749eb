package dev.msgsend.codegen;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Compiles a body on its own: a script, a function, or a method for a live class or a mixin.
 *
 * <pre>{@code
 * Closure script = BodyCompiler.of(runtime).sourceFile("demo.st")
 *     .script(body -> body.answer(body.send(body.global("Counter"), "new")));
 * Object counter = script.call();
 * }</pre>
 *
 * <p>Each body gets a class loader of its own, and is unloaded once nothing refers to it. A
 * compiler is immutable, and threads may share it.
 */
public final class BodyCompiler {
  private final DynRuntime runtime;
  private final @Nullable String sourceFile;
  private final @Nullable String className;
  private final Lookup access;

  private BodyCompiler(
      DynRuntime runtime, @Nullable String sourceFile, @Nullable String className, Lookup access) {
    this.runtime = runtime;
    this.sourceFile = sourceFile;
    this.className = className;
    this.access = access;
  }

  /** Returns a compiler of code for the runtime. */
  public static BodyCompiler of(DynRuntime runtime) {
    return new BodyCompiler(
        Objects.requireNonNull(runtime, "runtime"), null, null, MethodHandles.publicLookup());
  }

  /** Returns a compiler that names this source file in stack traces and errors. */
  public BodyCompiler sourceFile(String fileName) {
    return new BodyCompiler(
        runtime, Objects.requireNonNull(fileName, "fileName"), className, access);
  }

  /**
   * Returns a compiler that names this class or mixin in the traces and errors of its methods. In a
   * trace it also precedes the name of a function.
   */
  public BodyCompiler className(String name) {
    return new BodyCompiler(runtime, sourceFile, Objects.requireNonNull(name, "name"), access);
  }

  /** Returns a compiler whose code may also use the Java members that the lookup can reach. */
  public BodyCompiler access(Lookup lookup) {
    return new BodyCompiler(
        runtime, sourceFile, className, Objects.requireNonNull(lookup, "lookup"));
  }

  /** Compiles a function named {@code script} that takes nothing and answers an object. */
  public Closure script(Consumer<Body> code) {
    return function("script", Signature.objects(0), code);
  }

  /** Compiles a function. It has no self, and is the home of the closures inside it. */
  public Closure function(String name, Signature signature, Consumer<Body> code) {
    Unit unit = newUnit();
    Origin origin = new Origin(null, false, Objects.requireNonNull(name, "name"), sourceFile);
    Routine routine = unit.record(Routine.function(origin, name, signature, null), code);
    String qualified = className == null ? name : className + "$" + name;
    ClassFile file = new ClosureClass(unit, routine, qualified, qualified).write();
    unit.finish(List.of(file));
    try {
      Class<?> type = unit.loader.initialize(file.name).lookupClass();
      return (Closure) type.getMethod(ClosureClass.FACTORY).invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make the generated function " + name, e);
    }
  }

  /** As {@link #method(String, Signature, Consumer)}, taking and answering objects. */
  public Implementation method(String selector, Consumer<Body> code) {
    return method(selector, Unit.defaultSignature(runtime, selector), code);
  }

  /**
   * Compiles a method that can be installed in any number of classes and mixins. It finds its ivars
   * by name as it runs, through inline caches, so they are objects to it.
   */
  public Implementation method(String selector, Signature signature, Consumer<Body> code) {
    Origin origin = new Origin(className, false, selector, sourceFile);
    return compile(origin, selector, signature, Layout.unknown(), code);
  }

  /** As {@link #method(DynClass, String, Signature, Consumer)}, taking and answering objects. */
  public Implementation method(DynClass owner, String selector, Consumer<Body> code) {
    return method(owner, selector, Unit.defaultSignature(runtime, selector), code);
  }

  /**
   * Compiles a method against the ivars of a live class, or of a metaclass for a class method. It
   * is not installed: pass it to {@code owner.methods()}.
   */
  public Implementation method(
      DynClass owner, String selector, Signature signature, Consumer<Body> code) {
    String name = className == null ? owner.name() : className;
    Origin origin = new Origin(name, owner.isMetaclass(), selector, sourceFile);
    if (owner.runtime() != runtime) {
      throw origin.error(0, "the class belongs to another runtime than this compiler");
    }
    return compile(origin, selector, signature, Layout.of(owner), code);
  }

  private Implementation compile(
      Origin origin, String selector, Signature signature, Layout layout, Consumer<Body> code) {
    Unit unit = newUnit();
    unit.checkArity(origin, selector, signature);
    Routine routine = unit.record(Routine.method(origin, selector, signature, layout), code);
    String name = Objects.requireNonNullElse(origin.className(), "method")
        + (origin.classSide() ? "$class" : "");
    MethodHolder holder = new MethodHolder(
        new ClassFile(unit, origin, unit.loader.reserve(name), Object.class, Opcodes.ACC_FINAL));
    holder.write(routine);
    unit.finish(List.of(holder.file));
    return holder.implementation(routine, unit.loader.initialize(holder.file.name));
  }

  private Unit newUnit() {
    Unit unit = Unit.throwaway(runtime);
    unit.sourceFile = sourceFile;
    unit.access = access;
    return unit;
  }
}
