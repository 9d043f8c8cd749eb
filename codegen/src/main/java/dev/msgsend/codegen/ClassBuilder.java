package dev.msgsend.codegen;

import dev.msgsend.ClassDraft;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares a class. {@link #register} makes it a JVM class that extends its superclass's, with the
 * ivars as fields and the bodies as static methods.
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
 * <p>The JVM class lives as long as the runtime. For a class definition that runs many times,
 * compile its methods once with a {@link BodyCompiler} and give them to
 * {@link DynRuntime#draftClass}, which generates nothing. A builder is for one thread and one
 * class; builders of one runtime may work at the same time.
 */
public final class ClassBuilder {
  private final Unit unit;
  private final ClassDraft draft;
  private final String name;
  private final @Nullable DynClass superclass;
  private final Class<?> instanceBase;
  private final ClassSide instanceSide;
  private final ClassSide classSide;
  private boolean finished;

  private ClassBuilder(DynRuntime runtime, String name, @Nullable DynClass superclass) {
    this.unit = Unit.shared(runtime);
    this.draft = runtime.draftClass(name, superclass);
    this.name = name;
    this.superclass = superclass;
    this.instanceBase = superclass == null ? DynObject.class : superclass.jvmClass();
    this.instanceSide = new ClassSide(unit, name, false, superclass);
    this.classSide =
        new ClassSide(unit, name, true, superclass == null ? null : superclass.metaclass());
    instanceSide.checkExtensible(instanceBase, DynClass.class);
  }

  /** Starts a subclass, in its superclass's runtime. */
  public static ClassBuilder subclass(DynClass superclass, String name) {
    return new ClassBuilder(superclass.runtime(), name, superclass);
  }

  /** Starts a class that has no superclass. */
  public static ClassBuilder root(DynRuntime runtime, String name) {
    return new ClassBuilder(runtime, name, null);
  }

  /** Names the guest's source file, for stack traces and for the errors of later calls. */
  public ClassBuilder sourceFile(String fileName) {
    checkOpen();
    unit.sourceFile = Objects.requireNonNull(fileName, "fileName");
    return this;
  }

  /** Lets later methods use the Java members that the lookup can reach, besides public ones. */
  public ClassBuilder access(Lookup lookup) {
    checkOpen();
    unit.access = Objects.requireNonNull(lookup, "lookup");
    return this;
  }

  /** Declares an ivar, which starts as null or zero. Declare it before the bodies that use it. */
  public ClassBuilder ivar(String name, Class<?> type) {
    checkOpen();
    instanceSide.ivar(name, type);
    return this;
  }

  /** Declares an ivar of the class object. Each subclass has its own value for it. */
  public ClassBuilder classIvar(String name, Class<?> type) {
    checkOpen();
    classSide.ivar(name, type);
    return this;
  }

  /**
   * Declares a method that takes and answers objects. It has as many parameters as the language
   * reads from the selector, such as one for each colon, and none if the language reads nothing.
   */
  public ClassBuilder method(String selector, Consumer<Body> code) {
    return method(selector, Unit.defaultSignature(unit.runtime, selector), code);
  }

  /** Declares a method with the given parameters and result. {@code code} runs now, once. */
  public ClassBuilder method(String selector, Signature signature, Consumer<Body> code) {
    checkOpen();
    instanceSide.method(selector, signature, code);
    return this;
  }

  /** Declares a method that runs a Java lambda, a method handle or another method's code. */
  public ClassBuilder method(String selector, Implementation implementation) {
    checkOpen();
    instanceSide.method(selector, implementation);
    return this;
  }

  /**
   * Declares a method that runs a static Java method, which takes self, optionally a
   * {@link dev.msgsend.MethodContext}, and then the arguments.
   */
  public ClassBuilder method(String selector, Class<?> owner, String staticMethod) {
    checkOpen();
    instanceSide.method(selector, owner, staticMethod);
    return this;
  }

  /** As {@link #method(String, Consumer)}, for the class object. */
  public ClassBuilder classMethod(String selector, Consumer<Body> code) {
    return classMethod(selector, Unit.defaultSignature(unit.runtime, selector), code);
  }

  /** As {@link #method(String, Signature, Consumer)}, for the class object. */
  public ClassBuilder classMethod(String selector, Signature signature, Consumer<Body> code) {
    checkOpen();
    classSide.method(selector, signature, code);
    return this;
  }

  /** As {@link #method(String, Implementation)}, for the class object. */
  public ClassBuilder classMethod(String selector, Implementation implementation) {
    checkOpen();
    classSide.method(selector, implementation);
    return this;
  }

  /** As {@link #method(String, Class, String)}, for the class object. */
  public ClassBuilder classMethod(String selector, Class<?> owner, String staticMethod) {
    checkOpen();
    classSide.method(selector, owner, staticMethod);
    return this;
  }

  /**
   * Generates the code and makes the class known to the runtime. The builder is then finished, even
   * if this fails.
   *
   * @throws BuildException if the code exceeds a limit of the JVM
   * @throws IllegalArgumentException if the language refuses the class, say for its name
   */
  public DynClass register() {
    checkOpen();
    finished = true;
    List<ClassFile> files = new ArrayList<>();
    files.add(instanceSide.write(name, instanceBase, DynClass.class));
    boolean hasClassIvars = !classSide.layout.declared.isEmpty();
    if (hasClassIvars) {
      Class<?> base =
          superclass == null ? DynClass.class : superclass.metaclass().jvmClass();
      classSide.checkExtensible(base, ClassDraft.class);
      files.add(classSide.write(name + "$class", base, ClassDraft.class));
    } else if (classSide.hasBodies()) {
      files.add(classSide.write(name + "$class", Object.class, null));
    }
    unit.finish(files);

    Lookup instances = instanceSide.lookup();
    draft.instances(instances, instances.lookupClass().asSubclass(DynObject.class));
    instanceSide.describe(draft::ivar, draft::method);
    if (hasClassIvars) {
      Lookup classObject = classSide.lookup();
      draft.classObject(classObject, classObject.lookupClass().asSubclass(DynClass.class));
    }
    classSide.describe(draft::classIvar, draft::classMethod);
    return draft.register();
  }

  private void checkOpen() {
    if (finished) {
      throw new IllegalStateException(
          "register has been called for class " + name + "; start another builder");
    }
  }
}
