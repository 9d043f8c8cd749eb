package dev.msgsend.codegen.emit;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.msgsend.Implementation;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.layout.BareIvar;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;

/**
 * A class whose static methods are bodies, and whose fields may be the ivars of a declared class.
 */
public final class MethodHolder {
  private record Written(String name, String descriptor) {}

  private final ClassFile file;
  private final Map<Routine, Written> written = new HashMap<>();

  /** Starts the class, under a name close to the wanted one. */
  public MethodHolder(Unit unit, Origin origin, String wantedName, Class<?> superclass) {
    file = unit.newFile(origin, wantedName, superclass, 0);
  }

  /** Its JVM name. */
  public String name() {
    return file.name;
  }

  /**
   * Writes the fields of the ivars, which must come first, and a constructor that passes one
   * argument on.
   */
  public void writeStorage(Collection<IvarField> ivars, Class<?> superclass, Class<?> parameter) {
    for (IvarField ivar : ivars) {
      file.field(ACC_PUBLIC, ivar.name, Type.getDescriptor(ivar.type));
      if (ivar.type == Object.class && file.unit.state.unboxes()) {
        file.exactField(ACC_PUBLIC | ACC_SYNTHETIC, BareIvar.bitsName(ivar.name), "J");
      }
    }
    String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, Type.getType(parameter));
    Code code = file.method(ACC_PUBLIC, "<init>", descriptor);

    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(
        INVOKESPECIAL, Type.getInternalName(superclass), "<init>", descriptor, false);
    code.visitInsn(RETURN);
    code.finish();
  }

  /** Writes a method. */
  public void write(Routine routine) {
    Header header = routine.header;
    Type[] types = new Type[header.parameters()];
    int[] slots = new int[types.length + 1];
    for (int i = 0; i < types.length; i++) {
      types[i] = i == header.self()
          ? file.unit.jvmType(header.selfType())
          : Type.getType(file.unit.loader.erase(routine.type(i)));
      slots[i + 1] = slots[i] + types[i].getSize();
    }
    Type result = Type.getType(file.unit.loader.erase(header.result()));
    Written method =
        new Written(file.methodName(header.name()), Type.getMethodDescriptor(result, types));
    Code code = file.method(ACC_PUBLIC | ACC_STATIC, method.name, method.descriptor);
    file.unit.writeBody(routine, code, slots, null, null);
    written.put(routine, method);
  }

  /** Loads the class, once its unit is finished, and gives its own lookup. */
  public Lookup load() {
    return file.unit.loader.initialize(file.name);
  }

  /** A method that was written, as an implementation. */
  public Implementation implementation(Routine routine) {
    Written method = requireNonNull(written.get(routine));
    Header header = routine.header;
    Lookup lookup = load();
    Class<?> holder = lookup.lookupClass();
    Class<?>[] declared = new Class<?>[header.parameters()];
    for (int i = 0; i < declared.length; i++) {
      declared[i] = i == header.self() ? header.selfType().resolve() : routine.type(i);
    }
    try {
      MethodType erased =
          MethodType.fromMethodDescriptorString(method.descriptor, holder.getClassLoader());
      MethodHandle handle = lookup.findStatic(holder, method.name, erased);
      return file.unit.state.internals.compiled(
          handle.asType(methodType(header.result(), declared)),
          header.signature(),
          header.selfType());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("a generated method is missing: " + method, e);
    }
  }
}
