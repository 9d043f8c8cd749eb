package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.V17;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Declaration;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.marshal.Names;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Writes the class of a view or peer: a hidden subtype of a Java type that keeps its object in a
 * field, which only changes in the clone of a peer. A {@link MethodWriter} fills in each method.
 * The handles that the code needs are its class data.
 */
final class StandInWriter {
  static final String FIELD = "object";

  /**
   * A peer's field that holds the peer itself, once the Java class's constructor has returned. So
   * in a clone it holds the original.
   */
  static final String SELF = "self";

  final JavaBridge bridge;
  final StandInLoader loader;
  final String name;
  final ConstantDynamic runtime;

  /** The direct supertype that has the Java type's methods. */
  final Class<?> supertype;

  private final Class<?> type;
  private final Lookup anchor;
  private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final List<Object> constants = new ArrayList<>();

  /** The class will keep {@code owner} alive, so that a weak cache finds it while it is in use. */
  StandInWriter(JavaBridge bridge, Class<?> type, Object owner) {
    this.bridge = bridge;
    this.type = type;
    this.loader = new StandInLoader(type);
    this.supertype = Doors.supertypeFor(type, loader);
    this.anchor = loader.anchor();
    this.name = anchor.lookupClass().getPackageName().replace('.', '/') + "/"
        + type.getName().substring(type.getName().lastIndexOf('.') + 1)
        + (type.isInterface() ? "$View" : "$Peer");
    constants.add(owner);
    this.runtime = constant(MethodHandles.constant(DynRuntime.class, bridge.runtime));

    Set<String> interfaces = new LinkedHashSet<>();
    if (type.isInterface()) {
      interfaces.add(loader.name(supertype));
    }
    interfaces.add(loader.name(StandIn.class));
    file.visit(
        V17,
        ACC_PUBLIC | ACC_FINAL,
        name,
        null,
        loader.name(superclass()),
        interfaces.toArray(String[]::new));
    int flags = ACC_PRIVATE | (type.isInterface() ? ACC_FINAL : ACC_VOLATILE);
    file.visitField(flags, FIELD, DynObject.class.descriptorString(), null, null);
    if (!type.isInterface()) {
      file.visitField(ACC_PRIVATE, SELF, Object.class.descriptorString(), null, null);
    }
  }

  Class<?> superclass() {
    return type.isInterface() ? Object.class : supertype;
  }

  ConstantDynamic constant(MethodHandle handle) {
    constants.add(handle);
    return constantAt(constants.size() - 1);
  }

  private static ConstantDynamic constantAt(int index) {
    MethodType bootstrap =
        methodType(Object.class, Lookup.class, String.class, Class.class, int.class);
    return new ConstantDynamic(
        "_",
        MethodHandle.class.descriptorString(),
        MethodWriter.bootstrap(MethodHandles.class, "classDataAt", bootstrap),
        index);
  }

  /**
   * Overrides a method. As javac would, it also bridges the descriptors of the methods that this
   * one overrides or implements.
   */
  void override(Member method, Consumer<MethodWriter> body) {
    if (method.declaration().isFinal()
        || (method.name().equals("standsFor") && method.result() == DynObject.class)) {
      return;
    }
    int access = method.modifiers() & (ACC_PUBLIC | ACC_PROTECTED);
    write(access | (method.modifiers() & ACC_VARARGS), method.name(), method.type(), body);
    Set<MethodType> done = new LinkedHashSet<>(List.of(method.type()));
    method.declarations().stream()
        .filter(Declaration::isFinal)
        .forEach(last -> done.add(last.type()));
    for (Declaration other : method.declarations()) {
      if ((other.flags() & (ACC_PUBLIC | ACC_PROTECTED)) != 0 && done.add(other.type())) {
        int flags = access | ACC_BRIDGE | ACC_SYNTHETIC;
        write(flags, method.name(), other.type(), writer -> writer.bridgeTo(method));
      }
    }
  }

  /**
   * Defines the class and gives its lookup. It has each of the superclass's constructors, with the
   * object as an added first parameter. The methods that this adds start with {@code prologue}.
   */
  Lookup define(Consumer<MethodWriter> prologue) {
    write(
        ACC_PUBLIC,
        "standsFor",
        methodType(DynObject.class),
        prologue.andThen(MethodWriter::answerWithObject));
    if (Serializable.class.isAssignableFrom(type)
        && Members.of(type).inheritedMethods().stream().noneMatch(JavaTypes::isWriteReplace)) {
      write(ACC_PRIVATE, "writeReplace", methodType(Object.class), prologue.andThen(this::replace));
    }
    for (Member inherited : JavaTypes.constructors(type.isInterface() ? Object.class : type)) {
      MethodType own = inherited.type().insertParameterTypes(0, DynObject.class);
      write(ACC_PRIVATE, "<init>", own, writer -> writer.construct(!type.isInterface()));
    }
    resolveConstants();
    byte[] bytes = file.toByteArray();
    CompilerState.of(bridge.runtime).dump(name.substring(name.lastIndexOf('/') + 1), bytes);
    try {
      return anchor.defineHiddenClassWithClassData(bytes, List.copyOf(constants), true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot define " + name, e);
    }
  }

  /** No stream could find a hidden class again, so the object must name what is written for it. */
  private void replace(MethodWriter code) {
    Selector selector = bridge.runtime.selector("writeReplace");
    MethodHandle hasMethod = Handles.find(MethodHandles.lookup(), Names.class, "hasMethod");
    code.when(
        MethodHandles.insertArguments(hasMethod, 0, selector, 0),
        () -> code.answerBySending(selector));
    code.answerWith(Handles.find(MethodHandles.lookup(), "refuseToWrite"));
  }

  @SuppressWarnings("DoNotCallSuggester") // It is called through its handle.
  static Object refuseToWrite(DynObject object) throws NotSerializableException {
    throw new NotSerializableException(object.dynClass() + " has no method writeReplace");
  }

  private void write(int flags, String method, MethodType descriptor, Consumer<MethodWriter> body) {
    MethodVisitor code =
        file.visitMethod(flags, method, descriptor.toMethodDescriptorString(), null, null);
    body.accept(new MethodWriter(this, method, descriptor, code));
    code.visitMaxs(0, 0);
  }

  /**
   * The static initializer. JDK 17 compiles no method with a constant that was never loaded, such
   * as one in a branch not yet taken.
   */
  private void resolveConstants() {
    MethodVisitor code = file.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    for (int i = 1; i < constants.size(); i++) {
      code.visitLdcInsn(constantAt(i));
      code.visitInsn(Opcodes.POP);
    }
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
  }
}
