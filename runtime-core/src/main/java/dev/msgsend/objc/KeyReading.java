package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.internal.RawSlots;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a class reads a key: by a getter, else an ivar or a Java member, else by
 * {@code valueForUndefinedKey:}.
 */
final class KeyReading extends Question {
  KeyReading(String key) {
    super(key);
  }

  @Override
  Implementation link(ObjcRuntime runtime, LinkRequest request) {
    Key key = Key.of(runtime, name);
    Selector getter = getter(runtime, request, key);
    if (getter != null) {
      return request.sendInstead(getter);
    } else if (JavaReceivers.isJava(request)) {
      return Implementation.of(JavaKeys.reader(request, name));
    }
    Ivar ivar = key.ivarIn(request.isa());
    if (ivar != null && opensIvars(runtime, request)) {
      return Implementation.of(ivar.getter());
    }
    return Implementation.of(call -> ivar != null && KeyValueCoding.opensIvars(call.self())
        ? ivar.get(call.self(DynObject.class))
        : call.sendSelf(KeyValueCoding.GET_UNDEFINED, name));
  }

  /**
   * A handle that does what {@code valueForKey:} does for the dynamic receivers of the request, and
   * leaves a primitive unboxed where it can.
   */
  static MethodHandle typed(ObjcRuntime runtime, LinkRequest request, Key key) {
    Selector valueForKey = runtime.selector(KeyValueCoding.GET);
    if (!runtime.originals.serve(request, valueForKey)) {
      return insertArguments(Sender.of(valueForKey, 1).handle(), 1, key.name);
    }
    Selector getter = getter(runtime, request, key);
    Ivar ivar = key.ivarIn(request.isa());
    if (getter != null) {
      Class<?> type = request.find(getter).orElseThrow().signature().resultType();
      MethodType call = methodType(RawSlots.isRaw(type) ? type : Object.class, Object.class);
      return Sender.of(Message.of(getter, call)).handle();
    }
    return ivar != null && opensIvars(runtime, request)
        ? ivar.getter().asType(ivar.getter().type().erase())
        : Sender.of(key.reader()).handle();
  }

  private static @Nullable Selector getter(ObjcRuntime runtime, LinkRequest request, Key key) {
    DynMethod getter = key.accessor(request, key.getters, 0);
    // An ivar called description or hash holds data, which the root's method would hide.
    boolean yields = getter != null
        && ObjectMethods.declares(key.name)
        && runtime.originals.includes(Optional.of(getter))
        && key.ivarIn(request.isa()) != null
        && opensIvars(runtime, request);
    return getter == null || yields ? null : getter.selector();
  }

  /** Whether the class is sure to let keys reach its ivars. */
  static boolean opensIvars(ObjcRuntime runtime, LinkRequest request) {
    return runtime.originals.serveClassOf(request, runtime.selector(KeyValueCoding.OPENS_IVARS));
  }
}
