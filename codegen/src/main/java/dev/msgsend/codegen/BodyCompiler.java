package dev.msgsend.codegen;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.emit.MethodHolder;
import dev.msgsend.codegen.emit.Unit;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.record.IvarScope;
import dev.msgsend.codegen.support.Rebindable;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a body on its own: a script, a function, or a method for a live class or a mixin.
 *
 * <pre>{@code
 * Closure script = BodyCompiler.of(runtime).sourceFile("demo.st")
 *     .script(body -> body.answer(body.send(body.global("Counter"), "new")));
 * Object counter = script.call();
 * }</pre>
 *
 * <p>A body's code is unloaded once nothing refers to it. A compiler is immutable, and threads may
 * share it.
 */
public final class BodyCompiler {
  private final Settings settings;
  private final @Nullable String className;

  private BodyCompiler(Settings settings, @Nullable String className) {
    this.settings = settings;
    this.className = className;
  }

  /** Returns a compiler of code for the runtime. */
  public static BodyCompiler of(DynRuntime runtime) {
    return new BodyCompiler(Settings.of(runtime), null);
  }

  /** Returns a compiler that names this source file in stack traces and errors. */
  public BodyCompiler sourceFile(String fileName) {
    return new BodyCompiler(settings.withSourceFile(fileName), className);
  }

  /**
   * Returns a compiler that names this class or mixin in the traces and errors of its methods. In a
   * trace it also precedes the name of a function.
   */
  public BodyCompiler className(String name) {
    return new BodyCompiler(settings, Objects.requireNonNull(name, "name"));
  }

  /** Returns a compiler whose code may also use the Java members that the lookup can reach. */
  public BodyCompiler access(Lookup lookup) {
    return new BodyCompiler(settings.withAccess(lookup), className);
  }

  /**
   * Returns a compiler that runs the lambda of a body only when the body is first called, on the
   * calling thread, so that code that never runs costs nothing. A {@link BuildException} then comes
   * from that call, and from each later one.
   */
  public BodyCompiler lazy() {
    return new BodyCompiler(settings.withLazy(), className);
  }

  /**
   * Returns a closure that runs the same code with another self, as Ruby's {@code instance_eval}
   * needs. It shares the variables and the home of the given one. A closure that uses no self is
   * returned as it is.
   *
   * @throws ClassCastException if the closure's method was compiled against ivars that {@code self}
   *     lacks; a method that is compiled for no class finds its ivars in any
   */
  public static Closure withSelf(Closure closure, @Nullable Object self) {
    return Objects.requireNonNull(closure, "closure") instanceof Rebindable rebindable
        ? rebindable.withSelf(self)
        : closure;
  }

  /** Compiles a function named {@code script} that takes nothing and answers an object. */
  public Closure script(Consumer<Body> code) {
    return function("script", Signature.objects(0), code);
  }

  /** Compiles a function. It has no self, and is the home of the closures inside it. */
  public Closure function(String name, Signature signature, Consumer<Body> code) {
    Origin origin = settings.origin(null, false, Objects.requireNonNull(name, "name"));
    Recording recording = new Recording(settings, origin, className, signature, null, code);
    if (settings.defers()) {
      return recording.adaptive().start().asFunction();
    }
    return newUnit().function(recording.get(), className == null ? name : className + "$" + name);
  }

  /** As {@link #method(String, Signature, Consumer)}, taking and answering objects. */
  public Implementation method(String selector, Consumer<Body> code) {
    return method(selector, settings.defaultSignature(selector), code);
  }

  /**
   * Compiles a method that can be installed in any number of classes and mixins. It finds its ivars
   * by name as it runs, through inline caches, so they are objects to it.
   */
  public Implementation method(String selector, Signature signature, Consumer<Body> code) {
    return compile(
        settings.origin(className, false, selector),
        selector,
        signature,
        IvarScope.unknown(),
        code);
  }

  /** As {@link #method(DynClass, String, Signature, Consumer)}, taking and answering objects. */
  public Implementation method(DynClass owner, String selector, Consumer<Body> code) {
    return method(owner, selector, settings.defaultSignature(selector), code);
  }

  /**
   * Compiles a method against the ivars of a live class, or of a metaclass for a class method. It
   * is not installed: pass it to {@code owner.methods()}.
   */
  public Implementation method(
      DynClass owner, String selector, Signature signature, Consumer<Body> code) {
    String name = className == null ? owner.name() : className;
    Origin origin = settings.origin(name, owner.isMetaclass(), selector);
    if (owner.runtime() != settings.state().runtime) {
      throw origin.error(0, "the class belongs to another runtime than this compiler");
    }
    return compile(origin, selector, signature, IvarScope.of(owner), code);
  }

  private Implementation compile(
      Origin origin, String selector, Signature signature, IvarScope layout, Consumer<Body> code) {
    settings.checkArity(origin, selector, signature);
    Recording recording = new Recording(settings, origin, null, signature, layout, code);
    if (settings.defers()) {
      return recording.adaptive().start().asMethod();
    }
    Routine routine = recording.get();
    String name = Objects.requireNonNullElse(origin.className(), "method")
        + (origin.classSide() ? "$class" : "");
    Unit unit = newUnit();
    // The class with the ivars gets its name first, or bytecode could not refer to its fields.
    unit.loader.canName(routine.header.selfType().resolve());
    MethodHolder holder = new MethodHolder(unit, origin, name, Object.class);
    holder.write(routine);
    unit.finish();
    return holder.implementation(routine);
  }

  private Unit newUnit() {
    return new Unit(settings.state(), settings.state().newLoader());
  }
}
