package dev.msgsend.bridge;

import static java.lang.invoke.MethodType.methodType;
import static net.bytebuddy.matcher.ElementMatchers.isDeclaredBy;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.StandIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.modifier.FieldManifestation;
import net.bytebuddy.description.modifier.TypeManifestation;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.InstrumentedType;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.dynamic.scaffold.subclass.ConstructorStrategy;
import net.bytebuddy.implementation.FieldAccessor;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.ByteCodeAppender;
import net.bytebuddy.jar.asm.ConstantDynamic;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Writes the class of a view or peer: a hidden subtype of a Java type that keeps its object in a
 * field, which only changes in the clone of a peer. Byte Buddy works out which methods there are
 * and bridges the generic ones; a {@link MethodWriter} fills each in. The handles that the code
 * needs are its class data.
 */
final class StandInWriter {
  static final String FIELD = "object";

  private static final MethodHandle CONVERT = Handles.find(JavaBridge.class, "convert");

  private final JavaBridge bridge;
  private final Class<?> type;
  private final List<Object> constants = new ArrayList<>();
  private final Map<Selector, Long> sharers;
  private final ConstantDynamic runtime;

  /** The class will keep {@code owner} alive, so that a weak cache finds it while it is in use. */
  StandInWriter(JavaBridge bridge, Class<?> type, Object owner) {
    this.bridge = bridge;
    this.type = type;
    this.sharers = JavaTypes.methods(type).stream()
        .filter(method -> JavaTypes.isInherited(method.getModifiers()))
        .collect(Collectors.groupingBy(this::selector, Collectors.counting()));
    constants.add(owner);
    this.runtime = constant(MethodHandles.constant(DynRuntime.class, bridge.runtime));
  }

  /** An interface may redeclare a method of {@code Object} to annotate it. */
  private Selector selector(Method method) {
    Method declared = method;
    if (JavaTypes.isOfObject(method)) {
      declared = Arrays.stream(type.getMethods())
          .filter(each -> each.getName().equals(method.getName()) && JavaTypes.isOfObject(each))
          .findFirst()
          .orElse(method);
    }
    return Selectors.of(bridge.runtime, declared);
  }

  /** The selectors that may serve a method, the most specific first. */
  List<Selector> selectors(Method method) {
    Selector shared = selector(method);
    return sharers.getOrDefault(shared, 0L) > 1
        ? List.of(Selectors.ofOverload(bridge.runtime, method), shared)
        : List.of(shared);
  }

  ConstantDynamic runtime() {
    return runtime;
  }

  /** A handle of type {@code (Object,Class)Object} that fits a result to its Java type. */
  ConstantDynamic resultConverter(String what) {
    return constant(MethodHandles.insertArguments(CONVERT, 0, bridge, "the result of " + what));
  }

  ConstantDynamic constant(MethodHandle handle) {
    constants.add(handle);
    return constantAt(constants.size() - 1);
  }

  private static ConstantDynamic constantAt(int index) {
    return new ConstantDynamic(
        "_",
        MethodHandle.class.descriptorString(),
        MethodWriter.staticMethod(Handles.method(MethodHandles.class, "classDataAt")),
        index);
  }

  /**
   * The type initializer, which Byte Buddy writes last. JDK 17 compiles no method with a constant
   * that was never loaded, such as one in a branch not yet taken.
   */
  private ByteCodeAppender.Size resolveConstants(
      MethodVisitor code, Implementation.Context context, MethodDescription method) {
    for (int i = 1; i < constants.size(); i++) {
      code.visitLdcInsn(constantAt(i));
      code.visitInsn(Opcodes.POP);
    }
    return new ByteCodeAppender.Size(1, 0);
  }

  /**
   * Defines the class and gives its lookup. It has each of the superclass's constructors, with the
   * object as an added first parameter.
   */
  Lookup define(String kind, Predicate<Method> overridden, Consumer<MethodWriter> body) {
    Lookup anchor = Anchors.lookupFor(type);
    String simpleName = type.getName().substring(type.getName().lastIndexOf('.') + 1) + "$" + kind;
    String packageName = anchor.lookupClass().getPackageName();
    DynamicType.Builder<?> builder = new ByteBuddy(ClassFileVersion.JAVA_V17)
        .with(TypeValidation.DISABLED) // It refuses parameter types that the JVM does not mind.
        .subclass(type, ConstructorStrategy.Default.NO_CONSTRUCTORS)
        .name(packageName.isEmpty() ? simpleName : packageName + "." + simpleName)
        .modifiers(TypeManifestation.FINAL)
        .implement(StandIn.class)
        .defineField(
            FIELD,
            DynObject.class,
            Visibility.PRIVATE,
            type.isInterface() ? FieldManifestation.FINAL : FieldManifestation.VOLATILE)
        .initializer(this::resolveConstants)
        .method(method -> overridden.test(JavaTypes.reflect(method)))
        .intercept(code(body))
        .method(isDeclaredBy(StandIn.class))
        .intercept(FieldAccessor.ofField(FIELD));
    for (Constructor<?> inherited :
        JavaTypes.constructors(type.isInterface() ? Object.class : type)) {
      builder = builder
          .defineConstructor(Visibility.PRIVATE)
          .withParameters(methodType(void.class, DynObject.class, inherited.getParameterTypes())
              .parameterList())
          .intercept(code(writer -> writer.construct(inherited)));
    }
    byte[] bytes = builder.make().getBytes();
    bridge.dump.write(simpleName, bytes);
    try {
      return anchor.defineHiddenClassWithClassData(bytes, List.copyOf(constants), true);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException("cannot make a subtype of " + type.getName(), e);
    }
  }

  private Implementation code(Consumer<MethodWriter> body) {
    return new Implementation() {
      @Override
      public InstrumentedType prepare(InstrumentedType instrumented) {
        return instrumented;
      }

      @Override
      public ByteCodeAppender appender(Target target) {
        return (code, context, method) -> {
          body.accept(new MethodWriter(StandInWriter.this, target, context, method, code));
          // The stack holds at most a handle, the object and the arguments, or a long result.
          return new ByteCodeAppender.Size(method.getStackSize() + 2, method.getStackSize());
        };
      }
    };
  }
}
