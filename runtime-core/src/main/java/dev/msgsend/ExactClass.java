package dev.msgsend;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The speculation behind the fastest guard: that all instances of a JVM class have the same isa.
 * The first instance claims the JVM class for its isa; the claim ends for good before any instance
 * is born with or given another.
 *
 * <p>It hangs on the JVM class because two runtimes may use the same one, and refers to no runtime
 * strongly.
 */
final class ExactClass {
  private static final ClassValue<ExactClass> CLAIMS = new ClassValue<>() {
    @Override
    protected ExactClass computeValue(Class<?> type) {
      return new ExactClass(type == DynObject.class);
    }
  };

  private boolean shared;
  private @Nullable WeakReference<DynClass> claimant;
  private @Nullable Assumption exclusive;

  private ExactClass(boolean shared) {
    this.shared = shared;
  }

  static ExactClass of(Class<?> type) {
    return CLAIMS.get(type);
  }

  /** Call before an instance is born with {@code isa}, holding no runtime's lock. */
  void claim(DynClass isa) {
    synchronized (this) {
      if (claimant == null && !shared) {
        claimant = new WeakReference<>(isa);
        exclusive = Assumption.outlivingRuntime(isa.runtime().lock);
      }
      if (claimant != null && claimant.refersTo(isa)) {
        return;
      }
    }
    share();
  }

  /** Call before an instance changes its isa, holding no runtime's lock. */
  void share() {
    Assumption ended;
    synchronized (this) {
      shared = true;
      ended = exclusive;
    }
    // Even when it has ended before: another thread may still be telling the sites.
    Assumption.invalidateIfPresent(ended);
  }

  synchronized @Nullable Assumption whileOnlyFor(DynClass isa) {
    return !shared && claimant != null && claimant.refersTo(isa) ? exclusive : null;
  }
}
