package dev.msgsend.codegen;

import dev.msgsend.Ivar;
import dev.msgsend.MethodContext;
import dev.msgsend.codegen.Node.Given;
import dev.msgsend.codegen.Node.Operand;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A method's self, and access to its ivars. Self's JVM type narrows to the deepest class that
 * declares an ivar the body touches, so the method can serve any object that has the storage.
 */
final class Receiver {
  final Given self;
  final Given context;
  private final Layout layout;

  private boolean touchesDeclared;
  private Class<?> deepest = Object.class;
  private Class<?> deepestReadDirectly = Object.class;

  Receiver(Block body, Layout layout) {
    this.self = new Given(Object.class, body);
    this.context = new Given(MethodContext.class, body);
    this.layout = layout;
    self.selfOf = this;
  }

  /** Self's type in the bytecode. */
  Type jvmType() {
    return touchesDeclared ? Type.getObjectType(layout.jvmName) : Type.getType(deepestReadDirectly);
  }

  /** Self's type for the runtime, given the class that holds the declared ivars. */
  Class<?> requiredType(Class<?> holder) {
    return touchesDeclared ? holder : deepest;
  }

  /** Reads the ivar, or writes it if there is a value. */
  Node access(Recorder recorder, String name, @Nullable Node value) {
    recorder.checkInScope(self);
    CodeLoader loader = recorder.unit.loader;
    if (!layout.known) {
      return Sites.ivar(recorder, self, name, Object.class, value);
    }
    Layout.Field declared = layout.declared.get(name);
    if (declared != null) {
      touchesDeclared = true;
      return loader.canUse(declared.type())
          ? field(recorder, name, null, declared, value)
          : Sites.ivar(recorder, self, name, declared.type(), value);
    }
    Ivar ivar =
        layout.inherited == null ? null : layout.inherited.findIvar(name).orElse(null);
    if (ivar == null) {
      throw recorder.error("there is no ivar '" + name + "'; declare it before the method");
    }
    Field field = ivar.jvmField().orElse(null);
    if (field != null) {
      Class<?> owner = field.getDeclaringClass();
      deepest = deeper(deepest, owner);
      if (Modifier.isPublic(field.getModifiers())
          && !Modifier.isFinal(field.getModifiers())
          && loader.canUse(owner)
          && loader.canUse(field.getType())) {
        deepestReadDirectly = deeper(deepestReadDirectly, owner);
        return field(recorder, name, owner, new Layout.Field(field.getName(), ivar.type()), value);
      }
    }
    return JavaCalls.invoke(
        recorder,
        value == null ? ivar.getter() : ivar.setter(),
        operands(recorder, name, ivar.type(), value));
  }

  private Node field(
      Recorder recorder,
      String name,
      @Nullable Class<?> owner,
      Layout.Field field,
      @Nullable Node value) {
    return recorder.effect(
        value == null ? field.type() : void.class,
        operands(recorder, name, field.type(), value),
        code -> code.visitFieldInsn(
            value == null ? Opcodes.GETFIELD : Opcodes.PUTFIELD,
            owner == null ? layout.jvmName : Type.getInternalName(owner),
            field.jvmName(),
            Type.getDescriptor(field.type())));
  }

  private List<Operand> operands(
      Recorder recorder, String name, Class<?> type, @Nullable Node value) {
    Operand receiver = new Operand(self, Object.class);
    return value == null
        ? List.of(receiver)
        : List.of(receiver, recorder.operand(value, type, "ivar '" + name + "'"));
  }

  private static Class<?> deeper(Class<?> a, Class<?> b) {
    return a.isAssignableFrom(b) ? b : a;
  }
}
