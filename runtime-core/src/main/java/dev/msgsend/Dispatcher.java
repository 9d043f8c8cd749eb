package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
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
import java.lang.invoke.MethodHandles.Lookup;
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
    Lookup here = MethodHandles.lookup();
    MethodHandle ofTarget = guardWithTest(
        Handles.find(here, Target.class, "isWorthAHandle"),
        filterArguments(
            MethodHandles.exactInvoker(type), 0, Handles.find(here, Target.class, "handle")),
        Target.boxedCall(type));
    MethodHandle target = Handles.find(here, Message.class, "target").bindTo(message);
    MethodHandle byHandle =
        foldArguments(ofTarget, target.asType(methodType(Target.class, type.parameterType(0))));
    if (!Thunk.fits(type)) {
      return byHandle;
    }
    int line = FrontCache.assign(message);
    MethodHandle lookup = insertArguments(
        Handles.find(MethodHandles.lookup(), message.isSuper() ? "findThunk" : "thunkFor"),
        0,
        message.key,
        line);
    MethodHandle call = guardWithTest(
        Handles.find(MethodHandles.lookup(), Objects.class, "nonNull")
            .asType(methodType(boolean.class, Thunk.class)),
        Thunk.caller(type),
        dropArguments(byHandle, 0, Thunk.class));
    return foldArguments(call, lookup.asType(methodType(Thunk.class, type.parameterType(0))));
  }

  static @Nullable Thunk thunkFor(MessageKey key, int line, @Nullable Object receiver) {
    if (receiver instanceof DynObject object) {
      Thunk thunk = FrontCache.get(object.isa(), line);
      if (thunk != null && thunk.key == key) {
        return thunk;
      }
    }
    return findThunk(key, line, receiver);
  }

  /**
   * Null until the message is cached for the receiver's class, and has been called often enough to
   * pay for a thunk.
   */
  static @Nullable Thunk findThunk(MessageKey key, int line, @Nullable Object receiver) {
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
    FrontCache.offer(isa, line, target, thunk);
    return thunk;
  }

  /**
   * Eight fields of each class, as the lines of a cache in front of its method cache, for
   * megamorphic sites. A site knows its line as a constant, so it reaches its {@link Thunk} in one
   * load, where the table takes four in a row. After a mispredicted call the processor cannot run
   * such loads ahead of time, so each one adds its full latency.
   *
   * <p>A line goes to the first message that asks, until its entry leaves the cache; the others use
   * the table.
   */
  static final class FrontCache {
    static final int COUNT = 8;

    private FrontCache() {}

    /** Deals the lines out in turn. */
    static int assign(Message message) {
      return Math.floorMod(message.selector().runtime().lineCount.getAndIncrement(), COUNT);
    }

    static @Nullable Thunk get(DynClass isa, int line) {
      return switch (line) {
        case 0 -> isa.line0;
        case 1 -> isa.line1;
        case 2 -> isa.line2;
        case 3 -> isa.line3;
        case 4 -> isa.line4;
        case 5 -> isa.line5;
        case 6 -> isa.line6;
        default -> isa.line7;
      };
    }

    /** Puts the target's thunk in the line, if that is free and the target is still cached. */
    static void offer(DynClass isa, int line, Target target, Thunk thunk) {
      if (get(isa, line) == null) {
        synchronized (isa.runtime().lock) {
          if (MethodCache.probe(isa, target.key) == target) {
            set(isa, line, thunk);
          }
        }
      }
    }

    private static void set(DynClass isa, int line, @Nullable Thunk thunk) {
      switch (line) {
        case 0 -> isa.line0 = thunk;
        case 1 -> isa.line1 = thunk;
        case 2 -> isa.line2 = thunk;
        case 3 -> isa.line3 = thunk;
        case 4 -> isa.line4 = thunk;
        case 5 -> isa.line5 = thunk;
        case 6 -> isa.line6 = thunk;
        default -> isa.line7 = thunk;
      }
    }

    /** Empties the lines of a message. Call under the runtime's lock. */
    static void clear(DynClass isa, MessageKey key) {
      for (int line = 0; line < COUNT; line++) {
        Thunk thunk = get(isa, line);
        if (thunk != null && thunk.key == key) {
          set(isa, line, null);
        }
      }
    }
  }
}
