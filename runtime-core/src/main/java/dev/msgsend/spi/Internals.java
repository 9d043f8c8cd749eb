package dev.msgsend.spi;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The private side of one runtime. */
public interface Internals {
  /** That of the runtime, which registered it as a service when it was made. */
  @SuppressWarnings("NullAway") // The factory is never needed.
  static Internals of(DynRuntime runtime) {
    return runtime.service(Internals.class, null);
  }

  /** Lets generated code in {@code module} use this package. */
  void exportTo(Module module);

  /** Whether a read of a global that is not set runs the policy. */
  boolean asksForMissingGlobals();

  /** The code as an implementation. */
  Implementation implementation(MethodCode code, Signature signature);

  /** A compiled body as an implementation, with a test for the ivars' fields that it uses. */
  Implementation compiled(MethodHandle handle, Signature signature, Predicate<Field> fields);

  /** Throws if the class is hidden or has been disposed of. */
  void checkChangeable(DynClass dynClass);

  /** The ivar that the class will have under this name and type, once it is reloaded with it. */
  Ivar ivarForReload(DynClass dynClass, String name, Class<?> type);

  /** Replaces all the ivars and methods of a class and its metaclass, at once or not at all. */
  void reload(
      DynClass dynClass,
      List<Ivar> ivars,
      Map<String, Implementation> methods,
      List<Ivar> classIvars,
      Map<String, Implementation> classMethods);

  /** Whether a search for the selector ends at a table that undefines it for the receiver. */
  boolean isUndefined(Selector selector, Object receiver);

  /** The Java types that are bound to the class, and those of the values that are. */
  List<Class<?>> typesBoundTo(DynClass dynClass);

  /** What {@link dev.msgsend.DynObjects#copy} makes of an object that has no peer. */
  DynObject copyWithoutPeer(DynObject original);

  /** The class whose method cache answers the message for the receiver. */
  DynClass isaOf(Message message, @Nullable Object receiver);

  /** What the message runs for instances of the class. It may run the policy. */
  Answer link(Message message, DynClass isa);

  /** The same if the method cache has it, and otherwise null. It runs no code of the language's. */
  @Nullable
  Answer cached(Message message, DynClass isa);

  /** How to recognize receivers like this one. Call it after {@link #link}. */
  ReceiverTest test(DynClass isa, @Nullable Object receiver);

  /**
   * Where a read or a write of a field goes in objects like this one. Null if the field has no slot
   * there, or the policy is not known to store it. It runs no code of the language's.
   */
  @Nullable
  FieldPlace place(Message access, InlineObject object);

  /**
   * Whether a read or a write of a field is known to run the policy's answer for this receiver.
   * {@link #link} then gives that answer, with an assumption if the class alone decides it.
   */
  boolean runsAnswer(Message access, @Nullable Object receiver);

  /** What made the value, if it is a bound method. */
  @Nullable
  MethodBinder binderOf(@Nullable Object value);

  /** The receiver in a bound method. */
  @Nullable
  Object selfOf(Object boundMethod);

  /** What a slot outside the object holds. */
  @Nullable
  Object loadOutside(InlineObject object, int slot);

  /** Fills a slot outside the object. */
  void storeOutside(InlineObject object, int slot, Object content);
}
