package dev.msgsend;

import static java.lang.invoke.MethodHandles.exactInvoker;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Builds the handle that makes a send through the method cache: the whole of a megamorphic site.
 */
final class Dispatcher {
  private static final MethodHandle TARGET = Handles.find(MethodHandles.lookup(), "target");
  private static final MethodHandle SUPER_TARGET =
      Handles.find(MethodHandles.lookup(), "superTarget");
  private static final MethodHandle HAS_THUNK = Handles.find(MethodHandles.lookup(), "hasThunk");
  private static final MethodHandle THUNK = Handles.find(MethodHandles.lookup(), "thunk");
  private static final MethodHandle HANDLE = Handles.find(MethodHandles.lookup(), "handle");
  private static final MethodHandle COUNTED_HANDLE =
      Handles.find(MethodHandles.lookup(), Target.class, "countedHandle");

  private Dispatcher() {}

  static MethodHandle of(Message message) {
    MethodType type = message.callType();
    MethodHandle call = Thunk.fits(type)
        ? guardWithTest(
            HAS_THUNK,
            filterArguments(Thunk.caller(type), 0, THUNK),
            filterArguments(exactInvoker(type), 0, COUNTED_HANDLE))
        : filterArguments(exactInvoker(type), 0, HANDLE);
    MethodHandle lookup = message.isSuper()
        ? SUPER_TARGET.bindTo(message)
        : insertArguments(TARGET, 0, message, message.hash);
    return foldArguments(call, lookup.asType(methodType(Target.class, type.parameterType(0))));
  }

  static Target target(Message message, int hash, @Nullable Object receiver) {
    DynClass isa = receiver instanceof DynObject object ? object.isa() : message.isaOf(receiver);
    Target target = MethodCache.probe(isa, message, hash);
    return target != null ? target : Linker.link(message, isa, null).target;
  }

  static Target superTarget(Message message, @Nullable Object receiver) {
    return message.target(receiver);
  }

  static boolean hasThunk(Target target) {
    return target.thunk != null;
  }

  static @Nullable Thunk thunk(Target target) {
    return target.thunk;
  }

  static MethodHandle handle(Target target) {
    return target.handle;
  }
}
