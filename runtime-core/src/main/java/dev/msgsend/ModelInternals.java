package dev.msgsend;

import dev.msgsend.layout.FieldLayout;
import dev.msgsend.layout.NumberBox;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.ClassField;
import dev.msgsend.spi.GlobalSource;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.Internals;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows inline caches and the body compiler what they need of the model's private side. */
final class ModelInternals implements Internals {

  @Override
  public void exportTo(Module module) {
    ModelInternals.class.getModule().addExports(Internals.class.getPackageName(), module);
    ModelInternals.class.getModule().addExports(NumberBox.class.getPackageName(), module);
    ModelInternals.class.getModule().addExports("dev.msgsend.cases", module);
  }

  @Override
  public Implementation implementation(MethodCode code, Signature signature) {
    return new Implementation(code, signature);
  }

  @Override
  public Implementation compiled(
      MethodHandle handle, Signature signature, Predicate<Field> fields) {
    Implementation made = Implementation.of(handle, signature);
    ((HandleCode) made.code).fields = fields;
    return made;
  }

  @Override
  public void checkChangeable(DynClass dynClass) {
    dynClass.checkChangeable();
  }

  @Override
  public boolean isUndefined(Selector selector, Object receiver) {
    return selector.runtime().isaOf(receiver).find(selector).undefined;
  }

  @Override
  public Ivar ivarForReload(DynClass dynClass, String name, Class<?> type) {
    return Reloading.ivarFor(dynClass, name, type);
  }

  @Override
  public void reload(
      DynClass dynClass,
      List<Ivar> ivars,
      Map<String, Implementation> methods,
      List<Ivar> classIvars,
      Map<String, Implementation> classMethods) {
    Reloading.reload(dynClass, ivars, methods, classIvars, classMethods);
  }

  @Override
  public DynClass isaOf(Message message, @Nullable Object receiver) {
    return message.isaOf(receiver);
  }

  @Override
  public boolean runsAnswer(Message access, @Nullable Object receiver) {
    if (asksFirst(access) && access.target(receiver).code() instanceof BuiltIn.Reads reads) {
      return runsAnswer(reads.read(), receiver);
    }
    return access.needsAnswer(receiver)
        && (access.key.kind != Message.Kind.SET_FIELD
            || !(access.target(receiver).code() instanceof BuiltIn.Stores));
  }

  @Override
  public boolean isSuper(Message message) {
    return message.isSuper();
  }

  @Override
  public Answer.Linked link(Message message, DynClass isa) {
    return Linker.link(message, isa, null).linked();
  }

  @Override
  public Answer.@Nullable Linked cached(Message message, DynClass isa) {
    return linked(isa.runtime() == message.selector().runtime() ? isa.cache.entry(message) : null);
  }

  @Override
  public @Nullable Answer fixedAnswer(Message access) {
    return access.fixedTarget();
  }

  @Override
  public Answer anyClosure(Message call) {
    return call.ownTarget();
  }

  @Override
  public MethodHandle handleForOneCall(Message message, @Nullable Object receiver) {
    return message.handleForOneCall(receiver);
  }

  @Override
  public MethodHandle perContext(MethodHandle cold, Function<MethodContext, MethodHandle> linker) {
    return MethodContext.perContext(cold, linker);
  }

  @Override
  public boolean asksForMissingGlobals(DynRuntime runtime) {
    return runtime.policy instanceof OpenPolicy;
  }

  @Override
  public List<Global> setGlobalSource(DynRuntime runtime, GlobalSource source) {
    synchronized (runtime.lock) {
      if (runtime.globalSource != null) {
        throw new IllegalArgumentException("the runtime belongs to another script engine");
      }
      runtime.globalSource = source;
      return runtime.globals.living();
    }
  }

  @Override
  public Global newGlobal(DynRuntime runtime, String name) {
    Global made = new Global(runtime, name, null);
    made.unload();
    return made;
  }

  @Override
  public void unload(Global global) {
    global.unload();
  }

  @Override
  public Assumption allOf(DynRuntime runtime, List<Assumption> parts) {
    return Assumption.allOf(runtime.lock, parts);
  }

  @Override
  public @Nullable Assumption whileLive(DynClass isa) {
    return isa.whileLive();
  }

  @Override
  public @Nullable Assumption whileOnlyFor(Class<?> jvmClass, DynClass isa) {
    return ExactClass.of(jvmClass).whileOnlyFor(isa);
  }

  @Override
  public @Nullable Assumption whileNoneHas(DynClass isa, String field) {
    return FieldNames.whileNoneHas(isa, field);
  }

  @Override
  public DynClass closureClassOf(Closure closure) {
    return closure.closureClass;
  }

  @Override
  public int markOf(Answer answer) {
    return ((Target) answer).key.selector.runtime().marks.of((Target) answer);
  }

  @Override
  public boolean isMarked(DynClass isa, int mark) {
    return Marks.isSet(isa, mark);
  }

  @Override
  public boolean findAndMark(DynClass isa, Answer answer) {
    return Marks.findAndSet(isa, (Target) answer);
  }

  @Override
  public @Nullable InlineObject holderOf(DynObject object) {
    return object.holder();
  }

  @Override
  public FieldLayout successor(
      DynObject object, FieldLayout layout, String field, @Nullable Object value) {
    return FieldProfile.of(object).successor(layout, field, value);
  }

  @Override
  public boolean advance(DynObject object, FieldLayout from, FieldLayout next, String field) {
    return Fields.advance(object, from, next, field);
  }

  @Override
  public @Nullable ObjectState stateOf(InlineObject holder) {
    return ((DynObject) holder).state();
  }

  @Override
  public ObjectState ensureState(InlineObject holder) {
    return ((DynObject) holder).ensureState();
  }

  @Override
  public @Nullable Object findField(DynObject object, String field) {
    return Fields.find(object, field);
  }

  @Override
  public @Nullable DynObject prototypeOf(DynClass isa) {
    return isa.prototype;
  }

  @Override
  public @Nullable Assumption whileUnchanged(Global global) {
    return global.pin();
  }

  @Override
  public @Nullable InlineObject cellOf(Global global) {
    return global.cell();
  }

  @Override
  public Answer.@Nullable Linked linkCall(Message call, Closure closure, boolean mayLink) {
    return ClosureCall.link(call, closure, mayLink);
  }

  @Override
  public Told howTold(DynClass isa) {
    JavaKind java = isa.javaKind;
    if (java == null) {
      return Told.BY_ISA;
    } else if (java.value != null) {
      return Told.BY_VALUE;
    } else if (!java.byValue.isEmpty()) {
      return Told.BY_LOOKUP;
    }
    return java.foreign ? Told.BY_FOREIGN_CLASS : Told.BY_JVM_CLASS;
  }

  private static Answer.@Nullable Linked linked(MethodCache.@Nullable Entry entry) {
    return entry == null ? null : entry.linked();
  }

  @Override
  public DynClass isaOf(DynRuntime runtime, @Nullable Object value) {
    return runtime.isaOf(value);
  }

  @Override
  public int parameterCount(Signature signature) {
    return signature.parameters.all.length;
  }

  @Override
  public List<Class<?>> typesBoundTo(DynClass dynClass) {
    return dynClass.runtime().javaClasses.typesBoundTo(dynClass);
  }

  @Override
  public DynObject copyWithoutPeer(DynObject original) {
    return DynObjects.copyWithoutPeer(original);
  }

  @Override
  public DynClass buildUnregistered(ClassDraft draft) {
    return draft.build();
  }

  @Override
  public @Nullable Assumption whileInstancesStay(DynClass isa) {
    return isa.storage.whileInstancesStay(isa.runtime());
  }

  @Override
  public DynClass isaWithNoFence(DynObject object) {
    return object.isaWithNoFence();
  }

  @Override
  public ClassCastException notAClosure(@Nullable Object callee) {
    return ClosureCall.notAClosure(callee);
  }

  @Override
  public void setJavaLinker(
      DynRuntime runtime, Function<LinkRequest, Optional<Implementation>> linker) {
    runtime.javaClasses.setLinker(linker);
  }

  @Override
  public MethodHandle missHandle(LinkRequest request) {
    return request.target(request.selector().runtime().policy.miss(request)).handle();
  }

  @Override
  public Optional<Selector> selectorFor(DynRuntime runtime, String javaMethod) {
    return runtime.options().javaSelectors().nameFor(javaMethod).map(runtime::selector);
  }

  @Override
  public void resume(Home home) {
    home.thread = Thread.currentThread();
  }

  @Override
  public Message ivarAccess(Selector name, MethodType callType) {
    return Message.of(
        name,
        callType.changeParameterType(0, Object.class),
        callType.parameterCount() == 1 ? Message.Kind.GET_IVAR : Message.Kind.SET_IVAR);
  }

  @Override
  public @Nullable ClassField classField(
      DynClass owner, String field, List<Assumption> assumptions) {
    return ClassFields.of(owner).find(field, assumptions);
  }

  @Override
  public boolean asksFirst(Message read) {
    return read.key.kind == Message.Kind.READ_FIELD;
  }

  @Override
  public Assumption whileSameAncestors(DynClass isa) {
    return Assumption.allOf(isa.runtime().lock, isa.ancestry.wholeListUnchanged());
  }

  @Override
  public void adoptUnshared(DynObject owner, InlineObject annex) {
    owner.adoptUnshared(annex);
  }
}
