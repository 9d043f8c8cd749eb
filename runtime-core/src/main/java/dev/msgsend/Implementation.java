package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.variants.JavaCode;
import dev.msgsend.variants.Variants;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The code of a method. Immutable, and free to be shared between methods, classes and mixins.
 *
 * <p>Its super sends start above the table it was {@linkplain #writtenIn written in}: by default
 * the first one it is added to. A method's {@link DynMethod#implementation} remembers that table
 * wherever it is moved, and equals the implementation that was added.
 */
public final class Implementation {
  final @Nullable MethodTable home;

  /** Where a search found this code, if a policy got it and it stands in more than one place. */
  final @Nullable Ancestor place;

  final MethodCode code;
  final List<JavaCode> variants;
  private final Signature signature;

  private @Nullable Target lastInvoked;

  Implementation(MethodCode code, Signature signature) {
    this(code, signature, List.of(), null, null);
  }

  private Implementation(
      MethodCode code,
      Signature signature,
      List<JavaCode> variants,
      @Nullable MethodTable home,
      @Nullable Ancestor place) {
    this.code = code;
    this.signature = signature;
    this.variants = variants;
    this.place = place;
    this.home = home;
  }

  /**
   * Java code that takes whatever arguments its selector calls for, as objects. Named arguments and
   * a block come last, as {@link Call#selector} tells.
   */
  public static Implementation of(Lambda lambda) {
    return new Implementation(new LambdaCode(lambda, null), Signature.anyCall());
  }

  /**
   * Java code with a signature. Arguments are converted to its types before the call, and the
   * result after.
   */
  public static Implementation of(Signature signature, Lambda lambda) {
    return new Implementation(new LambdaCode(lambda, requireNonNull(signature)), signature);
  }

  /**
   * A handle that takes {@code self}, then optionally a {@link MethodContext}, then the arguments.
   * Primitives stay unboxed where the call has the same types.
   */
  public static Implementation of(MethodHandle handle) {
    MethodType type = handle.type().dropParameterTypes(0, leadingCount(handle.type()));
    return of(handle, Signature.of(type.returnType(), type.parameterArray()));
  }

  /**
   * A handle as for {@link #of(MethodHandle)}, whose signature may have optional and rest
   * parameters.
   */
  public static Implementation of(MethodHandle handle, Signature signature) {
    int leading = leadingCount(handle.type());
    if (!handle.type().dropParameterTypes(0, leading).equals(signature.type())) {
      throw new IllegalArgumentException(
          "a handle for the signature " + signature + " must have the type "
              + signature
                  .type()
                  .insertParameterTypes(0, handle.type().parameterList().subList(0, leading))
              + ", not " + handle.type());
    }
    return new Implementation(new HandleCode(handle.asFixedArity(), leading == 2), signature);
  }

  /**
   * A closure as a method. Its first parameter gets {@code self}, and its second may be a
   * {@link MethodContext}. If it has only a rest parameter, self comes first in that.
   */
  public static Implementation of(Closure closure) {
    Signature all = closure.signature();
    if (!all.parameters.hasRest && all.parameters.required + all.parameters.optional == 0) {
      throw new IllegalArgumentException(
          "a closure needs a first parameter for self to be a method, but it takes " + all);
    }
    int leading = all.parameters.all[0].isPositional() ? leadingCount(all.type()) : 0;
    return new Implementation(
        new ClosureCall.AsMethod(closure, leading == 2), all.dropLeading(leading));
  }

  /**
   * A class method without arguments that gives a new instance of its receiver. At an inline cache
   * it costs what Java's {@code new} costs.
   */
  public static Implementation allocator() {
    return new Implementation(new BuiltInCode.Allocation(), Signature.objects(0));
  }

  private static int leadingCount(MethodType type) {
    if (type.parameterCount() == 0) {
      throw new IllegalArgumentException(
          "an implementation takes self as its first parameter, but its type is " + type);
    }
    return type.parameterCount() > 1 && type.parameterType(1) == MethodContext.class ? 2 : 1;
  }

  /**
   * The same code with typed variants, which specialized code calls in its place without boxing.
   * They are the overloads of a public static method of a public class in an exported package, and
   * take self and then the arguments, such as {@code long plus(long self, long other)}. A hot send
   * uses the first variant that fits the values and the results that it has seen. Variants that
   * differ only in their result need different names: add the narrow ones first.
   *
   * <p>A variant must do what the code does, or else <em>decline</em> by throwing any exception
   * before it has changed anything, as {@link Math#addExact(long, long)} does on overflow. The code
   * then runs instead. A variant must not send a message, change a class, a global, an ivar or a
   * field, or wait. One that takes only primitives must change nothing at all, since it may be run
   * twice.
   *
   * <p>{@link Primitives} makes a whole method of such overloads, with no code to keep them like.
   *
   * @see RuntimeOptions#withAdaptiveCompilation
   */
  public Implementation withVariants(Class<?> owner, String methodName) {
    return new Implementation(
        code,
        signature,
        Variants.add(
            variants,
            requireNonNull(owner, "owner"),
            requireNonNull(methodName, "methodName"),
            signature.parameters,
            signature.resultType()),
        home,
        place);
  }

  /** The same code, with super sends that start after {@code table}. */
  public Implementation writtenIn(MethodTable table) {
    requireNonNull(table, "table");
    return takesContext() ? new Implementation(code, signature, variants, table, null) : this;
  }

  Implementation foundAt(Ancestor ancestor) {
    return new Implementation(code, signature, variants, home, ancestor);
  }

  /** What the code takes and gives. */
  public Signature signature() {
    return signature;
  }

  /**
   * Runs the code with no lookup, as if {@code selector} had been sent: the way to reach a replaced
   * implementation.
   */
  public @Nullable Object invoke(
      Selector selector, @Nullable Object self, @Nullable Object... arguments) {
    return invoke(signature, selector, self, arguments);
  }

  @Nullable
  Object invoke(
      Signature types, Selector selector, @Nullable Object self, @Nullable Object[] arguments) {
    MessageKey key = selector.message(arguments).key;
    MethodContext context = Ancestor.contextOf(
        this, Ancestor.seenBy(types, selector), selector.runtime().isaOf(self), null);
    Target target = lastInvoked;
    if (target == null
        || target.key != key
        || target.context != context
        || !types.equals(target.signature)) {
      if (types.parameters.misfit(selector.shape, arguments.length) != null) {
        throw new IllegalArgumentException(
            selector + " " + types.parameters.describe(selector.shape, arguments.length));
      }
      target = new Target(key, this, types, context);
      lastInvoked = target;
    }
    return target.invoke(self, arguments);
  }

  boolean takesContext() {
    return code.takesContext();
  }

  Class<?> selfType() {
    return code.selfType();
  }

  /** The signature of a new method with this code. */
  Signature signatureFor(OptionalInt arity, String refusal) {
    if (arity.isEmpty()) {
      return signature;
    }
    Signature wanted = Signature.objects(arity.getAsInt());
    checkCount(wanted, refusal);
    return signature.fixedTo(arity.getAsInt());
  }

  /** Checks that this code can stand behind a method with the signature {@code wanted}. */
  void checkServes(Signature wanted, String refusal) {
    if (!signature.parameters.isLike(wanted.parameters)) {
      checkCount(wanted, refusal);
    }
    Signature mine = signature.fixedTo(wanted.requiredCount());
    Class<?> result = wanted.resultType();
    boolean fits = result == void.class
        || (mine.resultType() == void.class
            ? result == Object.class
            : Conversions.isPossible(mine.resultType(), result));
    for (int i = 0; i < wanted.requiredCount(); i++) {
      fits &= Conversions.isPossible(
          wanted.parameterTypes().get(i), mine.parameterTypes().get(i));
    }
    if (!fits) {
      throw new IllegalArgumentException(
          refusal + ": code of type " + signature + " cannot serve a method of type " + wanted);
    }
  }

  private void checkCount(Signature wanted, String refusal) {
    if (signature.parameters.hasMoreThanPositional()) {
      throw new IllegalArgumentException(refusal
          + ": the selector fixes its arguments, so the code cannot take keywords or a block");
    } else if (!signature.accepts(wanted.requiredCount())) {
      throw new IllegalArgumentException(
          refusal + ": the selector takes " + wanted.parameters.describeCounts()
              + " but the implementation takes " + signature.parameters.describeCounts());
    }
  }

  /**
   * Records a lazy body now if {@link #checkReceiver} could not pass it otherwise. Hold no lock.
   */
  void prepareFor(Class<?> jvmClass) {
    if (!code.ivarHolder().isAssignableFrom(jvmClass)) {
      code.prepare();
    }
  }

  /**
   * Checks that objects of {@code jvmClass} have the ivars this code uses. Other receivers are
   * checked when called.
   */
  void checkReceiver(Class<?> jvmClass, String refusal) {
    Class<?> self = code.ivarHolder();
    // Classes and closures are made apart from their isa's JVM class, so those two cannot be judged
    // here.
    boolean needsIvars = DynObject.class.isAssignableFrom(self)
        && self != DynClass.class
        && !Closure.class.isAssignableFrom(self);
    if (needsIvars && !self.isAssignableFrom(jvmClass)) {
      throw new IllegalArgumentException(
          refusal + ": the implementation needs the ivars of " + self.getSimpleName());
    }
  }

  /** Whether {@code other} is the same code, wherever each was written. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Implementation that
        && code.equals(that.code)
        && signature.equals(that.signature);
  }

  @Override
  public int hashCode() {
    return code.hashCode();
  }

  /** The signature. */
  @Override
  public String toString() {
    return "implementation " + signature;
  }
}
