package dev.msgsend.variants;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.Fitting;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the first variant that fits some values, and remembers which have worked and which have
 * declined. Declining costs an exception, so a variant that declines sits out some calls, and
 * sixteen times as many after each further one. Threads share it with no lock, since a lost update
 * only costs another try. A {@linkplain Variant#isRequired required} one never sits out.
 */
public final class Chooser {
  /** What {@link #run} gives when the implementation's own code has to run. */
  public static final Object NONE = new Object();

  private static final int FOR_GOOD = -1;
  private static final int MAX_DECLINES = 5;

  /** How one variant has fared. */
  public static final class Use {
    public final Variant variant;
    private int declines;

    /** How many more calls it sits out. */
    private int pause;

    private boolean worked;

    private Use(Variant variant) {
      this.variant = variant;
    }

    /** Whether its latest try gave a result. */
    public boolean works() {
      return worked;
    }

    /** Whether it declined at its latest try. */
    public boolean hasDeclined() {
      return !worked && declines > 0;
    }

    void decline(Throwable thrown) {
      if (thrown instanceof VirtualMachineError error) {
        throw error; // The stack or the heap is full, which says nothing about the variant.
      }
      worked = false;
      declines = Math.min(declines, MAX_DECLINES) + 1;
      if (!variant.isRequired) {
        pause = declines > MAX_DECLINES || variant.isNarrow ? FOR_GOOD : 1 << (4 * declines);
      }
    }

    /** Counts a call that fits, and tells whether to try the variant. */
    boolean takesTurn() {
      int left = pause;
      if (left > 0) {
        pause = left - 1;
      }
      return left == 0;
    }
  }

  private final Use[] uses;
  private boolean hasMetMisfits;

  public Chooser(List<Variant> variants) {
    uses = new Use[variants.size()];
    for (int i = 0; i < uses.length; i++) {
      uses[i] = new Use(variants.get(i));
    }
  }

  /** One for each variant, in the order that they are tried. */
  public List<Use> uses() {
    return List.of(uses);
  }

  /** Whether the last variant takes any values at all, so that no other code can run. */
  public boolean takesAll() {
    Variant last = uses[uses.length - 1].variant;
    boolean all = last.isGeneral;
    for (int i = 0; all && i < last.count(); i++) {
      all = last.type(i) == Object.class;
    }
    return all;
  }

  /** Whether there have been values that no variant fits. */
  public boolean hasMetMisfits() {
    return hasMetMisfits;
  }

  /** The result of a variant for self and the arguments, or {@link #NONE}. */
  public @Nullable Object run(@Nullable Object[] values) {
    return runFrom(0, values);
  }

  private @Nullable Object runFrom(int first, @Nullable Object[] values) {
    boolean fitted = first > 0;
    for (int i = first; i < uses.length; i++) {
      Use use = uses[i];
      if (use.variant.fits(values)) {
        fitted = true;
        if (use.takesTurn()) {
          try {
            Object result = use.variant.code.call(values, null);
            use.worked = true;
            return result;
          } catch (InvocationTargetException e) {
            if (use.variant.isGeneral) {
              use.worked = true;
              throw Handles.rethrow(e.getTargetException());
            }
            use.decline(e.getTargetException());
          }
        }
      }
    }
    hasMetMisfits |= !fitted;
    return NONE;
  }

  /** The typed variant that values of these classes will run until it declines, if there is one. */
  public @Nullable Use settledFor(@Nullable Object[] values) {
    for (Use use : uses) {
      if (use.pause != FOR_GOOD && use.variant.fits(values)) {
        return use.worked && !use.variant.isGeneral ? use : null;
      }
    }
    return null;
  }

  /** Goes on as {@link #run} does when a variant has declined. */
  public @Nullable Object runAfter(Use declining, Throwable thrown, @Nullable Object[] values) {
    declining.decline(thrown);
    return runFrom(uses().indexOf(declining) + 1, values);
  }

  /**
   * {@link #run} as a handle that boxes nothing.
   *
   * @param code takes what no variant does; the new handle has its type
   * @param plan takes the arguments of the call to those of the variants
   * @param again makes the whole call anew, after a variant has declined; null to go on with the
   *     next, as a required one always does
   */
  public MethodHandle handle(
      MethodHandle code, ArgumentPlan plan, @Nullable MethodHandle again, String method) {
    MethodType type = code.type();
    MethodHandle chain = code;
    for (int i = uses.length - 1; i >= 0; i--) {
      List<MethodHandle> tests = tests(uses[i], plan, type);
      if (tests != null) {
        MethodHandle next = again == null || uses[i].variant.isRequired ? chain : again;
        MethodHandle call = call(uses[i], plan, next, method);
        MethodHandle all = null;
        for (MethodHandle test : tests) {
          all = all == null ? test : GuardChain.both(test, all);
        }
        chain = all == null ? call : guardWithTest(all, call, chain);
      }
    }
    return chain;
  }

  /** What must hold for a variant to be tried, the last test first. Null if no values fit. */
  private static @Nullable List<MethodHandle> tests(Use use, ArgumentPlan plan, MethodType type) {
    MethodType ofTest = type.changeReturnType(boolean.class);
    List<MethodHandle> tests = new ArrayList<>();
    if (!use.variant.isRequired) {
      tests.add(GuardChain.on(inUse("takesTurn", use), ofTest));
    }
    for (int i = plan.sources.length; i >= 0; i--) {
      Class<?> wanted = use.variant.boxedType(i);
      if (wanted == Object.class) {
        continue;
      } else if (i > 0 && plan.sources[i - 1] instanceof ArgumentPlan.Constant constant) {
        if (wanted.isInstance(constant.value())) {
          continue;
        }
        return null;
      }
      int position = i == 0 ? 0 : ((ArgumentPlan.Argument) plan.sources[i - 1]).index() + 1;
      Class<?> given = type.parameterType(position);
      if (!given.isPrimitive()) {
        tests.add(GuardChain.on(GuardChain.instanceOf(wanted), ofTest, position));
      } else if (!wanted.isAssignableFrom(Types.boxed(given))) {
        return null;
      }
    }
    return tests;
  }

  private static MethodHandle call(Use use, ArgumentPlan plan, MethodHandle again, String method) {
    MethodType type = again.type();
    MethodHandle variant = Fitting.arrange(use.variant.code.handle(), plan, method);
    if (use.variant.isGeneral) {
      return Conversions.adapt(variant, type, method);
    }
    // A result that does not convert is an error, and must not be taken for a decline.
    Class<?> result = type.returnType();
    boolean isSafe = result == void.class || result == variant.type().returnType();
    MethodType tried = isSafe ? type : type.changeReturnType(Object.class);
    MethodHandle declined = foldArguments(
        dropArguments(again.asType(tried), 0, Throwable.class), inUse("decline", use));
    return Conversions.adapt(
        MethodHandles.catchException(variant.asType(tried), Throwable.class, declined),
        type,
        method);
  }

  private static MethodHandle inUse(String name, Use use) {
    return Handles.find(MethodHandles.lookup(), Use.class, name).bindTo(use);
  }
}
