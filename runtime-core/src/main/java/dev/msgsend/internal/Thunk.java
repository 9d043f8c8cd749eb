package dev.msgsend.internal;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A handle behind a virtual call. Calling a handle that is not a constant takes five dependent
 * loads and runs the method out of line; a thunk holds its handle as a constant, so the JIT
 * compiles the method into it.
 *
 * <p>All thunks have one shape. References go in {@code a} to {@code c} and primitives in {@code p}
 * and {@code q}, each in the order of the call, and the spare places hold nil or zero. Calls that
 * need more places use no thunk.
 */
public abstract class Thunk {
  private static final int REFERENCES = 4;
  private static final int PRIMITIVES = 2;

  /** The key of the message that it answers. */
  public final Object key;

  Thunk(Object key) {
    this.key = key;
  }

  abstract Object call(Object self, Object a, Object b, Object c, long p, long q) throws Throwable;

  abstract long callRaw(Object self, Object a, Object b, Object c, long p, long q) throws Throwable;

  public static boolean fits(MethodType type) {
    long primitives = type.parameterList().stream().filter(Class::isPrimitive).count();
    return primitives <= PRIMITIVES && type.parameterCount() - primitives <= REFERENCES;
  }

  public static Thunk of(Object key, MethodHandle handle) {
    MethodType type = handle.type();
    MethodType shape = invoker(type).type().dropParameterTypes(0, 1);
    MethodHandle body = RawSlots.isRaw(type.returnType())
        ? filterReturnValue(handle, RawSlots.encoder(type.returnType()))
        : handle.asType(type.changeReturnType(Object.class));
    body = filterArguments(body, 0, codecs(type, RawSlots::decoder));
    Lookup copy = Templates.copy(
        MethodHandles.lookup(), ThunkTemplate.class, permuteArguments(body, shape, places(type)));
    try {
      return (Thunk) copy.findConstructor(copy.lookupClass(), methodType(void.class, Object.class))
          .invoke(key);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /** A handle that takes a thunk and then the parameters of {@code type}. */
  public static MethodHandle caller(MethodType type) {
    List<Integer> places = Arrays.stream(places(type)).boxed().toList();
    MethodHandle call = invoker(type);
    for (int place = REFERENCES + PRIMITIVES - 1; place >= 0; place--) {
      if (!places.contains(place)) {
        call = insertArguments(
            call, place + 1, Conversions.zero(place < REFERENCES ? Object.class : long.class));
      }
    }
    int[] sources = IntStream.concat(
            IntStream.of(0), places.stream().sorted().mapToInt(place -> places.indexOf(place) + 1))
        .toArray();
    List<Class<?>> slots = new ArrayList<>(List.of(Thunk.class));
    type.parameterList()
        .forEach(parameter -> slots.add(parameter.isPrimitive() ? long.class : Object.class));
    call = permuteArguments(call, methodType(call.type().returnType(), slots), sources);
    call = filterArguments(call, 1, codecs(type, RawSlots::encoder));
    return RawSlots.isRaw(type.returnType())
        ? filterReturnValue(call, RawSlots.decoder(type.returnType()))
        : call.asType(type.insertParameterTypes(0, Thunk.class));
  }

  private static MethodHandle invoker(MethodType type) {
    return RawSlots.isRaw(type.returnType())
        ? Handles.find(MethodHandles.lookup(), "callRaw")
        : Handles.find(MethodHandles.lookup(), "call");
  }

  private static @Nullable MethodHandle[] codecs(
      MethodType type, Function<Class<?>, MethodHandle> codec) {
    return type.parameterList().stream()
        .map(each -> each.isPrimitive() ? codec.apply(each) : null)
        .toArray(MethodHandle[]::new);
  }

  /** For each parameter, its place in the common shape. */
  private static int[] places(MethodType type) {
    int[] places = new int[type.parameterCount()];
    int reference = 0;
    int primitive = REFERENCES;
    for (int i = 0; i < places.length; i++) {
      places[i] = type.parameterType(i).isPrimitive() ? primitive++ : reference++;
    }
    return places;
  }
}
