package dev.msgsend;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.ArgumentPlan.Argument;
import dev.msgsend.args.CallShape;
import dev.msgsend.args.Fitting;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Thunk;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.variants.Chooser;
import dev.msgsend.variants.Variant;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one message runs, as data: an implementation, its context, and the plan that takes the
 * call's arguments to its parameters. A boxed call {@linkplain #invoke follows} the data; a
 * {@linkplain #handle handle} is built from it only when a site asks. Classes that inherit a method
 * share its target, which lets a single guard cover them all.
 *
 * <p>A value is converted twice on its way: from the type of the call to the one that the method
 * declares, and from that to the type in the code, which may have been replaced since.
 */
class Target extends MethodCache.Slot implements Answer {
  /**
   * Boxed calls that follow the data before a handle does their work. They take about as long as
   * building one.
   */
  static final int CALLS_BEFORE_SPREADER = 20_000;

  /** Calls from sites that are not linked to this, before it gets a handle of its own. */
  private static final int CALLS_BEFORE_HANDLE = 20;

  final MessageKey key;
  final Implementation implementation;

  /** The signature of the method, which the call was matched with. */
  final Signature signature;

  final @Nullable MethodContext context;
  private final MethodCode code;

  /** The parameters and result of the code, leaving out self. */
  private final MethodType ofCode;

  private final ArgumentPlan plan;
  private final ArgumentPlan toSignature;
  private final ArgumentPlan toVariants;
  private final List<Variant> variants;

  /** Chooses the variant for boxed calls and for handles. Null if there are none. */
  private final @Nullable Chooser chooser;

  /** For each argument of the call, the type that the method declares. */
  private final Class<?>[] declared;

  private final boolean convertsArguments;

  /** Whether every type on the way is {@code Object}, so that a boxed call converts nothing. */
  private final boolean untyped;

  /** This target's bit in {@link Marks}, once a guard tests for it. */
  volatile int mark = -1;

  // Racy caches: the loser's work is dropped.
  private @Nullable MethodHandle handle;
  private @Nullable MethodHandle spreader;
  private int boxedCalls;
  private int coldCalls;

  @Nullable
  Thunk thunk;

  int megamorphicCalls;

  /** The call must fit {@code signature}. */
  Target(
      MessageKey key,
      Implementation implementation,
      Signature signature,
      @Nullable MethodContext context) {
    this(key, implementation, signature, context, match(signature, key.selector.shape, key));
  }

  /** {@code toSignature} takes the call's arguments to the parameters of {@code signature}. */
  Target(
      MessageKey key,
      Implementation implementation,
      Signature signature,
      @Nullable MethodContext context,
      ArgumentPlan toSignature) {
    this(key, implementation, signature, context, toSignature, positional(key, toSignature));
  }

  private Target(
      MessageKey key,
      Implementation implementation,
      Signature signature,
      @Nullable MethodContext context,
      ArgumentPlan toSignature,
      ArgumentPlan toVariants) {
    super(key);
    this.key = key;
    this.implementation = implementation;
    this.signature = signature;
    this.context = context;
    this.declared = new Class<?>[key.argumentCount];
    Arrays.fill(declared, Object.class);
    boolean typed = key.hasPrimitives();
    for (int i = 0; i < toSignature.sources.length; i++) {
      if (toSignature.sources[i] instanceof Argument argument) {
        declared[argument.index()] = signature.type().parameterType(i);
        typed |= declared[argument.index()] != Object.class;
      }
    }
    this.convertsArguments = typed;
    this.toSignature = toSignature;
    // Only a method whose selector fixes its count has code with another layout.
    Signature own = implementation.signature();
    ArgumentPlan toCode = own.parameters.isLike(signature.parameters)
        ? toSignature
        : requireNonNull(own.parameters.plan(CallShape.PLAIN, toSignature.sources.length))
            .after(toSignature);
    Primitives.Code.Fitted fitted =
        implementation.code instanceof Primitives.Code primitive ? primitive.fit(toCode) : null;
    this.code = fitted == null ? implementation.code : fitted.code();
    this.plan = fitted == null ? toCode : fitted.plan();
    this.ofCode = fitted == null ? own.type() : fitted.code().type();
    this.untyped = !typed
        && signature.isUntyped()
        && (fitted == null ? own.isUntyped() : ofCode == ofCode.generic());
    if (fitted != null && implementation.variants.isEmpty()) {
      this.toVariants = plan;
      // A variant would skip the conversions to types that the method alone has.
      this.variants =
          plan.collectsNothing() && (signature.isUntyped() || signature.type() == ofCode)
              ? fitted.code().form.variants
              : List.of();
    } else {
      this.toVariants = toVariants;
      this.variants = implementation.variants.isEmpty() || !toVariants.collectsNothing()
          ? List.of()
          : Variant.taking(implementation.variants, toVariants.sources.length + 1);
    }
    this.chooser = variants.isEmpty() ? null : new Chooser(variants);
  }

  /** A variant takes the arguments as they stand, or else as their names have placed them. */
  private static ArgumentPlan positional(MessageKey key, ArgumentPlan toSignature) {
    return key.selector.shape == CallShape.PLAIN
        ? ArgumentPlan.direct(key.argumentCount)
        : toSignature;
  }

  static ArgumentPlan match(Signature signature, CallShape shape, MessageKey key) {
    return requireNonNull(signature.parameters.plan(shape, key.argumentCount));
  }

  /** The same code for another call, from which {@code earlier} makes the arguments of this one. */
  final Target after(ArgumentPlan earlier, MessageKey otherKey) {
    return new Target(
        otherKey,
        implementation,
        signature,
        context,
        toSignature.after(earlier),
        toVariants.after(earlier));
  }

  @Override
  public final @Nullable Object invoke(@Nullable Object receiver, @Nullable Object[] arguments) {
    if (chooser != null && !(code instanceof Primitives.Code && spreaderIfHot() != null)) {
      Object result =
          chooser.run(MethodCode.inputs(receiver, false, null, toVariants.parameters(arguments)));
      if (result != Chooser.NONE) {
        return Conversions.convertResult(result, key.resultType(), key.name());
      }
    }
    return invokeCode(receiver, arguments);
  }

  /** It makes no handle unless the code is one, or is a primitive that has become hot. */
  @Override
  public final @Nullable Object invokeCode(
      @Nullable Object receiver, @Nullable Object[] arguments) {
    MethodHandle spread =
        code instanceof HandleCode || code instanceof Primitives.Code ? spreaderIfHot() : null;
    try {
      return spread == null
          ? follow(receiver, arguments)
          : (Object) spread.invokeExact(receiver, arguments);
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  /**
   * Counts a boxed call. Once there have been enough, gives a handle that converts and copies less.
   */
  private @Nullable MethodHandle spreaderIfHot() {
    MethodHandle known = spreader;
    if (known == null && !key.isLong() && ++boxedCalls > CALLS_BEFORE_SPREADER) {
      known = Conversions.adapt(codeHandle(), key.callType().generic(), key.name())
          .asSpreader(Object[].class, key.argumentCount);
      spreader = known;
    }
    return known;
  }

  private @Nullable Object follow(@Nullable Object receiver, @Nullable Object[] arguments)
      throws Throwable {
    Class<?> selfType = code.selfType();
    if (untyped && (selfType == Object.class || selfType.isInstance(receiver))) {
      return code.run(receiver, context, plan.parameters(arguments));
    }
    String name = key.name();
    Object self = Conversions.convertArgument(receiver, key.receiverType(), -1, name);
    self = Conversions.convertArgument(self, selfType, -1, name);
    @Nullable
    Object[] parameters = plan.parameters(convertsArguments ? convert(arguments) : arguments);
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = Conversions.convertArgument(parameters[i], ofCode.parameterType(i), i, name);
    }
    Object result = Conversions.convertResult(
        code.run(self, context, parameters), signature.resultType(), name);
    return Conversions.convertResult(result, key.resultType(), name);
  }

  private @Nullable Object[] convert(@Nullable Object[] arguments) {
    String name = key.name();
    @Nullable Object[] converted = new Object[arguments.length];
    for (int i = 0; i < converted.length; i++) {
      Object given = Conversions.convertArgument(arguments[i], key.argumentType(i), i, name);
      converted[i] = Conversions.convertArgument(given, declared[i], i, name);
    }
    return converted;
  }

  @Override
  public MethodCode code() {
    return code;
  }

  @Override
  public @Nullable MethodContext context() {
    return context;
  }

  @Override
  public ArgumentPlan plan() {
    return plan;
  }

  @Override
  public List<Variant> variants() {
    return variants;
  }

  @Override
  public ArgumentPlan planOfVariants() {
    return toVariants;
  }

  @Override
  public boolean isPlain() {
    // A method whose code was replaced may convert to types of its own on the way.
    return signature.isUntyped()
        || signature.type() == implementation.signature().type();
  }

  /** Counts a call, and tells whether to make it through {@link #handle} and not boxed. */
  final boolean isWorthAHandle() {
    return handle != null
        || implementation.code instanceof ClosureCall.Any
        || (implementation.code instanceof HandleCode && chooser == null)
        || ++coldCalls > CALLS_BEFORE_HANDLE;
  }

  /** {@link #invoke} as a handle that takes a target and then the parameters of a call. */
  static MethodHandle boxedCall(MethodType type) {
    return Handles.find(MethodHandles.lookup(), "invoke")
        .asCollector(Object[].class, type.parameterCount() - 1)
        .asType(type.insertParameterTypes(0, Target.class));
  }

  @Override
  public final MethodHandle handle() {
    MethodHandle known = handle;
    if (known == null) {
      known = withVariants(key.callType());
      handle = known;
    }
    return known;
  }

  /** One cast takes the place of the checks, which spares the JIT work and tells it the class. */
  @Override
  public final MethodHandle handleFor(Class<?> jvmClass) {
    return withVariants(key.callType().changeParameterType(0, jvmClass));
  }

  @Override
  public final MethodHandle codeHandle() {
    return chooser == null ? handle() : fit(key.callType());
  }

  /** A handle of the call's type, whose code takes its receiver as {@code known} has it. */
  private MethodHandle withVariants(MethodType known) {
    MethodType type = key.callType();
    if (chooser == null || variants.get(0).isGeneral) {
      return fit(known).asType(type);
    }
    return chooser.handle(
        chooser.takesAll() ? MethodHandles.empty(type) : fit(known).asType(type),
        toVariants,
        boxedCall(type).bindTo(this),
        key.name());
  }

  /** Builds a handle of {@code type}, which is the call's but for the receiver. */
  MethodHandle fit(MethodType type) {
    String name = key.name();
    MethodHandle fitted = code.handle();
    if (context != null) {
      fitted = insertArguments(fitted, 1, context);
    }
    fitted = Fitting.arrange(fitted, plan, name);
    MethodType ofMethod =
        methodType(signature.resultType(), fitted.type().parameterType(0), declared);
    return Conversions.adapt(Conversions.adapt(fitted, ofMethod, name), type, name);
  }

  /** Other code with the same parameters, which gets the arguments that this code would. */
  final Target running(
      MessageKey otherKey,
      Implementation code,
      Signature types,
      @Nullable MethodContext otherContext) {
    return new Target(otherKey, code, types, otherContext, toSignature, toVariants);
  }
}
