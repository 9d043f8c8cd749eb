package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.LinkRequest;
import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a class writes a key: by a setter, else an ivar or a Java member, else by
 * {@code setValue:forUndefinedKey:}. Observers hear of it once, whichever it is.
 */
final class KeyWriting extends Question {
  KeyWriting(String key) {
    super(key);
  }

  @Override
  Implementation link(ObjcRuntime runtime, LinkRequest request) {
    Key key = Key.of(runtime, name);
    DynMethod setter = key.accessor(request, key.setters, 1);
    if (setter != null) {
      Selector selector = setter.selector();
      Class<?> type = setter.signature().parameterTypes().get(0);
      return type == Object.class ? request.sendInstead(selector) : converting(selector, type);
    } else if (JavaReceivers.isJava(request)) {
      return Implementation.of(
          call -> JavaKeys.setMember(runtime, call.self(Object.class), name, call.argument(0)));
    }
    Ivar ivar = key.ivarIn(request.isa());
    boolean open = ivar != null && KeyReading.opensIvars(runtime, request);
    return Implementation.of(
        call -> ivar != null && (open || KeyValueCoding.opensIvars(call.self()))
            ? setIvar(call.self(DynObject.class), ivar, call.argument(0))
            : setUndefined(runtime, call.self(), call.argument(0)));
  }

  /** A value that has the setter's type already goes through a call site. */
  private Implementation converting(Selector setter, Class<?> type) {
    MethodHandle fits = Handles.find(MethodHandles.lookup(), "fits").bindTo(Types.boxed(type));
    MethodHandle converts =
        insertArguments(Handles.find(MethodHandles.lookup(), "sendSetter"), 1, name, setter, type);
    return Implementation.of(guardWithTest(fits, Sender.of(setter, 1).handle(), converts));
  }

  static boolean fits(Class<?> boxed, @Nullable Object self, @Nullable Object value) {
    return boxed.isInstance(value);
  }

  /** Sends a setter the value as a {@code type}, unless that is primitive and the value is nil. */
  static @Nullable Object sendSetter(
      @Nullable Object self, String key, Selector setter, Class<?> type, @Nullable Object value) {
    return value == null && type.isPrimitive()
        ? setNil(setter.runtime(), self, key)
        : setter.send(self, KeyNumbers.convert(value, type));
  }

  private @Nullable Object setIvar(DynObject self, Ivar ivar, @Nullable Object value) {
    if (value == null && ivar.type().isPrimitive()) {
      return setNil(self.isa().runtime(), self, name);
    }
    return KeyValueObserving.change(self, name, () -> {
      ivar.set(self, KeyNumbers.convert(value, ivar.type()));
      return null;
    });
  }

  private @Nullable Object setUndefined(
      ObjcRuntime runtime, @Nullable Object self, @Nullable Object value) {
    Supplier<@Nullable Object> hook =
        () -> runtime.send(self, KeyValueCoding.SET_UNDEFINED, value, name);
    return self instanceof DynObject object
        ? KeyValueObserving.changeOnce(object, name, hook)
        : hook.get();
  }

  private static @Nullable Object setNil(DynRuntime runtime, @Nullable Object self, String key) {
    return runtime.send(self, KeyValueCoding.SET_NIL, key);
  }
}
