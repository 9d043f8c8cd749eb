package dev.msgsend.marshal;

import static java.lang.invoke.MethodHandles.constant;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodHandles.permuteArguments;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.internal.BoundedCache;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An inline cache on the values of a call, for an answer that the receiver's class does not settle.
 * The first few shapes of call get guards; later ones go through a table, and never relink. An
 * entry cannot go stale: new access rules replace the whole site.
 */
public final class ArgumentSite extends MutableCallSite {
  /**
   * What matters about one value. Its key is null for nil; a {@code Class} for exactly the objects
   * of that class; the value for itself alone; or anything else that equal shapes share.
   */
  public record Position(int index, Function<Object, Object> keyOfObject) {
    @Nullable
    Object key(@Nullable Object value) {
      return value == null ? null : keyOfObject.apply(value);
    }
  }

  private final List<Position> positions;
  private final Function<@Nullable Object[], MethodHandle> linker;
  private final Predicate<@Nullable Object[]> mayKeep;
  private final int inlineLimit;
  private final MethodHandle fallback;
  private final BoundedCache<List<?>, MethodHandle> table = new BoundedCache<>();
  private volatile WeakReference<BoundedCache<List<?>, MethodHandle>> passing =
      new WeakReference<>(null);

  // Guarded by this.
  private final List<GuardChain.Case> guarded = new ArrayList<>();

  /** An answer for which {@code mayKeep} is false is kept only until a garbage collection. */
  public ArgumentSite(
      MethodType type,
      RuntimeOptions options,
      List<Position> positions,
      Predicate<@Nullable Object[]> mayKeep,
      Function<@Nullable Object[], MethodHandle> linker) {
    super(type);
    this.inlineLimit = options.inlineLimit();
    this.positions = positions;
    this.mayKeep = mayKeep;
    this.linker = linker;
    this.fallback = Handles.callSelected(
        Handles.find(lookup(), "select")
            .bindTo(this)
            .asCollector(Object[].class, type.parameterCount()),
        type);
    setTarget(fallback);
  }

  MethodHandle select(@Nullable Object[] values) {
    @Nullable Object[] keys = new Object[positions.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = positions.get(i).key(values[positions.get(i).index]);
    }
    List<?> shape = Arrays.asList(keys);
    BoundedCache<List<?>, MethodHandle> cache = mayKeep.test(values) ? table : passing();
    MethodHandle handle = cache.get(shape);
    if (handle == null) {
      handle = linker.apply(values);
      if (cache.keep(shape, handle) == handle && cache == table) {
        inline(values, keys, handle);
      }
    }
    return handle;
  }

  /** Racing threads may each make a table, which costs the loser one more link. */
  private BoundedCache<List<?>, MethodHandle> passing() {
    BoundedCache<List<?>, MethodHandle> known = passing.get();
    if (known == null) {
      known = new BoundedCache<>();
      passing = new WeakReference<>(known);
    }
    return known;
  }

  private synchronized void inline(
      @Nullable Object[] values, @Nullable Object[] keys, MethodHandle handle) {
    if (guarded.size() >= inlineLimit) {
      return;
    }
    List<Class<?>> parameters = type().parameterList();
    MethodHandle fails = dropArguments(constant(boolean.class, false), 0, parameters);
    MethodHandle all = null;
    for (int i = 0; i < keys.length; i++) {
      int index = positions.get(i).index;
      MethodHandle test = test(positions.get(i), values[index], keys[i]);
      test = permuteArguments(
          test.asType(test.type().changeParameterType(0, parameters.get(index))),
          type().changeReturnType(boolean.class),
          index);
      all = all == null ? test : guardWithTest(all, test, fails);
    }
    guarded.add(new GuardChain.Case(all, handle));
    setTarget(GuardChain.of(guarded, fallback));
  }

  private static MethodHandle test(
      Position position, @Nullable Object value, @Nullable Object key) {
    if (key instanceof Class) {
      return Handles.find(lookup(), "hasClass").bindTo(key);
    }
    return key == value
        ? Handles.find(lookup(), "isSame").bindTo(key)
        : insertArguments(Handles.find(lookup(), "hasKey"), 0, position, key);
  }

  static boolean isSame(@Nullable Object expected, @Nullable Object value) {
    return value == expected;
  }

  static boolean hasClass(Class<?> expected, @Nullable Object value) {
    return value != null && value.getClass() == expected;
  }

  static boolean hasKey(Position position, Object expected, @Nullable Object value) {
    return expected.equals(position.key(value));
  }
}
