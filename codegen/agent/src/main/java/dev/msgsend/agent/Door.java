package dev.msgsend.agent;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_7;

import dev.msgsend.internal.Handles;
import dev.msgsend.java.Declaration;
import dev.msgsend.java.Member;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The two sites of one Java method, in a small class in its package. That class names only JDK
 * types, so the method's loader and module need not see this library. It cannot be unloaded apart
 * from them, so it serves every later opening too, and refers to no runtime while it is shut.
 *
 * <p>For each site it has a bootstrap, and a static method that calls the site for class files that
 * are too old for {@code invokedynamic}.
 *
 * @param send takes the receiver, unless the method is static, and the arguments, with erased types
 * @param direct calls the method itself and no override, with its own types
 */
record Door(
    Declaration method,
    String name,
    MutableCallSite guard,
    MutableCallSite send,
    MethodHandle direct,
    Mark mark) {
  private static final String SITE = CallSite.class.descriptorString();
  private static final String BOOTSTRAP = methodType(
          CallSite.class, Lookup.class, String.class, MethodType.class)
      .toMethodDescriptorString();

  private static final AtomicInteger COUNT = new AtomicInteger();

  private static final ClassValue<Map<String, Door>> DOORS = new ClassValue<>() {
    @Override
    protected Map<String, Door> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  };

  static @Nullable Door existing(Member member) {
    return DOORS.get(member.declaration().declarer()).get(key(member));
  }

  /** The method's package must be open to this module. */
  static Door of(Member member) {
    return DOORS.get(member.declaration().declarer()).computeIfAbsent(key(member), unused -> {
      try {
        return define(member);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    });
  }

  private static String key(Member member) {
    return member.name() + member.type().toMethodDescriptorString();
  }

  private static Door define(Member member) throws Throwable {
    Class<?> declarer = member.declaration().declarer();
    Lookup inside = MethodHandles.privateLookupIn(declarer, MethodHandles.lookup());
    MethodHandle direct = member.isStatic()
        ? inside.findStatic(declarer, member.name(), member.type())
        : inside.findSpecial(declarer, member.name(), member.type(), declarer);
    // Another copy of this library may have doors beside the same class.
    String name = Type.getInternalName(declarer) + "$msgsend$" + System.identityHashCode(DOORS)
        + "$" + COUNT.incrementAndGet();
    Class<?> door = inside.defineClass(write(name, direct.type().erase()));
    Door made = new Door(
        member.declaration(),
        name,
        (MutableCallSite) inside.findStaticGetter(door, "guard", CallSite.class).invoke(),
        (MutableCallSite) inside.findStaticGetter(door, "send", CallSite.class).invoke(),
        direct.asFixedArity(),
        new Mark());
    made.shut();
    return made;
  }

  Class<?> declarer() {
    return method.declarer();
  }

  boolean isFor(String methodName, String descriptor) {
    return method.name().equals(methodName)
        && method.type().toMethodDescriptorString().equals(descriptor);
  }

  /** Makes the guard false. A call that has just passed it then goes back to the method. */
  void shut() {
    guard.setTarget(MethodHandles.zero(boolean.class));
    send.setTarget(direct.asType(send.type()));
    MutableCallSite.syncAll(new MutableCallSite[] {guard, send});
    mark.forgetThreads();
  }

  void callGuard(MethodVisitor code, int version) {
    call(code, version, "guard", guard.type());
  }

  void callSend(MethodVisitor code, int version) {
    call(code, version, "send", send.type());
  }

  private void call(MethodVisitor code, int version, String site, MethodType type) {
    String descriptor = type.toMethodDescriptorString();
    if (version >= V1_7) {
      code.visitInvokeDynamicInsn(
          site, descriptor, new Handle(H_INVOKESTATIC, name, site + "Site", BOOTSTRAP, false));
    } else {
      code.visitMethodInsn(INVOKESTATIC, name, site, descriptor, false);
    }
  }

  static void loadParameters(MethodVisitor code, MethodType type) {
    int slot = 0;
    for (Class<?> each : type.parameterList()) {
      code.visitVarInsn(Type.getType(each).getOpcode(ILOAD), slot);
      slot += Type.getType(each).getSize();
    }
  }

  private static byte[] write(String name, MethodType sendType) {
    ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    file.visit(V17, ACC_FINAL | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
    MethodVisitor initializer = file.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    writeSite(file, initializer, name, "guard", methodType(boolean.class));
    writeSite(file, initializer, name, "send", sendType);
    initializer.visitInsn(RETURN);
    initializer.visitMaxs(0, 0);
    return file.toByteArray();
  }

  private static void writeSite(
      ClassWriter file, MethodVisitor initializer, String door, String site, MethodType type) {
    String descriptor = type.toMethodDescriptorString();
    String mutable = Type.getInternalName(MutableCallSite.class);
    file.visitField(ACC_STATIC | ACC_FINAL, site, SITE, null, null);
    initializer.visitTypeInsn(NEW, mutable);
    initializer.visitInsn(DUP);
    initializer.visitLdcInsn(Type.getMethodType(descriptor));
    initializer.visitMethodInsn(
        INVOKESPECIAL, mutable, "<init>", "(" + MethodType.class.descriptorString() + ")V", false);
    initializer.visitFieldInsn(PUTSTATIC, door, site, SITE);

    MethodVisitor bootstrap = file.visitMethod(ACC_STATIC, site + "Site", BOOTSTRAP, null, null);
    bootstrap.visitFieldInsn(GETSTATIC, door, site, SITE);
    bootstrap.visitInsn(ARETURN);
    bootstrap.visitMaxs(0, 0);

    MethodVisitor call = file.visitMethod(ACC_STATIC, site, descriptor, null, null);
    loadParameters(call, type);
    call.visitInvokeDynamicInsn(
        site, descriptor, new Handle(H_INVOKESTATIC, door, site + "Site", BOOTSTRAP, false));
    call.visitInsn(Type.getType(type.returnType()).getOpcode(IRETURN));
    call.visitMaxs(0, 0);
  }
}
