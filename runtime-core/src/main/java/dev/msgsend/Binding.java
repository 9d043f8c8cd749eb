package dev.msgsend;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Conversions;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry for an inline cache: while the {@linkplain #assumption assumption} holds, the
 * {@linkplain #handle handle} serves every receiver that passes the {@linkplain #guard guard}. Get
 * one from {@link Message#bind}.
 */
public final class Binding {
  private final MethodCache.Entry entry;
  private final DynClass isa;
  private final MethodHandle handle;
  private final @Nullable MethodHandle guard;
  private final @Nullable Assumption assumption;
  private final boolean forClosures;

  private Binding(
      MethodCache.Entry entry,
      DynClass isa,
      MethodHandle handle,
      @Nullable MethodHandle guard,
      @Nullable Assumption assumption) {
    this(entry, isa, handle, guard, assumption, false);
  }

  private Binding(
      MethodCache.Entry entry,
      DynClass isa,
      MethodHandle handle,
      @Nullable MethodHandle guard,
      @Nullable Assumption assumption,
      boolean forClosures) {
    this.forClosures = forClosures;
    this.entry = entry;
    this.isa = isa;
    this.handle = handle;
    this.guard = guard;
    this.assumption = assumption;
  }

  /** Picks the cheapest guard that is sound for {@code receiver}. */
  static Binding of(MethodCache.Entry entry, DynClass isa, @Nullable Object receiver) {
    Target target = entry.target;
    Message message = target.message;
    MethodHandle handle = target.handle;
    Assumption valid = entry.assumption;
    // Checked after the lookup: an identity guard would never notice that the isa changed before
    // it.
    if (valid == null || message.isaOf(receiver) != isa) {
      return new Binding(entry, isa, handle, null, null);
    }
    if (receiver instanceof DynClass dynClass
        && requireNonNull(target.implementation).isAllocator()) {
      MethodHandle allocate = dropArguments(dynClass.storage.allocator(dynClass), 0, Object.class);
      handle = Conversions.adapt(allocate, handle.type(), message.selector().name());
      return new Binding(entry, isa, handle, Guards.identical(receiver), valid);
    } else if (message.isSuper()) {
      return new Binding(entry, isa, handle, null, valid);
    } else if (isa.javaKind != null) {
      MethodHandle guard =
          Guards.forJava(isa, isa.javaKind, handle.type().parameterType(0).isPrimitive());
      return new Binding(entry, isa, handle, guard, valid);
    } else if (receiver instanceof DynClass) {
      return new Binding(entry, isa, handle, Guards.identical(receiver), valid);
    }
    Class<?> jvmClass = requireNonNull(receiver).getClass();
    // Knowing the receiver's class, the JIT drops the method's own casts, and can inline a
    // closure's code.
    if (receiver instanceof Closure) {
      return new Binding(
          entry, isa, target.handleFor(jvmClass), Guards.closure(jvmClass, isa), valid, true);
    }
    Assumption exclusive = ExactClass.of(jvmClass).whileOnlyFor(isa);
    return exclusive == null
        ? new Binding(entry, isa, handle, Guards.isa(isa), valid)
        : new Binding(
            entry,
            isa,
            target.handleFor(jvmClass),
            Guards.exactClass(jvmClass),
            Assumption.allOf(isa.runtime().lock, List.of(valid, exclusive)));
  }

  /**
   * The code to run, of the message's call type. It serves the call that asked, even when it cannot
   * be kept.
   */
  public MethodHandle handle() {
    return handle;
  }

  /**
   * A test of type {@code (Object)boolean} on the receiver. Empty when every receiver of the call
   * type passes.
   */
  public Optional<MethodHandle> guard() {
    return Optional.ofNullable(guard);
  }

  /** What the binding rests on. Empty when it is good for one call only. */
  public Optional<Assumption> assumption() {
    return Optional.ofNullable(assumption);
  }

  /** Whether keeping this binding would keep alive a class loader that the runtime's cannot see. */
  public boolean pinsForeignLoader() {
    return isa.javaKind != null && isa.javaKind.foreign();
  }

  /**
   * One binding in place of this and {@code other}, if both run the same method. Its guard is a
   * little slower, and passes every class whose method cache leads there. Its assumption is this
   * one's.
   */
  public Optional<Binding> mergedWith(Binding other) {
    Target target = entry.target;
    if (target != other.entry.target || isa.javaKind != null || other.isa.javaKind != null) {
      return Optional.empty();
    }
    if (forClosures && other.forClosures && isa == other.isa) {
      MethodHandle anyCode = target.handleFor(Closure.class);
      return Optional.of(
          new Binding(entry, isa, anyCode, Guards.anyClosure(isa), assumption, true));
    }
    MethodHandle wider = target.message.isSuper() ? null : Guards.leadsTo(target);
    return Optional.of(new Binding(entry, isa, target.handle, wider, assumption));
  }

  /** The name of the class it was made for. */
  @Override
  public String toString() {
    return isa.toString();
  }
}
