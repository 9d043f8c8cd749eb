package dev.msgsend.codegen.record;

import dev.msgsend.codegen.ir.Casts;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Arguments;
import dev.msgsend.java.Choice;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.java.Overloads;
import dev.msgsend.marshal.Marshal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records calls of Java code. Overloads are chosen by the arguments' static types. */
public final class JavaCalls {
  /** What to do about a member that cannot be found. */
  public static final String ADVICE =
      "it must be public in a public class, or be opened with access(Lookup)";

  /** Beyond Java's rules, an argument may be checked at run time, or rounded to a float. */
  private record Given(List<Local> locals) implements Arguments {
    @Override
    public int count() {
      return locals.size();
    }

    @Override
    public @Nullable Class<?> type(int index) {
      return locals.get(index).isNil() ? null : locals.get(index).type;
    }

    @Override
    public boolean converts(int index, Class<?> parameter, boolean lastResort) {
      return Compatibility.isImplicit(locals.get(index), parameter)
          || (lastResort && isRounded(locals.get(index), parameter));
    }

    @Override
    public boolean favours(Member member, boolean collects, List<Member> rivals) {
      return !collects || Types.isPublic(member.declaration().declarer());
    }
  }

  private JavaCalls() {}

  public static Local callStatic(
      Recorder recorder, Class<?> owner, String name, List<Local> arguments) {
    List<Member> found = Members.of(owner).methods(name, true, recorder.access);
    return call(
        recorder, "static method " + owner.getSimpleName() + "." + name, found, null, arguments);
  }

  /** Calls a method of the receiver's static type. */
  public static Local callMethod(
      Recorder recorder, Local receiver, String name, List<Local> arguments) {
    Class<?> owner = Types.boxed(receiver.type);
    List<Member> found = Members.of(owner).methods(name, false, recorder.access);
    return call(
        recorder, "method " + owner.getSimpleName() + "." + name, found, receiver, arguments);
  }

  public static Local construct(Recorder recorder, Class<?> type, List<Local> arguments) {
    if (Modifier.isAbstract(type.getModifiers())) {
      throw recorder.error("cannot construct " + type.getSimpleName() + ", which is abstract");
    }
    List<Member> found = Members.of(type).constructors(recorder.access);
    return call(recorder, "constructor of " + type.getSimpleName(), found, null, arguments);
  }

  public static Local callHandle(Recorder recorder, MethodHandle handle, List<Local> arguments) {
    MethodType type = handle.type();
    if (type.parameterCount() != arguments.size()) {
      throw recorder.error(
          "the handle " + type + " takes " + Recorder.count(type.parameterCount(), "argument")
              + " but is given " + arguments.size());
    }
    for (int i = 0; i < arguments.size(); i++) {
      recorder.checkType(
          arguments.get(i), type.parameterType(i), "argument " + i + " of the handle " + type);
    }
    return invoke(recorder, JavaCallee.of(handle), arguments);
  }

  /** Runs the user's own bytecode. */
  public static Local asm(
      Recorder recorder, Class<?> result, List<Local> inputs, Op.Asm instructions) {
    List<Operand> operands = new ArrayList<>();
    for (Local input : inputs) {
      operands.add(new Operand(input, input.type));
    }
    return recorder.add(instructions, result, operands);
  }

  /** Calls with values that are known to fit. */
  public static Local invoke(Recorder recorder, JavaCallee callee, List<Local> values) {
    List<Operand> operands = new ArrayList<>();
    int slots = 0;
    for (int i = 0; i < values.size(); i++) {
      operands.add(new Operand(values.get(i), callee.type.parameterType(i)));
      slots += Casts.slots(callee.type.parameterType(i));
    }
    if (slots > Recorder.MAX_SLOTS) {
      throw recorder.error("a call passes more than " + Recorder.MAX_SLOTS
          + " values (a long or a double counts as two)");
    }
    return recorder.add(new Op.Call(callee), callee.type.returnType(), operands);
  }

  private static Local call(
      Recorder recorder,
      String what,
      List<Member> found,
      @Nullable Local receiver,
      List<Local> arguments) {
    if (found.isEmpty()) {
      throw recorder.error("found no " + what + "; " + ADVICE);
    }
    Choice choice = choose(found, new Given(arguments));
    Member member = choice.member();
    if (member == null) {
      String given = describe(arguments);
      throw recorder.error(
          choice.rivals().isEmpty()
              ? "the " + what + " takes " + list(found) + " but is given " + given
              : "the " + what + " is ambiguous for " + given + "; cast the arguments to one of "
                  + list(choice.rivals()));
    }
    List<Local> values = new ArrayList<>(arguments);
    for (int i = 0; i < values.size(); i++) {
      if (isRounded(values.get(i), choice.parameter(i))) {
        values.set(
            i, invoke(recorder, JavaCallee.of(Marshal.rounding(what)), List.of(values.get(i))));
      }
    }
    if (choice.collects()) {
      List<Local> trailing = values.subList(member.type().parameterCount() - 1, values.size());
      Local array =
          ArrayOps.of(recorder, member.type().lastParameterType().getComponentType(), trailing);
      trailing.clear();
      values.add(array);
    }
    if (receiver != null) {
      values.add(0, receiver);
    }
    ClassLoader loader = recorder.runtime.options().classLoader();
    return invoke(recorder, JavaCallee.of(member, recorder.access, loader), values);
  }

  /** Where javac has no answer, members that a public type declares go ahead of all others. */
  private static Choice choose(List<Member> found, Given given) {
    List<Member> declared = new ArrayList<>();
    for (Member member : found) {
      if (member.isDeclaredPublicly(false)) {
        declared.add(member);
      }
    }
    if (declared.size() < found.size() && Overloads.chooseAsJavac(found, given).member() == null) {
      Choice choice = Overloads.choose(declared, given);
      if (choice.member() != null) {
        return choice;
      }
    }
    return Overloads.choose(found, given);
  }

  private static boolean isRounded(Local local, Class<?> parameter) {
    return Types.unboxed(local.type) == double.class && Types.unboxed(parameter) == float.class;
  }

  private static String describe(List<Local> arguments) {
    return String.join(", ", arguments.stream().map(Local::describe).toList())
        .transform(all -> "(" + all + ")");
  }

  private static String list(List<Member> members) {
    return String.join(
        " or ",
        members.stream().map(member -> member.describeParameters(", ")).sorted().toList());
  }
}
