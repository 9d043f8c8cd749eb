package dev.msgsend.codegen.ir;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.BoxedHandle;
import dev.msgsend.java.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** A Java method, constructor or method handle that a routine calls. */
public final class JavaCallee {
  /** How an instruction calls it. */
  public enum Form {
    STATIC,
    VIRTUAL,
    CONSTRUCTOR,
    /** No instruction can name it. */
    HANDLE
  }

  /** How an instruction calls it. */
  public final Form form;

  /** The class that an instruction names. */
  public final Class<?> owner;

  /** The name that an instruction gives. */
  public final String name;

  /** What it takes, the receiver first, and what it gives. */
  public final MethodType type;

  /** Whether it is known to run no guest code and to change no class. */
  public final boolean isQuiet;

  /** What it takes to find the handle of a member that the user chose. */
  private record Chosen(Member member, Lookup access, ClassLoader loader) {}

  private final @Nullable Chosen chosen;

  /** What the specializer knows a method of the library's by, if it has a rule for it. */
  public @Nullable Object mark;

  // Racy caches.
  private @Nullable MethodHandle handle;
  private @Nullable BoxedHandle boxed;

  private JavaCallee(
      Form form,
      Class<?> owner,
      String name,
      MethodType type,
      boolean isQuiet,
      @Nullable Chosen chosen) {
    this.form = form;
    this.owner = owner;
    this.name = name;
    this.type = type;
    this.isQuiet = isQuiet;
    this.chosen = chosen;
    BoxedHandle.prepare(type);
  }

  /** A member that the user chose. See {@link Member#handle} for the other two parameters. */
  public static JavaCallee of(Member member, Lookup access, ClassLoader loader) {
    MethodType type = member.type().changeReturnType(member.result());
    Form form = Form.HANDLE;
    if (member.isPublic() && member.kind() == Member.Kind.CONSTRUCTOR) {
      form = Form.CONSTRUCTOR;
    } else if (member.isPublic() && member.kind() == Member.Kind.METHOD) {
      form = member.isStatic() ? Form.STATIC : Form.VIRTUAL;
    }
    Class<?> owner = member.owner();
    return new JavaCallee(
        form,
        owner,
        member.name(),
        member.isStatic() ? type : type.insertParameterTypes(0, owner),
        false,
        new Chosen(member, access, loader));
  }

  /** A method handle. */
  public static JavaCallee of(MethodHandle handle) {
    JavaCallee callee =
        new JavaCallee(Form.HANDLE, MethodHandle.class, "invokeExact", handle.type(), false, null);
    callee.handle = handle.asFixedArity();
    return callee;
  }

  /** A method handle with a {@link #mark}. */
  public static JavaCallee marked(MethodHandle handle, Object mark) {
    JavaCallee callee = of(handle);
    callee.mark = mark;
    return callee;
  }

  /** A public static method that is {@linkplain #isQuiet quiet}. */
  public static JavaCallee quiet(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    return new JavaCallee(Form.STATIC, owner, name, methodType(result, parameters), true, null);
  }

  /** A public instance method that is {@linkplain #isQuiet quiet}. */
  public static JavaCallee quietMethod(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    return new JavaCallee(
        Form.VIRTUAL, owner, name, methodType(result, owner, parameters), true, null);
  }

  /** A public method of the library's that may run the user's code, or throw at the guest. */
  public static JavaCallee method(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    return new JavaCallee(
        Form.VIRTUAL, owner, name, methodType(result, owner, parameters), false, null);
  }

  /** The same for a static method. */
  public static JavaCallee function(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    return new JavaCallee(Form.STATIC, owner, name, methodType(result, parameters), false, null);
  }

  /** A public constructor that is {@linkplain #isQuiet quiet}. */
  public static JavaCallee quietConstructor(Class<?> owner, Class<?>... parameters) {
    return new JavaCallee(
        Form.CONSTRUCTOR, owner, "new", methodType(owner, parameters), true, null);
  }

  /** The JVM's descriptor of the member, which has no receiver. */
  public MethodType memberType() {
    return form == Form.VIRTUAL
        ? type.dropParameterTypes(0, 1)
        : form == Form.CONSTRUCTOR ? type.changeReturnType(void.class) : type;
  }

  /** The callee as a handle. */
  public MethodHandle handle() {
    MethodHandle known = handle;
    if (known == null) {
      try {
        known = find();
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("cannot call " + this + ": " + e.getMessage(), e);
      }
      handle = known;
    }
    return known;
  }

  private MethodHandle find() throws ReflectiveOperationException {
    if (chosen != null) {
      return chosen.member.handle(chosen.access, chosen.loader);
    }
    Lookup own = MethodHandles.lookup();
    JavaCallee.class.getModule().addReads(owner.getModule());
    return switch (form) {
      case VIRTUAL -> own.findVirtual(owner, name, memberType());
      case CONSTRUCTOR -> own.findConstructor(owner, memberType());
      default -> own.findStatic(owner, name, type);
    };
  }

  /** Calls it with boxed values of the right types. */
  public @Nullable Object call(@Nullable Object[] arguments) throws Throwable {
    BoxedHandle known = boxed;
    if (known == null) {
      known = new BoxedHandle(handle());
      boxed = known;
    }
    return known.call(arguments);
  }

  @Override
  public String toString() {
    return owner.getSimpleName() + "." + name;
  }
}
