package dev.msgsend;

import dev.msgsend.layout.NumberBox;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.FieldPlace;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.Internals;
import dev.msgsend.spi.MethodBinder;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.spi.ReceiverTest;
import dev.msgsend.spi.ReceiverTest.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows the body compiler what it needs of a runtime's private side. */
record CompilerView(Policy policy) implements Internals {
  @Override
  public boolean asksForMissingGlobals() {
    return policy instanceof OpenPolicy;
  }

  @Override
  public void exportTo(Module module) {
    CompilerView.class.getModule().addExports(Internals.class.getPackageName(), module);
    CompilerView.class.getModule().addExports(NumberBox.class.getPackageName(), module);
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
    return ((FoundMethod) selector.finder().targetIn(selector.runtime().isaOf(receiver))).undefined;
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
  public Answer link(Message message, DynClass isa) {
    MethodCache.Entry entry = Linker.link(message, isa, null);
    return new CachedAnswer(
        OpenView.isByClass(message, isa) ? entry : MethodCache.Entry.once(entry.target));
  }

  @Override
  public @Nullable Answer cached(Message message, DynClass isa) {
    MethodCache.Entry entry =
        isa.runtime() == message.selector().runtime() ? isa.cache.entry(message) : null;
    return entry == null || !OpenView.isByClass(message, isa) ? null : new CachedAnswer(entry);
  }

  @Override
  public ReceiverTest test(DynClass isa, @Nullable Object receiver) {
    Guard guard = Guard.of(isa, receiver);
    Guard.Kind kind = guard.kind();
    if (kind == Guard.Kind.IDENTITY) {
      return new ReceiverTest(Kind.IDENTITY, isa, receiver, null);
    } else if (kind == Guard.Kind.EQUAL && receiver instanceof Boolean truth) {
      return new ReceiverTest(Kind.IDENTITY, isa, Boolean.valueOf(truth), null);
    } else if (kind == Guard.Kind.JVM_CLASS) {
      return new ReceiverTest(Kind.JVM_CLASS, isa, guard.expected(), guard.assumption());
    }
    boolean byIsa = kind == Guard.Kind.ISA || kind == Guard.Kind.CLOSURE;
    return new ReceiverTest(byIsa ? Kind.ISA : Kind.NONE, isa, null, null);
  }

  @Override
  public @Nullable FieldPlace place(Message access, InlineObject object) {
    return OpenView.place(access, object);
  }

  @Override
  public boolean runsAnswer(Message access, @Nullable Object receiver) {
    return OpenView.runsAnswer(access, receiver);
  }

  @Override
  public @Nullable MethodBinder binderOf(@Nullable Object value) {
    return value instanceof BoundMethod bound ? bound.binder : null;
  }

  @Override
  public @Nullable Object selfOf(Object boundMethod) {
    return BoundMethod.selfOf(boundMethod);
  }

  @Override
  public @Nullable Object loadOutside(InlineObject object, int slot) {
    return Fields.loadOutside(slot - InlineObject.MAX_SLOTS, object);
  }

  @Override
  public void storeOutside(InlineObject object, int slot, Object content) {
    Fields.storeOutside(slot - InlineObject.MAX_SLOTS, object, content);
  }
}
