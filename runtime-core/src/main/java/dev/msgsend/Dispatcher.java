package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds the handle that makes a send through the method cache: the whole of a megamorphic site.
 */
final class Dispatcher {
  private static final MethodHandle THUNK_FOR = Handles.find(MethodHandles.lookup(), "thunkFor");
  private static final MethodHandle FIND_THUNK = Handles.find(MethodHandles.lookup(), "findThunk");
  private static final MethodHandle HANDLE_FOR =
      Handles.find(MethodHandles.lookup(), Message.class, "handleFor");
  private static final MethodHandle NON_NULL =
      Handles.find(MethodHandles.lookup(), Objects.class, "nonNull");

  private Dispatcher() {}

  static MethodHandle of(Message message) {
    MethodType type = message.callType();
    MethodHandle byHandle = Handles.callSelected(HANDLE_FOR.bindTo(message), type);
    if (!Thunk.fits(type)) {
      return byHandle;
    }
    int lane = Lanes.assign(message);
    MethodHandle lookup =
        insertArguments(message.isSuper() ? FIND_THUNK : THUNK_FOR, 0, message, lane);
    MethodHandle call = guardWithTest(
        NON_NULL.asType(methodType(boolean.class, Thunk.class)),
        Thunk.caller(type),
        dropArguments(byHandle, 0, Thunk.class));
    return foldArguments(call, lookup.asType(methodType(Thunk.class, type.parameterType(0))));
  }

  static @Nullable Thunk thunkFor(Message message, int lane, @Nullable Object receiver) {
    if (receiver instanceof DynObject object
        && Lanes.get(object.isa(), lane) instanceof Thunk thunk
        && thunk.message == message) {
      return thunk;
    }
    return findThunk(message, lane, receiver);
  }

  /**
   * Null until the message is cached for the receiver's class, and has been called often enough.
   */
  static @Nullable Thunk findThunk(Message message, int lane, @Nullable Object receiver) {
    DynClass isa = message.isaOf(receiver);
    Target target = MethodCache.probe(isa, message);
    if (target == null) {
      return null;
    }
    Thunk thunk = target.thunkIfHot();
    if (thunk != null) {
      isa.cache.offerLane(lane, target, thunk);
    }
    return thunk;
  }
}
