package dev.msgsend.host;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynObject;
import dev.msgsend.StandIn;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries arguments into a Java member and its result back. */
final class Marshal {
  static final JavaConverter NO_CONVERTER = new JavaConverter() {
    @Override
    public boolean canConvert(Request request) {
      return false;
    }

    @Override
    public Object toJava(Request request) {
      return request.object();
    }
  };

  private static final MethodHandle TO_JAVA = Handles.find(MethodHandles.lookup(), "toJava");
  private static final MethodHandle WIDEN_CHAR = Handles.find(MethodHandles.lookup(), "widenChar");
  private static final MethodHandle UNWRAP =
      Handles.find(MethodHandles.lookup(), StandIn.class, "unwrap");
  private static final Set<Class<?>> WIDER_THAN_CHAR =
      Set.of(int.class, long.class, float.class, double.class);

  private final JavaConverter converter;

  Marshal(JavaConverter converter) {
    this.converter = converter;
  }

  /** The value that overloads are chosen by: a dynamic object's peer, if it has one. */
  @Nullable
  Object seenByJava(@Nullable Object value) {
    return toJava(converter, Object.class, value);
  }

  /** Whether {@code value} is a dynamic object that can be passed as a {@code type}. */
  boolean converts(@Nullable Object value, Class<?> type) {
    return value instanceof DynObject object
        && (type.isInstance(object)
            || converter.canConvert(new JavaConverter.Request(object, type)));
  }

  /** Gives a member's handle the type of the call. Errors name {@code method}. */
  MethodHandle fit(MethodHandle member, MethodType call, String method) {
    MethodType declared = member.type();
    MethodType between = call;
    @Nullable MethodHandle[] filters = new MethodHandle[call.parameterCount()];
    for (int i = 1; i < filters.length; i++) {
      Class<?> from = call.parameterType(i);
      Class<?> to = declared.parameterType(i);
      if (WIDER_THAN_CHAR.contains(to) && (from == char.class || from == Object.class)) {
        filters[i] = WIDEN_CHAR.asType(methodType(Object.class, from));
        between = between.changeParameterType(i, Object.class);
      } else if (from == Object.class && isOpen(to) && converter != NO_CONVERTER) {
        filters[i] = insertArguments(TO_JAVA, 0, converter, to);
      }
    }
    MethodHandle handle = isOpen(declared.returnType())
        ? filterReturnValue(member.asType(declared.changeReturnType(Object.class)), UNWRAP)
        : member;
    return filterArguments(Conversions.adapt(handle, between, method), 0, filters);
  }

  /** Whether a view or peer could be of this type. Primitive and array types count as final. */
  private static boolean isOpen(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers());
  }

  static @Nullable Object toJava(JavaConverter converter, Class<?> type, @Nullable Object value) {
    return value instanceof DynObject object
        ? converter.toJava(new JavaConverter.Request(object, type))
        : value;
  }

  /** Java widens a character to a number, which a send to a dynamic method does not. */
  static @Nullable Object widenChar(@Nullable Object value) {
    return value instanceof Character character ? (Object) (int) character : value;
  }
}
