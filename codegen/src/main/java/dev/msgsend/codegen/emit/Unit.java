package dev.msgsend.codegen.emit;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.codegen.interpret.Traces;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.SelfType;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.load.JvmNames;
import dev.msgsend.codegen.pass.Checks;
import dev.msgsend.codegen.pass.CodeSize;
import dev.msgsend.codegen.pass.JumpThreading;
import dev.msgsend.codegen.pass.Splitting;
import dev.msgsend.codegen.support.LineTable;
import dev.msgsend.codegen.support.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Classes that are written together and then handed to one loader: a body or a class, with its
 * closures.
 */
public final class Unit {
  final CompilerState state;
  /** Where the classes go. */
  public final CodeLoader loader;

  private final List<ClassFile> files = new ArrayList<>();
  private final Map<Routine, ClosureClass> closures = new HashMap<>();
  private final Deque<ClosureClass> unwritten = new ArrayDeque<>();

  /** The last place where the user wrote bytecode, which takes the blame if it is invalid. */
  private @Nullable Routine handWritten;

  /** A unit whose classes go to the loader. */
  public Unit(CompilerState state, CodeLoader loader) {
    this.state = state;
    this.loader = loader;
    Traces.prepare();
  }

  /** Compiles a function that captures nothing, and gives it. */
  public Closure function(Routine routine, String className) {
    ClosureClass function = new ClosureClass(this, routine, className, className);
    function.write();
    finish();
    try {
      Class<?> type = loader.initialize(function.file.name).lookupClass();
      return (Closure) type.getMethod(ClosureClass.FACTORY).invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make the generated function " + className, e);
    }
  }

  ClassFile newFile(
      Origin origin, String wantedName, Class<?> superclass, int access, Class<?>... interfaces) {
    ClassFile file =
        new ClassFile(this, origin, loader.reserve(wantedName), superclass, access, interfaces);
    files.add(file);
    return file;
  }

  /** The class of a closure. It is written later, so that nesting costs no stack. */
  ClosureClass closureClass(Routine routine, String prefix) {
    ClosureClass closure = closures.get(routine);
    if (closure == null) {
      String name = prefix + "$" + JvmNames.identifier(routine.header.name());
      // A debugger shows only JVM names, so they tell which function a closure is in.
      closure = new ClosureClass(
          this, routine, name, routine.header.position().inClosure() ? prefix : name);
      closures.put(routine, closure);
      unwritten.add(closure);
    }
    return closure;
  }

  /**
   * Writes a routine as the body of a method, in parts if it is too long for the JIT.
   *
   * @param inlined what the lines of a specialized routine stand for; null for any other
   */
  void writeBody(
      Routine routine,
      Code code,
      int[] parameterSlots,
      @Nullable ClosureClass closure,
      @Nullable List<Position> inlined) {
    Header header = routine.header;
    LineTable lines =
        new LineTable(header.position(), inlined, header.isClosure() || header.isMethod());
    for (int position = 0; position < routine.size(); position++) {
      lines.expect(routine.at(position).line);
    }
    code.lineTable = lines;
    Routine body =
        JumpThreading.apply(inlined == null ? Checks.apply(routine, state.stops) : routine);
    if (CodeSize.of(body) > state.maxMethodBytes) {
      body = JumpThreading.apply(Splitting.apply(body, state.maxMethodBytes));
    }

    handWritten = routine.last(Opcode.ASM) != null ? routine : handWritten;
    new Emitter(body, code, parameterSlots, closure).emit();
    lines.register(loader, code.file.name, code.name);
    loader.keep(lines);
  }

  /** Whether self is declared with the class that holds its ivars, so that it needs no cast. */
  boolean canNarrow(Header header) {
    SelfType type = header.selfType();
    return !(header.isClosure() && header.isMethod())
        && (isBeingWritten(type) || loader.canUse(type.resolve()));
  }

  /** Self's type in bytecode. */
  Type jvmType(SelfType type) {
    return isBeingWritten(type)
        ? Type.getObjectType(requireNonNull(type.declared()).name())
        : Type.getType(loader.erase(type.resolve()));
  }

  /** Checks that the object on the stack can be self, also where bytecode cannot name its class. */
  void castSelf(Code code, SelfType type) {
    if (isBeingWritten(type)) {
      code.visitTypeInsn(Opcodes.CHECKCAST, jvmType(type).getInternalName());
    } else {
      code.convert(Object.class, type.resolve());
    }
  }

  private static boolean isBeingWritten(SelfType type) {
    return type.declared() != null && !type.declared().isDefined();
  }

  /** Writes the remaining classes, and only then hands them all to the loader. */
  public void finish() {
    while (!unwritten.isEmpty()) {
      unwritten.remove().write();
    }
    List<byte[]> contents = new ArrayList<>();
    for (ClassFile file : files) {
      contents.add(file.toBytes());
    }
    for (int i = 0; i < files.size(); i++) {
      state.dump(files.get(i).name, contents.get(i));
    }
    for (int i = 0; i < files.size(); i++) {
      files.get(i).offer(contents.get(i));
    }
    if (handWritten != null) {
      try {
        for (ClassFile file : files) {
          loader.initialize(file.name);
        }
      } catch (VerifyError | ClassFormatError e) {
        throw blameHandWritten(handWritten, e);
      }
    }
  }

  static RuntimeException blameHandWritten(Routine routine, Throwable cause) {
    int line = requireNonNull(routine.last(Opcode.ASM)).line;
    return routine
        .header
        .origin()
        .error(line, "the instructions given to asm are not valid: " + cause, cause);
  }
}
