package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The ivars and methods of one side of a class being declared, and the JVM class they become. */
final class ClassSide {
  final Layout layout;
  private final Unit unit;
  private final String className;
  private final boolean classSide;
  private final JvmNames fieldNames = new JvmNames();
  private final Map<String, Supplier<Implementation>> methods = new LinkedHashMap<>();
  private final List<Routine> bodies = new ArrayList<>();
  private @Nullable MethodHolder holder;

  ClassSide(Unit unit, String className, boolean classSide, @Nullable DynClass inherited) {
    this.unit = unit;
    this.className = className;
    this.classSide = classSide;
    this.layout = Layout.of(inherited);
  }

  void ivar(String name, Class<?> type) {
    unit.checkName(origin(null), 0, "ivar", name);
    String problem = null;
    if (layout.declared.containsKey(name)) {
      problem = "is declared twice";
    } else if (type == void.class) {
      problem = "cannot be void";
    } else if (!unit.loader.canName(type)) {
      problem = "cannot have the type " + type.getName() + ", as bytecode cannot name that here";
    }
    if (problem != null) {
      throw origin(null).error(0, "ivar '" + name + "' " + problem);
    }
    layout.declared.put(name, new Layout.Field(fieldNames.unique(name), type));
  }

  void method(String selector, Signature signature, Consumer<Body> code) {
    check(selector, signature);
    Routine routine =
        unit.record(Routine.method(origin(selector), selector, signature, layout), code);
    bodies.add(routine);
    methods.put(selector, () -> Objects.requireNonNull(holder).implementation(routine, lookup()));
  }

  void method(String selector, Implementation implementation) {
    check(selector, implementation.signature());
    methods.put(selector, () -> implementation);
  }

  void method(String selector, Class<?> owner, String name) {
    JavaMembers members = new JavaMembers(unit.access);
    List<Executable> found = members.methods(owner, name, true);
    String what = "static method " + owner.getSimpleName() + "." + name;
    if (found.isEmpty()) {
      throw origin(selector).error(0, "found no " + what + "; " + JavaMembers.ADVICE);
    }
    if (found.size() > 1) {
      throw origin(selector)
          .error(0, "the " + what + " is overloaded; give the one you mean a name of its own");
    }
    if (found.get(0).getParameterCount() == 0) {
      throw origin(selector).error(0, "the " + what + " must take self as its first parameter");
    }
    method(selector, Implementation.of(members.handle(found.get(0))));
  }

  private void check(String selector, Signature signature) {
    unit.checkArity(origin(selector), selector, signature);
    if (methods.containsKey(selector)) {
      throw origin(selector).error(0, "the method is declared twice");
    }
  }

  boolean hasBodies() {
    return !bodies.isEmpty();
  }

  /** Refuses a Java class that the generated one could not extend. */
  void checkExtensible(Class<?> superclass, Class<?> constructorParameter) {
    boolean hasConstructor = Arrays.stream(superclass.getDeclaredConstructors())
        .anyMatch(c -> (c.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
            && List.of(c.getParameterTypes()).equals(List.of(constructorParameter)));
    if (!hasConstructor
        || Modifier.isFinal(superclass.getModifiers())
        || superclass.isSealed()
        || !unit.loader.canUse(superclass)) {
      throw origin(null)
          .error(
              0,
              "cannot extend " + superclass.getName()
                  + ": it must be public, not final or sealed, have a name that no other class has here, and have"
                  + " a public or protected constructor that takes a "
                  + constructorParameter.getSimpleName());
    }
  }

  /** Writes the JVM class. Without a constructor's parameter it only holds methods. */
  ClassFile write(String name, Class<?> superclass, @Nullable Class<?> constructorParameter) {
    layout.jvmName = unit.loader.reserve(name);
    ClassFile file = new ClassFile(unit, origin(null), layout.jvmName, superclass, 0);
    // These come first and in order, so that they get the names that the bodies already use.
    layout.declared.forEach(
        (ivar, field) -> file.field(ACC_PUBLIC, ivar, Type.getDescriptor(field.type())));
    if (constructorParameter != null) {
      String descriptor =
          Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(constructorParameter));
      Code code = file.method(ACC_PUBLIC, "<init>", descriptor);
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 1);
      code.visitMethodInsn(
          INVOKESPECIAL, Type.getInternalName(superclass), "<init>", descriptor, false);
      code.visitInsn(RETURN);
      code.finish();
    }
    holder = new MethodHolder(file);
    bodies.forEach(holder::write);
    return file;
  }

  Lookup lookup() {
    return unit.loader.initialize(layout.jvmName);
  }

  void describe(BiConsumer<String, String> ivar, BiConsumer<String, Implementation> method) {
    layout.declared.forEach((name, field) -> ivar.accept(name, field.jvmName()));
    methods.forEach((selector, implementation) -> method.accept(selector, implementation.get()));
  }

  private Origin origin(@Nullable String selector) {
    return new Origin(className, classSide, selector, unit.sourceFile);
  }
}
