package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.ClassField;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code of the library's own, made for one message. It takes that message's arguments as they stand,
 * names and block included.
 */
abstract class BuiltInCode implements MethodCode {
  /** Gives {@link DynRuntime#ABSENT}. */
  private static final class Absent implements BuiltIn.Gives {
    @Override
    public Object value() {
      return DynRuntime.ABSENT;
    }

    @Override
    public MethodHandle handle() {
      return dropArguments(MethodHandles.constant(Object.class, value()), 0, Object.class);
    }

    @Override
    public Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      return value();
    }
  }

  /** Reads a field through another message, and may call its value. */
  static final class Reading extends BuiltInCode implements BuiltIn.Reads {
    private final Message read;
    private final @Nullable Message call;

    Reading(MessageKey key, Message read, @Nullable Message call) {
      super(key);
      this.read = read;
      this.call = call;
    }

    @Override
    public Message read() {
      return read;
    }

    @Override
    public @Nullable Message call() {
      return call;
    }

    @Override
    @Nullable
    Object call(@Nullable Object self, @Nullable Object[] arguments) {
      Object value = read.send(self);
      return call == null ? value : call.send(value, arguments);
    }

    @Override
    public MethodHandle handle() {
      if (key.isLong()) {
        return super.handle();
      }
      return fit(
          call == null
              ? read.dispatcher()
              : MethodHandles.filterArguments(call.dispatcher(), 0, read.dispatcher()));
    }
  }

  /** Gives a class's field, whatever it is given. */
  static final class OfClass extends BuiltInCode implements BuiltIn.GivesClassField {
    private final ClassField field;

    OfClass(MessageKey key, ClassField field) {
      super(key);
      this.field = field;
    }

    @Override
    public ClassField field() {
      return field;
    }

    @Override
    @Nullable
    Object call(@Nullable Object self, @Nullable Object[] arguments) {
      return field.cell().get();
    }
  }

  /** Stores a field by name. */
  static final class Store extends BuiltInCode implements BuiltIn.Stores {
    Store(MessageKey key) {
      super(key);
    }

    @Override
    @Nullable
    Object call(@Nullable Object self, @Nullable Object[] arguments) {
      store(key.selector.name(), self, arguments[0]);
      return null;
    }

    @Override
    public MethodHandle handle() {
      return fit(
          Handles.find(MethodHandles.lookup(), Store.class, "store").bindTo(key.selector.name()));
    }

    static void store(String name, @Nullable Object receiver, @Nullable Object value) {
      if (!(receiver instanceof DynObject object)) {
        throw new ClassCastException(
            (receiver == null ? "nil" : receiver.getClass().getSimpleName())
                + " cannot have the field " + name + ": only dynamic objects have fields");
      }
      Fields.set(object, name, value);
    }
  }

  /**
   * A send to a class whose instances may have a field of the selector's name. It calls the field
   * if the receiver has it, and else runs what the send would have.
   */
  static final class Shadowing extends BuiltInCode implements BuiltIn.Shadows {
    private final Target method;
    private final Message callField;

    Shadowing(Message send, Target method) {
      super(send.key);
      this.method = method;
      Selector call = key.selector.runtime().selector(Selector.CALL).shapedLike(key.selector);
      this.callField = send.withSelector(call);
    }

    @Override
    public Answer method() {
      return method;
    }

    @Override
    public Message callField() {
      return callField;
    }

    @Override
    @Nullable
    Object call(@Nullable Object self, @Nullable Object[] arguments) {
      Object field = Fields.find(self, key.selector.name());
      return field == DynRuntime.ABSENT
          ? method.invoke(self, arguments)
          : callField.send(field, arguments);
    }

    @Override
    public MethodHandle handle() {
      return key.isLong()
          ? super.handle()
          : Dispatcher.ifField(
              key.selector,
              dropArguments(fit(callField.dispatcher()), 1, Object.class),
              fit(method.handle()));
    }
  }

  static Implementation absent() {
    return new Implementation(new Absent(), Signature.objects(0));
  }

  final MessageKey key;

  BuiltInCode(MessageKey key) {
    this.key = key;
  }

  abstract @Nullable Object call(@Nullable Object self, @Nullable Object[] arguments);

  final Implementation asImplementation() {
    if (key.isLong()) {
      return new Implementation(this, Signature.objects(0).withRest());
    }
    MethodType type = key.callType().dropParameterTypes(0, 1);
    return new Implementation(this, Signature.of(type.returnType(), type.parameterArray()));
  }

  @Override
  public MethodHandle handle() {
    MethodHandle call = Handles.find(MethodHandles.lookup(), "call").bindTo(this);
    return key.isLong() ? call : fit(call.asCollector(Object[].class, key.argumentCount));
  }

  @Override
  @SuppressWarnings("NullAway") // A rest parameter is never nil.
  public final @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
    return call(self, key.isLong() ? (Object[]) parameters[0] : parameters);
  }

  /** Gives {@code handle} the type of the call, with an object as its receiver. */
  final MethodHandle fit(MethodHandle handle) {
    MethodType type = key.callType().changeParameterType(0, Object.class);
    return Conversions.adapt(handle, type, key.name());
  }

  /** The code of {@link LinkRequest#constructor}. Its receiver is the class to instantiate. */
  static final class Construction extends BuiltInCode implements BuiltIn.Instantiates {
    /** The send of the initializer, to the new instance. */
    private final Message initialize;

    Construction(Message call, Selector initializer) {
      super(call.key);
      Selector shaped = initializer.shapedLike(call.selector());
      Message plain = key.isLong()
          ? shaped.message(key.argumentCount)
          : Message.of(
              shaped,
              key.callType().changeParameterType(0, Object.class).changeReturnType(void.class));
      initialize = plain.sentLike(call);
    }

    @Override
    Object call(@Nullable Object self, @Nullable Object[] arguments) {
      if (!(self instanceof DynClass dynClass)) {
        throw new ClassCastException(
            "cannot make an instance of " + (self == null ? "nil" : self) + ": it is not a class");
      }
      DynObject made = dynClass.newInstance();
      if (dynClass.findMethod(initialize.selector()).isPresent()) {
        initialize.send(made, arguments);
      } else if (arguments.length > 0) {
        withoutInitializer().send(made, arguments);
      }
      return made;
    }

    /** Asks the policy what it makes of giving arguments to an initializer that takes none. */
    private Message withoutInitializer() {
      return initialize.as(Message.Kind.NO_INITIALIZER, initialize.tag);
    }

    @Override
    public @Nullable Plan plan(DynClass dynClass, Object site, boolean mayLink) {
      MethodCache.Entry found = Linker.entry(initialize.selector().finder(), dynClass, mayLink);
      if (found == null || found.assumption == null || key.isLong()) {
        return null;
      }
      List<Assumption> assumptions = new ArrayList<>(List.of(found.assumption));
      boolean hasMethod = ((MethodCache.Found) found.slot).method != null;
      if (!hasMethod && key.argumentCount == 0) {
        return dynClass.storage.plan(dynClass, site, null, assumptions, mayLink);
      }
      MethodCache.Entry linked =
          Linker.entry(hasMethod ? initialize : withoutInitializer(), dynClass, mayLink);
      if (linked == null || linked.assumption == null) {
        return null;
      }
      assumptions.add(linked.assumption);
      return dynClass.storage.plan(dynClass, site, linked.target(), assumptions, mayLink);
    }
  }

  /** The code of {@link Implementation#allocator}. All instances are equal. */
  static final class Allocation implements BuiltIn.Instantiates {
    @Override
    public @Nullable Plan plan(DynClass dynClass, Object site, boolean mayLink) {
      return dynClass.storage.plan(dynClass, site, null, new ArrayList<>(), mayLink);
    }

    @Override
    public Class<?> selfType() {
      return DynClass.class;
    }

    @Override
    public MethodHandle handle() {
      return Handles.find(MethodHandles.lookup(), DynClass.class, "newInstance");
    }

    @Override
    public Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      return ((DynClass) requireNonNull(self)).newInstance();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Allocation;
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }
}
