package dev.msgsend.codegen.emit;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;

import dev.msgsend.codegen.interpret.Exit;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.pass.HeapSlots;
import dev.msgsend.codegen.pass.JumpThreading;
import dev.msgsend.codegen.support.SiteFactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.objectweb.asm.Type;

/** Writes calls: of Java code, of call sites, and of the parts of a split routine. */
final class CallEmitter {
  /** The digits of a part's number, as the types of unused parameters. */
  private static final List<Class<?>> DIGITS =
      List.of(boolean.class, byte.class, char.class, short.class);

  private final Emitter emitter;

  CallEmitter(Emitter emitter) {
    this.emitter = emitter;
  }

  /**
   * Makes a call. An exception that Java code makes for the guest gets the guest's frames at once.
   */
  void callAndTrace(Instruction each, JavaCallee callee) {
    call(each, callee);
    if (!callee.isQuiet && Throwable.class.isAssignableFrom(callee.type.returnType())) {
      emitter.code.visitInsn(DUP);
      emitter.code.invokeOwn(Traces.class, "made", void.class, Object.class);
    }
  }

  /**
   * A plain instruction where the generated class may name the member, and otherwise a constant
   * method handle, which the JIT inlines just the same.
   */
  void call(Instruction each, JavaCallee callee) {
    Code code = emitter.code;
    MethodType erased = code.loader.erase(callee.type);
    boolean named = callee.form != JavaCallee.Form.HANDLE
        && erased == callee.type
        && code.loader.canUse(callee.owner);
    String owner = Type.getInternalName(callee.owner);
    emitter.at(each);
    if (!named) {
      code.constant(callee.handle().asType(erased), MethodHandle.class);
    } else if (callee.form == JavaCallee.Form.CONSTRUCTOR) {
      code.visitTypeInsn(NEW, owner);
      code.visitInsn(DUP);
    }
    pushAs(each, callee.type);
    if (callee.owner == Exit.class && callee.name.equals("take")) {
      emitter.clearSlots();
    }
    if (!named) {
      code.invoke(MethodHandle.class, "invokeExact", erased.returnType(), erased.parameterArray());
      return;
    }
    boolean onInterface = callee.owner.isInterface();
    int opcode = switch (callee.form) {
      case STATIC -> INVOKESTATIC;
      case CONSTRUCTOR -> INVOKESPECIAL;
      default -> onInterface ? INVOKEINTERFACE : INVOKEVIRTUAL;
    };
    String name = opcode == INVOKESPECIAL ? "<init>" : callee.name;
    code.visitMethodInsn(
        opcode, owner, name, callee.memberType().toMethodDescriptorString(), onInterface);
  }

  void site(Instruction each, Site site) {
    Code code = emitter.code;
    MethodType type = emitter.routine.callType(each, site);
    pushAs(each, type);
    String name = site.name().isEmpty() ? site.kind().name().toLowerCase(Locale.ROOT) : site.name();
    // The site of a global has no guards and calls nothing, so it needs no stub and no padding.
    boolean hot = site.kind() != Site.Kind.GET_GLOBAL && site.kind() != Site.Kind.SET_GLOBAL;
    boolean stubbed = hot && Stubs.isNeeded(code);
    List<Class<?>> padding = hot && !stubbed ? code.padding() : List.of();
    invoke(name, code.loader.erase(type), code.file.linker(site, padding.size()), stubbed, padding);
    if (!code.loader.canUse(type.returnType())) {
      code.convert(Object.class, type.returnType());
    }
  }

  void link(Instruction each, Op.Link link) {
    Code code = emitter.code;
    Class<?>[] parameters = new Class<?>[each.operandCount()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = emitter.routine.type(each.operand(i));
    }
    MethodType type = methodType(emitter.routine.resultType(each), parameters).erase();
    pushAs(each, type);
    List<Class<?>> padding = link.hot() ? code.padding() : List.of();
    SiteFactory linker =
        padding.isEmpty() ? link.linker() : new Padding.Padded(link.linker(), padding.size());
    invoke(link.name(), type, linker, false, padding);
    code.convert(type.returnType(), emitter.routine.resultType(each));
  }

  private void invoke(
      String name, MethodType type, SiteFactory linker, boolean stubbed, List<Class<?>> padding) {
    Code code = emitter.code;
    for (Class<?> unused : padding) {
      code.zero(unused);
    }
    code.file.invokeDynamic(
        code,
        name,
        type.appendParameterTypes(padding),
        stubbed ? code.file.stubs().add(name, type, linker) : linker);
  }

  /**
   * Writes a part, and the call of it. All parts have the name of the whole method, so that stack
   * traces show that name. Unused parameters that spell the part's number tell them apart.
   */
  void part(Instruction each, Op.Part part) {
    Code code = emitter.code;
    List<Class<?>> parameters = new ArrayList<>(HeapSlots.ARRAYS);
    parameters.add(int.class);
    emitter.pushAll(each);
    for (int rest = part.number() + 1; rest > 0; rest /= DIGITS.size()) {
      parameters.add(DIGITS.get(rest % DIGITS.size()));
      code.integer(0);
    }
    String descriptor = methodType(int.class, parameters).toMethodDescriptorString();
    code.visitMethodInsn(INVOKESTATIC, code.file.name, code.name, descriptor, false);
    Code inner = code.file.method(ACC_PRIVATE | ACC_STATIC, code.name, descriptor);
    inner.lineTable = code.lineTable;
    new Emitter(
            JumpThreading.apply(part.routine()),
            inner,
            new int[] {0, 1, 2, 3, parameters.size()},
            null)
        .emit();
  }

  private void pushAs(Instruction each, MethodType type) {
    for (int i = 0; i < each.operandCount(); i++) {
      emitter.push(each, i, type.parameterType(i));
    }
    emitter.at(each);
  }
}
