package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.MethodContext;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.ir.SelfType;
import dev.msgsend.codegen.support.Headroom;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A method, a function or a closure's code that gets its bytecode later, if at all. */
public final class AdaptiveBody implements MethodCode {
  static {
    EarlyClasses.initialize();
  }
  /** Decides when it is compiled. */
  public final Tiering tiering;

  /** Whether its first parameter is the running closure. */
  public final boolean isClosure;

  /** The types of the routine's parameters, and of its result. */
  public final MethodType type;

  /** Its selector or name. */
  public final String name;

  /** Its source file, if it has one. */
  public final @Nullable String file;

  final Backend backend;

  /** As a closure it includes self and the context, and as a method it leaves them out. */
  final Signature signature;

  /** How many arguments a call of the closure can pass on unchecked, or -1. */
  final int directCount;

  /** Where calls go now. A stale value is harmless: compiled code knows when it is invalid. */
  Entry entry = new Entry(this);

  private final boolean takesContext;
  private final SelfType selfType;
  private @Nullable Supplier<Routine> source;
  private SelfType widest = SelfType.ANY;
  private boolean recording;
  private volatile @Nullable Profile profile;

  // Racy caches.
  private @Nullable DynClass closureClass;
  private @Nullable MethodHandle handle;

  /** A body that has been recorded. */
  public AdaptiveBody(Backend backend, Routine routine) {
    this(
        backend,
        routine.header.name(),
        routine.header.position().file(),
        routine.header.isClosure() ? routine.header.closureSignature() : routine.header.signature(),
        routine.header.isClosure(),
        routine.header.takesContext(),
        routine.header.selfType());
    this.profile = new Profile(routine, backend.state());
  }

  /**
   * A body that is recorded when it is first called. As a method it takes a context, and any self.
   *
   * @param widest the storage that a method may turn out to need; null for a function
   */
  public AdaptiveBody(
      Backend backend,
      String name,
      @Nullable String file,
      Signature signature,
      @Nullable SelfType widest,
      Supplier<Routine> source) {
    this(backend, name, file, signature, widest == null, widest != null, SelfType.ANY);
    this.widest = widest == null ? SelfType.ANY : widest;
    this.source = source;
  }

  private AdaptiveBody(
      Backend backend,
      String name,
      @Nullable String file,
      Signature signature,
      boolean isClosure,
      boolean takesContext,
      SelfType selfType) {
    this.backend = backend;
    this.name = name;
    this.file = file;
    this.signature = signature;
    this.isClosure = isClosure;
    this.takesContext = takesContext;
    this.selfType = selfType;
    this.tiering = new Tiering(this);
    MethodType call = signature.callType();
    int count = call.parameterCount() - 1;
    boolean untyped = call.generic().changeReturnType(call.returnType()) == call;
    this.directCount = untyped && signature.requiredCount() == count ? count : -1;
    this.type =
        !isClosure && takesContext ? call.insertParameterTypes(1, MethodContext.class) : call;
  }

  /** Compiles at once what no interpreter can run. Call it when the body's class exists. */
  public AdaptiveBody start() {
    Profile known = profile;
    if (known != null && known.routine.hasAsm()) {
      tiering.compileForGood();
      for (int position = 0; position < known.routine.size(); position++) {
        if (known.routine.at(position).op instanceof Op.NewClosure made
            && made.routine().hasAsm()) {
          nested(position).start();
        }
      }
    }
    backend.declared(this);
    return this;
  }

  /** Drops its compiled code and its operations, since a tool has been attached or detached. */
  public void restart() {
    Profile known = profile;
    if (known != null) {
      known.operations = new Operation[known.routine.size()];
      tiering.release();
    }
  }

  /** The body as a method. */
  public Implementation asMethod() {
    return backend.state().internals.implementation(this, signature);
  }

  /** The body as a closure that captures nothing. */
  public Closure asFunction() {
    return BodyClosure.of(this, new Object[0]);
  }

  /** Its routine and what that has met. A lazy body is recorded now. */
  public Profile profile() {
    Profile known = profile;
    return known != null ? known : record();
  }

  /** Whether it has been run or compiled, so that {@link #profile} runs none of the user's code. */
  public boolean isRecorded() {
    return profile != null;
  }

  private synchronized Profile record() {
    Profile known = profile;
    if (known == null) {
      if (recording) {
        throw new IllegalStateException("the lazy body " + name + " is called by its own lambda");
      }
      Headroom.require();
      recording = true;
      try {
        known = new Profile(requireNonNull(source).get(), backend.state());
      } finally {
        recording = false;
      }
      profile = known;
      source = null;
    }
    return known;
  }

  /** The code of the closures that an instruction makes. */
  public AdaptiveBody nested(int position) {
    Profile own = profile();
    if (own.caches[position] instanceof AdaptiveBody known) {
      return known;
    }
    AdaptiveBody made =
        new AdaptiveBody(backend, ((Op.NewClosure) own.routine.at(position).op).routine());
    own.caches[position] = made;
    backend.declared(made);
    return made;
  }

  /** The class of its closures. The first call asks the policy. */
  public DynClass closureClass() {
    DynClass known = closureClass;
    if (known == null) {
      known = backend.state().runtime.closureClass(signature);
      closureClass = known;
    }
    return known;
  }

  /** The same, or null if no closure has been made yet. */
  public @Nullable DynClass knownClosureClass() {
    return closureClass;
  }

  @Override
  public Class<?> selfType() {
    return isClosure ? Object.class : selfType.resolve();
  }

  @Override
  public Class<?> ivarHolder() {
    Profile known = profile;
    return (known == null ? widest : known.routine.header.selfType()).resolve();
  }

  @Override
  public void prepare() {
    var unused = profile();
  }

  @Override
  public boolean usesField(Field field) {
    Profile known = profile;
    return known != null && known.routine.header.selfType().test(field);
  }

  @Override
  public boolean takesContext() {
    return takesContext;
  }

  @Override
  public MethodHandle handle() {
    MethodHandle known = handle;
    if (known == null) {
      known = tiering
          .site(type.erase())
          .dynamicInvoker()
          .asType(type.changeParameterType(0, selfType()));
      handle = known;
    }
    return known;
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
    return entry.enter(MethodCode.inputs(self, takesContext, context, parameters));
  }

  // Specialized code calls these where it does not link to the body. All its calls share their
  // profiles, so the JIT never bets on one entry, and loses nothing when the entry is replaced.

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(@Nullable Object a) {
    return entry.call(a);
  }

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
    return entry.call(a, b);
  }

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(@Nullable Object a, @Nullable Object b, @Nullable Object c) {
    return entry.call(a, b, c);
  }

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(
      @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
    return entry.call(a, b, c, d);
  }

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(
      @Nullable Object a,
      @Nullable Object b,
      @Nullable Object c,
      @Nullable Object d,
      @Nullable Object e) {
    return entry.call(a, b, c, d, e);
  }

  /** Runs the body in whatever tier it is. */
  public @Nullable Object call(
      @Nullable Object a,
      @Nullable Object b,
      @Nullable Object c,
      @Nullable Object d,
      @Nullable Object e,
      @Nullable Object f) {
    return entry.call(a, b, c, d, e, f);
  }
}
