package dev.msgsend.spi;

import dev.msgsend.Assumption;
import dev.msgsend.ClassDraft;
import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Global;
import dev.msgsend.Home;
import dev.msgsend.Implementation;
import dev.msgsend.Ivar;
import dev.msgsend.LinkRequest;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.ObjectState;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The private side of the model. Java has no friend packages, so this stands in for them. */
public interface Internals {
  /** The one instance. It is a constant, so the JIT inlines its methods. */
  Internals MODEL = load();

  private static Internals load() {
    try {
      Constructor<?> make = Class.forName("dev.msgsend.ModelInternals").getDeclaredConstructor();
      make.setAccessible(true);
      return (Internals) make.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot reach the object model", e);
    }
  }

  /** Lets generated code in {@code module} use this package. */
  void exportTo(Module module);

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

  /** The drafted class, of which the policy hears nothing, so that no program finds it by name. */
  DynClass buildUnregistered(ClassDraft draft);

  /**
   * Whether a read or a write of a field is known to run the policy's answer for this receiver.
   * {@link #link} then gives that answer, with an assumption if the class alone decides it.
   */
  boolean runsAnswer(Message access, @Nullable Object receiver);

  /**
   * Sets who answers a send to a Java object when no dynamic method does. An empty answer leaves
   * the miss to the policy. It replaces the previous linker, also at warm sites.
   */
  void setJavaLinker(DynRuntime runtime, Function<LinkRequest, Optional<Implementation>> linker);

  /** What the policy runs on a miss, for a Java linker that answers only some of the receivers. */
  MethodHandle missHandle(LinkRequest request);

  /**
   * The selector that is named for {@code equals}, {@code hashCode}, {@code toString} or
   * {@code compareTo}.
   */
  Optional<Selector> selectorFor(DynRuntime runtime, String javaMethod);

  /** Makes a home live on this thread, for an activation that was suspended and goes on here. */
  void resume(Home home);

  // Answers

  /** A read of the receiver's ivar, or if the call type has a value a write. */
  Message ivarAccess(Selector name, MethodType callType);

  /** The class whose method cache answers the message for the receiver. */
  DynClass isaOf(Message message, @Nullable Object receiver);

  DynClass isaOf(DynRuntime runtime, @Nullable Object value);

  boolean isSuper(Message message);

  /** What the message runs for instances of the class. It may run the policy. */
  Answer.Linked link(Message message, DynClass isa);

  /** The same if the method cache has it, and otherwise null. It runs no code of the language's. */
  Answer.@Nullable Linked cached(Message message, DynClass isa);

  /** What a field's message runs for every class, or null if the policy is asked. */
  @Nullable
  Answer fixedAnswer(Message access);

  /** What a call of any closure runs: a virtual call, which matches the arguments each time. */
  Answer anyClosure(Message call);

  /** What a call runs for closures with the name, the signature and the class of this one. */
  Answer.@Nullable Linked linkCall(Message call, Closure closure, boolean mayLink);

  /** What the message runs for the receiver now, as a handle that is cheap to get. */
  MethodHandle handleForOneCall(Message message, @Nullable Object receiver);

  /**
   * A handle like {@code cold} that runs what {@code linker} gave for the context in its first
   * argument, once that context is in frequent use. It takes no lock and allocates nothing, and for
   * a mixin's method that is being inlined it costs nothing at all.
   */
  MethodHandle perContext(MethodHandle cold, Function<MethodContext, MethodHandle> linker);

  /** The error for a call of a value that is no closure. */
  ClassCastException notAClosure(@Nullable Object callee);

  /** Whether a read of a global that is not set runs the policy. */
  boolean asksForMissingGlobals(DynRuntime runtime);

  /** Hands the runtime's globals over to their one source, and gives those that exist. */
  List<Global> setGlobalSource(DynRuntime runtime, GlobalSource source);

  /** A global for a source to keep. It is unloaded. */
  Global newGlobal(DynRuntime runtime, String name);

  /** Makes the next read of a global ask its source. */
  void unload(Global global);

  // Assumptions

  Assumption allOf(DynRuntime runtime, List<Assumption> parts);

  /** Ends when the class is disposed of, if not before. Null if it has been. */
  @Nullable
  Assumption whileLive(DynClass isa);

  /** Holds while all instances of the JVM class have the isa. Null if they may not. */
  @Nullable
  Assumption whileOnlyFor(Class<?> jvmClass, DynClass isa);

  /** Holds until an object with the isa is given another. Null if one has been. */
  @Nullable
  Assumption whileInstancesStay(DynClass isa);

  /** Holds while no object with the isa has or inherits the field. Null if one may. */
  @Nullable
  Assumption whileNoneHas(DynClass isa, String field);

  /** Holds while the class has the ancestors that it has now. */
  Assumption whileSameAncestors(DynClass isa);

  // Recognizing receivers

  /** How the receivers of an isa are told from all others. */
  enum Told {
    BY_ISA,
    BY_JVM_CLASS,
    /** By a JVM class that must not be kept alive. */
    BY_FOREIGN_CLASS,
    /** By being equal to one bound value. */
    BY_VALUE,
    /** Only by a lookup, since other values of their type are bound. */
    BY_LOOKUP
  }

  Told howTold(DynClass isa);

  /** The isa, or one that the object has had. */
  DynClass isaWithNoFence(DynObject object);

  /** The isa of a closure, read so that the JIT can fold it where it sees the closure made. */
  DynClass closureClassOf(Closure closure);

  int parameterCount(Signature signature);

  /** The bit that a class has while its method cache holds the answer. */
  int markOf(Answer answer);

  boolean isMarked(DynClass isa, int mark);

  /** Whether the class's method cache holds the answer. If so, its bit is set. */
  boolean findAndMark(DynClass isa, Answer answer);

  // Fields and instances

  /**
   * What has the object's layout and slots: itself, or its annex. Null if it has had no need of
   * one.
   */
  @Nullable
  InlineObject holderOf(DynObject object);

  /** The layout that the object moves to from {@code layout}, to gain the field. */
  FieldLayout successor(DynObject object, FieldLayout layout, String field, @Nullable Object value);

  /** Moves it there; false if another thread moved it first. */
  boolean advance(DynObject object, FieldLayout from, FieldLayout next, String field);

  /** What a holder has outside itself, if anything. */
  @Nullable
  ObjectState stateOf(InlineObject holder);

  ObjectState ensureState(InlineObject holder);

  /** See {@link InlineObject#attach}. */
  void adoptUnshared(DynObject owner, InlineObject annex);

  /** The field of the object or of its nearest prototype that has it, or else {@code ABSENT}. */
  @Nullable
  Object findField(DynObject object, String field);

  /** The prototype of the objects with the isa. */
  @Nullable
  DynObject prototypeOf(DynClass isa);

  /**
   * The field of a class object, or null. {@code assumptions} gets one that ends before that
   * changes.
   */
  @Nullable
  ClassField classField(DynClass owner, String field, List<Assumption> assumptions);

  /** Whether a read of a field asks the policy before it looks at the object. */
  boolean asksFirst(Message read);

  // Globals

  /** Holds until the global changes. Null if it changes too often for that. */
  @Nullable
  Assumption whileUnchanged(Global global);

  /** What has the value of such a global in its first slot, for good; null for any other global. */
  @Nullable
  InlineObject cellOf(Global global);
}
