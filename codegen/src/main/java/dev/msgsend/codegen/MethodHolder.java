package dev.msgsend.codegen;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.msgsend.Implementation;
import dev.msgsend.codegen.Node.Given;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;

/**
 * Writes bodies as static methods of a class, and turns them into implementations once it loads.
 */
final class MethodHolder {
  private record Written(String name, String descriptor) {}

  final ClassFile file;
  private final Map<Routine, Written> written = new HashMap<>();

  MethodHolder(ClassFile file) {
    this.file = file;
  }

  void write(Routine routine) {
    List<Given> parameters = routine.parameters();
    Type[] types = parameters.stream()
        .map(p ->
            p.selfOf != null ? p.selfOf.jvmType() : Type.getType(file.unit.loader.erase(p.type)))
        .toArray(Type[]::new);
    Type result = Type.getType(file.unit.loader.erase(routine.label.type));
    Written method =
        new Written(file.methodName(routine.name), Type.getMethodDescriptor(result, types));
    Code code = file.method(ACC_PUBLIC | ACC_STATIC, method.name, method.descriptor, routine);
    parameters.forEach(parameter -> parameter.slot = code.allocate(parameter.type));
    new Emitter(routine, code, null, file.name + "$" + method.name).emit();
    written.put(routine, method);
  }

  /** Takes the lookup of the loaded class. */
  Implementation implementation(Routine routine, Lookup lookup) {
    Written method = Objects.requireNonNull(written.get(routine));
    Class<?> holder = lookup.lookupClass();
    Class<?>[] declared = routine.parameters().stream()
        .map(p -> p.selfOf != null ? p.selfOf.requiredType(holder) : p.type)
        .toArray(Class<?>[]::new);
    try {
      MethodType erased =
          MethodType.fromMethodDescriptorString(method.descriptor, holder.getClassLoader());
      MethodHandle handle = lookup.findStatic(holder, method.name, erased);
      return Implementation.of(
          handle.asType(MethodType.methodType(routine.label.type, declared)), routine.signature);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("a generated method is missing: " + method, e);
    }
  }
}
