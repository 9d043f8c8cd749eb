package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The tests that an inline cache makes on a receiver, each a handle of type
 * {@code (Object)boolean}.
 */
final class Guards {
  private static final MethodHandle IS_SAME = Handles.find(MethodHandles.lookup(), "isSame");
  private static final MethodHandle IS_EQUAL = Handles.find(MethodHandles.lookup(), "isEqual");
  private static final MethodHandle HAS_CLASS = Handles.find(MethodHandles.lookup(), "hasClass");
  private static final MethodHandle HAS_ISA = Handles.find(MethodHandles.lookup(), "hasIsa");
  private static final MethodHandle HAS_JAVA_ISA =
      Handles.find(MethodHandles.lookup(), "hasJavaIsa");
  private static final MethodHandle IS_CLOSURE = Handles.find(MethodHandles.lookup(), "isClosure");
  private static final MethodHandle IS_ANY_CLOSURE =
      Handles.find(MethodHandles.lookup(), "isAnyClosure");
  private static final MethodHandle HAS_TARGET = Handles.find(MethodHandles.lookup(), "hasTarget");
  private static final MethodHandle FINDS_TARGET =
      Handles.find(MethodHandles.lookup(), "findsTarget");
  private static final MethodHandle IS_INSTANCE =
      Handles.find(MethodHandles.lookup(), Class.class, "isInstance");

  private Guards() {}

  static MethodHandle identical(@Nullable Object object) {
    return IS_SAME.bindTo(object);
  }

  static MethodHandle exactClass(Class<?> type) {
    // isInstance is an intrinsic that also tells the JIT the type, and adds no frame to the
    // inlining depth.
    boolean isLeaf = Modifier.isFinal(type.getModifiers()) && !type.isArray();
    return (isLeaf ? IS_INSTANCE : HAS_CLASS).bindTo(type);
  }

  static MethodHandle isa(DynClass isa) {
    return HAS_ISA.bindTo(isa);
  }

  /** Two runtimes may share a closure's JVM class, so the isa is tested too. */
  static MethodHandle closure(Class<?> type, DynClass isa) {
    return insertArguments(IS_CLOSURE, 0, type, isa);
  }

  /** It reads no mutable state, so it costs nothing where the JIT sees the closure being made. */
  static MethodHandle anyClosure(DynClass isa) {
    return IS_ANY_CLOSURE.bindTo(isa);
  }

  static MethodHandle leadsTo(Target target) {
    int lane = target.message.guardLane();
    // Testing for the type that the method will cast to, the JIT drops that cast.
    Class<?> wanted = requireNonNull(target.implementation).selfType();
    Class<?> self = DynObject.class.isAssignableFrom(wanted) ? wanted : DynObject.class;
    MethodHandle always =
        dropArguments(MethodHandles.constant(boolean.class, true), 0, Object.class);
    return guardWithTest(
        insertArguments(HAS_TARGET, 0, target, lane, self),
        always,
        insertArguments(FINDS_TARGET, 0, target, lane));
  }

  static @Nullable MethodHandle forJava(
      DynClass isa, JavaClasses.Kind kind, boolean primitiveReceiver) {
    Class<?> type = kind.type();
    if (type == null) {
      return identical(null);
    } else if (kind.value() != null) {
      return IS_EQUAL.bindTo(kind.value());
    } else if (!kind.byValue().isEmpty()) {
      return HAS_JAVA_ISA.bindTo(isa);
    }
    return primitiveReceiver ? null : exactClass(type);
  }

  static boolean isSame(@Nullable Object expected, @Nullable Object receiver) {
    return receiver == expected;
  }

  static boolean isEqual(Object expected, @Nullable Object receiver) {
    return receiver != null
        && receiver.getClass() == expected.getClass()
        && expected.equals(receiver);
  }

  static boolean hasClass(Class<?> expected, @Nullable Object receiver) {
    return receiver != null && receiver.getClass() == expected;
  }

  static boolean hasIsa(DynClass expected, @Nullable Object receiver) {
    return receiver instanceof DynObject object && object.isa() == expected;
  }

  static boolean hasJavaIsa(DynClass expected, @Nullable Object receiver) {
    return expected.runtime().isaOf(receiver) == expected;
  }

  static boolean isClosure(Class<?> type, DynClass isa, @Nullable Object receiver) {
    return receiver != null
        && receiver.getClass() == type
        && ((Closure) receiver).closureClass == isa;
  }

  static boolean isAnyClosure(DynClass isa, @Nullable Object receiver) {
    return receiver instanceof Closure closure && closure.closureClass == isa;
  }

  static boolean hasTarget(Target expected, int lane, Class<?> self, @Nullable Object receiver) {
    return self.isInstance(receiver)
        && Lanes.get(((DynObject) self.cast(receiver)).isa(), lane) == expected;
  }

  static boolean findsTarget(Target expected, int lane, @Nullable Object receiver) {
    if (receiver instanceof DynObject object) {
      DynClass isa = object.isa();
      if (MethodCache.probe(isa, expected.message) == expected) {
        isa.cache.offerLane(lane, expected, expected);
        return true;
      }
    }
    return false;
  }
}
