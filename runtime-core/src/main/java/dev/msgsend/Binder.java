package dev.msgsend;

import dev.msgsend.args.CallShape;
import dev.msgsend.args.Resend;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Numbers;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.SharedClosure;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A method as it was found, with its place for super sends: all that its {@link BoundMethod}s
 * share. A site that calls one guards on this. As code, it binds its receiver.
 */
final class Binder implements BuiltIn.Binds {
  /** A handle calls faster than {@link Target#invoke} does, but costs far more to set up. */
  private static final int CALLS_BEFORE_HANDLE = 200;

  final DynMethod method;
  final Selector selector;
  final Implementation implementation;
  final Signature signature;
  final DynClass closureClass;

  /** The class whose disposal makes sites let go of this. */
  final DynClass owner;

  /** Null if the code makes no super send. */
  private final @Nullable Ancestor place;

  // Racy caches: the loser's work is dropped, and a lost count is harmless.
  private @Nullable Target lastCalled;
  private @Nullable MethodHandle hot;
  private int calls;

  private Binder(
      DynMethod method,
      Implementation implementation,
      Signature signature,
      DynClass closureClass,
      DynClass owner,
      @Nullable Ancestor place) {
    this.method = method;
    this.selector = method.selector();
    this.implementation = implementation;
    this.signature = signature;
    this.closureClass = closureClass;
    this.owner = owner;
    this.place = place;
  }

  /** The same one for every class that inherits the method, for as long as that is unchanged. */
  static Binder of(
      DynMethod method,
      Implementation code,
      Signature signature,
      DynClass isa,
      @Nullable Ancestor found) {
    Ancestor place = code.takesContext() ? Ancestor.of(code, isa, found) : null;
    DynClass closureClass = method.selector().runtime().closureClass(signature);
    Binder known = method.binder == null ? null : method.binder.get();
    if (known == null
        || known.implementation != code
        || known.signature != signature
        || known.closureClass != closureClass
        || known.place != place) {
      DynClass owner = place != null ? place.owner : method.table().owner;
      known = new Binder(
          method, code, signature, closureClass, owner != null ? owner : closureClass, place);
      method.binder = new WeakReference<>(known);
    }
    return known;
  }

  @Override
  public Closure bind(@Nullable Object self) {
    return new Bound(closureClass, this, self);
  }

  @Override
  public @Nullable Object selfOf(Object bound) {
    return ((Bound) bound).self;
  }

  @Override
  public Answer.Linked inPlaceOf(Answer answer) {
    Target call = (Target) answer;
    MessageKey key = call.key;
    MessageKey send = key.with(selector.shapedLike(key.selector), Message.Kind.SEND, null, null)
        .intern(null)
        .key;
    Target direct = call.running(send, implementation, signature, contextFor(send));
    return Answer.Linked.under(direct, owner.whileLive());
  }

  private @Nullable MethodContext contextFor(MessageKey send) {
    return place == null ? null : place.context(Ancestor.seenBy(signature, send.selector));
  }

  /** What a call of a bound method runs on its receiver. The call must fit the signature. */
  Target target(Message call) {
    Target known = lastCalled;
    if (known == null || known.key != call.key) {
      known = new Target(call.key, implementation, signature, contextFor(call.key));
      lastCalled = known;
    }
    return known;
  }

  /**
   * The method as a handle that takes the receiver and {@code count} objects, if those are the
   * required ones and such calls are frequent.
   */
  @Nullable
  MethodHandle whenHot(int count) {
    if (count != signature.requiredCount()) {
      return null;
    }
    MethodHandle known = hot;
    if (known == null
        && ++calls > CALLS_BEFORE_HANDLE
        && signature.parameters.misfit(CallShape.PLAIN, count) == null) {
      known = target(selector.message(count)).handle();
      hot = known;
    }
    return known;
  }

  @Override
  public MethodHandle handle() {
    // The class is a constant of its own, since the JIT does not trust this object's fields.
    return MethodHandles.insertArguments(
        Handles.find(MethodHandles.lookup(), Bound.class, "of"), 0, closureClass, this);
  }

  @Override
  public Object run(
      @Nullable Object self, @Nullable MethodContext unused, @Nullable Object[] parameters) {
    return bind(self);
  }

  /**
   * A linked site does not call a bound method but takes it apart, so that the JIT inlines the
   * method, and drops a closure that was made only to be called.
   */
  static final class Bound extends SharedClosure implements BoundMethod {
    final @Nullable Object self;

    Bound(DynClass closureClass, Binder binder, @Nullable Object self) {
      super(closureClass, binder);
      this.self = self;
    }

    static Object of(DynClass closureClass, Binder binder, @Nullable Object self) {
      return new Bound(closureClass, binder, self);
    }

    Binder binder() {
      return (Binder) code;
    }

    @Override
    public Signature signature() {
      return binder().signature;
    }

    @Override
    public String name() {
      return binder().selector.name();
    }

    @Override
    protected @Nullable Object run(@Nullable Object[] parameters) {
      Resend call = new Resend(CallShape.PLAIN, binder().signature.parameters, parameters);
      return invoke(call.shape, call.arguments);
    }

    /** The call must fit the signature. */
    @Nullable
    Object invoke(CallShape shape, @Nullable Object[] arguments) {
      return binder()
          .target(binder().selector.with(shape).message(arguments))
          .invoke(self, arguments);
    }

    @Override
    public @Nullable Object call() {
      MethodHandle method = binder().whenHot(0);
      try {
        return method == null ? super.call() : (Object) method.invokeExact(self);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    }

    @Override
    public @Nullable Object call(@Nullable Object a) {
      MethodHandle method = binder().whenHot(1);
      try {
        return method == null ? super.call(a) : (Object) method.invokeExact(self, a);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    }

    @Override
    public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
      MethodHandle method = binder().whenHot(2);
      try {
        return method == null ? super.call(a, b) : (Object) method.invokeExact(self, a, b);
      } catch (Throwable e) {
        throw Handles.rethrow(e);
      }
    }

    @Override
    public @Nullable Object receiver() {
      return self;
    }

    @Override
    public DynMethod method() {
      return binder().method;
    }

    @Override
    public Implementation implementation() {
      return binder().implementation;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bound that
          && implementation().equals(that.implementation())
          && isa().runtime().areIdentical(self, that.self);
    }

    @Override
    public int hashCode() {
      return 31 * implementation().hashCode()
          + (self != null && Numbers.mayLoseBox(self)
              ? self.hashCode()
              : System.identityHashCode(self));
    }
  }
}
