package dev.msgsend.java;

import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.LookupLoader;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A method, a constructor or one direction of a field, as a member of one type. Immutable. */
public final class Member {
  public enum Kind {
    METHOD,
    CONSTRUCTOR,
    READ,
    WRITE,
    /** One of the things that Java does to an array, which no class file declares. */
    BUILT_IN
  }

  private final Kind kind;
  private final Class<?> owner;
  private final MethodType type;
  private final List<Declaration> declarations;
  private final @Nullable MethodHandle builtIn;

  /** A racy cache, as working it out reads generic signatures. */
  private @Nullable List<Class<?>> sourceParameters;

  Member(Kind kind, Class<?> owner, MethodType type, List<Declaration> declarations) {
    this(kind, owner, type, declarations, null);
  }

  private Member(
      Kind kind,
      Class<?> owner,
      MethodType type,
      List<Declaration> declarations,
      @Nullable MethodHandle builtIn) {
    this.kind = kind;
    this.owner = owner;
    this.type = type;
    this.declarations = declarations;
    this.builtIn = builtIn;
  }

  /** A public member that is just this handle, which takes the receiver first unless static. */
  public static Member builtIn(Class<?> owner, String name, boolean isStatic, MethodHandle handle) {
    MethodType type = handle.type().dropParameterTypes(0, isStatic ? 0 : 1);
    int flags = Modifier.PUBLIC | (isStatic ? Modifier.STATIC : 0);
    Declaration declaration = new Declaration(owner, name, type, flags, null);
    return new Member(Kind.BUILT_IN, owner, type, List.of(declaration), handle);
  }

  public Kind kind() {
    return kind;
  }

  /** Its name in Java; {@code new} for a constructor. */
  public String name() {
    return kind == Kind.CONSTRUCTOR ? "new" : declaration().name();
  }

  /** The type that has the member, and that an instruction names (JLS 13.1). */
  public Class<?> owner() {
    return owner;
  }

  /** The declaration that runs. Its class need not be public, even if the owner is. */
  public Declaration declaration() {
    return declarations.get(0);
  }

  /** The declaration that runs, then those that it overrides and the bridges that lead to it. */
  public List<Declaration> declarations() {
    return declarations;
  }

  /** Its JVM descriptor, which has no receiver. A constructor's result is {@code void}. */
  public MethodType type() {
    return type;
  }

  /** The type of the value that using it gives. */
  public Class<?> result() {
    return kind == Kind.CONSTRUCTOR ? owner : type.returnType();
  }

  public int modifiers() {
    return declaration().flags();
  }

  /** Whether it is used without a receiver, as a constructor is. */
  public boolean isStatic() {
    return kind == Kind.CONSTRUCTOR || Modifier.isStatic(modifiers());
  }

  /** Whether it has no code. */
  public boolean isAbstract() {
    return Modifier.isAbstract(modifiers());
  }

  /** Whether code in any module may use it. */
  public boolean isPublic() {
    return Modifier.isPublic(modifiers()) && Types.isPublic(owner);
  }

  /**
   * Whether a public type declares it or a bridge to it, and does not only inherit it; if
   * {@code asVarArgs}, also whether it is free of bridges, which collect no arguments.
   */
  public boolean isDeclaredPublicly(boolean asVarArgs) {
    boolean found = false;
    for (Declaration each : declarations) {
      if (asVarArgs && each.isBridge() && each.hasParametersOf(declaration())) {
        return false;
      }
      found |= Types.isPublic(each.declarer());
    }
    return found;
  }

  /** Whether its last parameter can collect arguments. */
  public boolean isVarArgs() {
    return (kind == Kind.METHOD || kind == Kind.CONSTRUCTOR)
        && (modifiers() & Declaration.VARARGS) != 0
        && type.lastParameterType().isArray();
  }

  /** Whether a call may give it {@code count} arguments. */
  public boolean accepts(int count) {
    return isVarArgs() ? count >= type.parameterCount() - 1 : count == type.parameterCount();
  }

  /** Whether it is {@code equals}, {@code hashCode} or {@code toString}, wherever declared. */
  public boolean isOfObject() {
    return switch (name()) {
      case "equals" -> type.parameterCount() == 1 && type.parameterType(0) == Object.class;
      case "hashCode", "toString" -> type.parameterCount() == 0;
      default -> false;
    };
  }

  /** Its parameter types with the owner's type arguments filled in: what javac chooses by. */
  public List<Class<?>> sourceParameters() {
    List<Class<?>> known = sourceParameters;
    if (known == null) {
      known = isStatic() || kind != Kind.METHOD
          ? type.parameterList()
          : List.copyOf(Generics.parameters(declaration(), owner));
      sourceParameters = known;
    }
    return known;
  }

  /**
   * A handle that takes the receiver, unless the member is static, and then exactly the parameters.
   * {@code access} opens a member that is not public. A caller-sensitive method will take a class
   * under {@code loader} for its caller.
   */
  public MethodHandle handle(Lookup access, ClassLoader loader) {
    try {
      return isPublic() ? findPublic(loader) : find(access);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          "cannot call " + owner.getTypeName() + "." + this + ": " + e.getMessage(), e);
    }
  }

  private MethodHandle findPublic(ClassLoader loader) throws IllegalAccessException {
    try {
      return find(MethodHandles.publicLookup());
    } catch (IllegalAccessException callerSensitive) {
      // A few of the JDK's methods, such as Logger.getLogger, insist on a real caller. Like a
      // compiled body, this one is under the runtime's loader, and sees the application's classes.
      return find(new LookupLoader(loader).anchor());
    }
  }

  MethodHandle find(Lookup lookup) throws IllegalAccessException {
    if (builtIn != null) {
      return builtIn;
    }
    String name = name();
    Class<?> held = declaration().type().returnType();
    try {
      MethodHandle found;
      if (kind == Kind.CONSTRUCTOR) {
        found = lookup.findConstructor(owner, type);
      } else if (kind == Kind.METHOD) {
        found = isStatic()
            ? lookup.findStatic(owner, name, type)
            : lookup.findVirtual(owner, name, type);
      } else if (kind == Kind.READ) {
        found = isStatic()
            ? lookup.findStaticGetter(owner, name, held)
            : lookup.findGetter(owner, name, held);
      } else {
        found = isStatic()
            ? lookup.findStaticSetter(owner, name, held)
            : lookup.findSetter(owner, name, held);
      }
      return found.asFixedArity();
    } catch (NoSuchMethodException | NoSuchFieldException e) {
      throw new LinkageError("the JVM cannot find " + owner.getTypeName() + "." + this, e);
    }
  }

  /** Whether each call gives it a descriptor of its own, as for {@code MethodHandle.invoke}. */
  boolean isSignaturePolymorphic() {
    Class<?> declarer = declaration().declarer();
    return Modifier.isNative(modifiers())
        && isVarArgs()
        && (declarer == MethodHandle.class || declarer == VarHandle.class);
  }

  /** A signature-polymorphic method as this call sees it (JLS 15.12.3). */
  Member takingExactly(Arguments arguments) {
    List<Class<?>> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.count(); i++) {
      Class<?> given = arguments.type(i);
      parameters.add(given == null ? Object.class : given);
    }
    return new Member(kind, owner, methodType(type.returnType(), parameters), declarations);
  }

  /** Such as {@code (int, String)}, with {@code separator} between the types. */
  public String describeParameters(String separator) {
    StringJoiner text = new StringJoiner(separator, "(", ")");
    for (Class<?> parameter : type.parameterList()) {
      text.add(parameter.getSimpleName());
    }
    return text.toString();
  }

  /** As a selector names it, such as {@code remove(int)}. */
  @Override
  public String toString() {
    return name() + describeParameters(",");
  }
}
