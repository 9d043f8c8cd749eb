package dev.msgsend.link;

import dev.msgsend.Message;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.site.SendSite;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * A record, because HotSpot trusts a record's fields: in a constant sender the handles are
 * constants too.
 */
record SiteSender(
    Message message, int count, MethodHandle handle, MethodHandle boxed, MethodHandle spreader)
    implements Sender {
  static SiteSender of(Message message) {
    MethodHandle handle = SendSite.invoker(message);
    int count = handle.type().parameterCount() - 1;
    MethodHandle boxed =
        Conversions.adapt(handle, handle.type().generic(), message.selector().name());
    return new SiteSender(message, count, handle, boxed, boxed.asSpreader(Object[].class, count));
  }

  @Override
  public @Nullable Object send(@Nullable Object receiver) {
    try {
      return (Object) taking(0).invokeExact(receiver);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object send(@Nullable Object receiver, @Nullable Object a) {
    try {
      return (Object) taking(1).invokeExact(receiver, a);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object send(@Nullable Object receiver, @Nullable Object a, @Nullable Object b) {
    try {
      return (Object) taking(2).invokeExact(receiver, a, b);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object send(
      @Nullable Object receiver, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
    try {
      return (Object) taking(3).invokeExact(receiver, a, b, c);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  @Override
  public @Nullable Object sendWith(@Nullable Object receiver, @Nullable Object... arguments) {
    taking(arguments.length);
    try {
      return (Object) spreader.invokeExact(receiver, arguments);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  private MethodHandle taking(int given) {
    if (given != count) {
      throw new IllegalArgumentException(
          this + " was made for " + count + " arguments but got " + given);
    }
    return boxed;
  }

  @Override
  public String toString() {
    return "the sender of " + message.selector();
  }
}
