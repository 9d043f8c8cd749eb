package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Thunk;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds the handle that makes a send through the method cache: the whole of a megamorphic site.
 */
final class Dispatcher {
  /**
   * Below the 127 calls after which the JDK spins a class of its own for a handle that is not a
   * constant.
   */
  private static final int CALLS_BEFORE_THUNK = 100;

  private Dispatcher() {}

  static MethodHandle of(Message message) {
    MethodType type = message.callType();
    Target fixed = message.fixedTarget();
    MethodHandle answer = fixed != null ? fixed.handle() : byClass(message);
    if (message.key.kind == Message.Kind.GET_FIELD) {
      MethodHandle give = Conversions.adapt(
          MethodHandles.identity(Object.class), type, "the field " + message.selector());
      return ifField(message.selector(), dropArguments(give, 1, Object.class), answer);
    } else if (message.key.isCall() && !type.parameterType(0).isPrimitive()) {
      return guardWithTest(
          GuardChain.instanceOf(Closure.class), message.ownTarget().handle(), answer);
    }
    return answer;
  }

  /**
   * Runs {@code found} with the value of the receiver's field in front, or else {@code missing}.
   */
  static MethodHandle ifField(Selector name, MethodHandle found, MethodHandle missing) {
    MethodHandle find =
        insertArguments(Handles.find(MethodHandles.lookup(), Fields.class, "find"), 1, name.name());
    return foldArguments(
        guardWithTest(
            GuardChain.identical(DynRuntime.ABSENT),
            dropArguments(missing, 0, Object.class),
            found),
        find);
  }

  private static MethodHandle byClass(Message message) {
    MethodType type = message.callType();
    MethodHandle byHandle = Handles.callSelected(
        Handles.find(MethodHandles.lookup(), Message.class, "answerHandle").bindTo(message), type);
    if (!Thunk.fits(type)) {
      return byHandle;
    }
    int lane = Lanes.assign(message);
    MethodHandle lookup = insertArguments(
        Handles.find(MethodHandles.lookup(), message.isSuper() ? "findThunk" : "thunkFor"),
        0,
        message.key,
        lane);
    MethodHandle call = guardWithTest(
        Handles.find(MethodHandles.lookup(), Objects.class, "nonNull")
            .asType(methodType(boolean.class, Thunk.class)),
        Thunk.caller(type),
        dropArguments(byHandle, 0, Thunk.class));
    return foldArguments(call, lookup.asType(methodType(Thunk.class, type.parameterType(0))));
  }

  static @Nullable Thunk thunkFor(MessageKey key, int lane, @Nullable Object receiver) {
    if (receiver instanceof DynObject object) {
      Thunk thunk = Lanes.get(object.isa(), lane);
      if (thunk != null && thunk.key == key) {
        return thunk;
      }
    }
    return findThunk(key, lane, receiver);
  }

  /**
   * Null until the message is cached for the receiver's class, and has been called often enough to
   * pay for a thunk.
   */
  static @Nullable Thunk findThunk(MessageKey key, int lane, @Nullable Object receiver) {
    DynClass isa = key.isaOf(receiver);
    Target target = (Target) MethodCache.probe(isa, key);
    if (target == null) {
      return null;
    }
    Thunk thunk = target.thunk;
    if (thunk == null) {
      if (++target.megamorphicCalls < CALLS_BEFORE_THUNK) {
        return null;
      }
      thunk = Thunk.of(key, target.handle());
      target.thunk = thunk;
    }
    Lanes.offer(isa, lane, target, thunk);
    return thunk;
  }
}
