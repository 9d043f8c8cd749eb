package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.CallShape;
import dev.msgsend.internal.Absent;
import dev.msgsend.internal.Limits;
import dev.msgsend.internal.Numbers;
import dev.msgsend.internal.Types;
import dev.msgsend.internal.WeakInterner;
import dev.msgsend.internal.WeakList;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.GlobalSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One world of classes, selectors and globals. Runtimes share nothing, and a dropped one is
 * collected with its classes.
 *
 * <p>A runtime made here is bare: it has no class, method or reserved name until the language adds
 * them. Sending to an object of another runtime throws {@link IllegalArgumentException}.
 */
public class DynRuntime {
  /**
   * Stands for no value at all, as distinct from nil: an omitted optional argument, an unset field
   * or global.
   */
  public static final Object ABSENT = Absent.VALUE;

  /**
   * Guards every change to the model, and every lookup that misses the cache. No user code runs
   * under it.
   */
  final Object lock = new Object();

  final Policy policy;
  final JavaClasses javaClasses;
  final AtomicInteger messageCount = new AtomicInteger();
  final AtomicInteger lineCount = new AtomicInteger();
  final Marks marks = new Marks();

  /** The classes that have skipped the checks of a birth; guarded by the lock. */
  final WeakList<DynClass> bornClasses = new WeakList<>();

  final FieldLayout noFields = new FieldLayout();

  private final RuntimeOptions options;

  /** A racy cache. */
  private @Nullable Boolean asksBeforeReads;

  private final WeakInterner<String, Selector> selectors = new WeakInterner<>();
  private final WeakInterner<String, Selector> fieldOnlySelectors = new WeakInterner<>();

  final Globals globals = new Globals(this);

  /** If there is one, it keeps the globals in place of the map. */
  volatile @Nullable GlobalSource globalSource;

  private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();
  private volatile @Nullable DynClass plainClosureClass;

  /** A bare runtime in which {@code policy} gives sends their meaning. */
  @SuppressWarnings("this-escape") // The parts only keep the reference.
  public DynRuntime(Policy policy, RuntimeOptions options) {
    this.policy = requireNonNull(policy, "policy");
    this.options = requireNonNull(options, "options").completedBy(policy);
    this.javaClasses = new JavaClasses(this);

    EarlyClasses.initialize();
  }

  /** The settings this runtime was made with. */
  public final RuntimeOptions options() {
    return options;
  }

  /** Whether the policy has a {@link OpenPolicy#readField} of its own. */
  final boolean asksBeforeReads() {
    Boolean known = asksBeforeReads;
    if (known == null) {
      try {
        known = policy instanceof OpenPolicy
            && policy.getClass().getMethod("readField", LinkRequest.class).getDeclaringClass()
                != OpenPolicy.class;
      } catch (NoSuchMethodException e) {
        throw new LinkageError("OpenPolicy.readField", e);
      }
      asksBeforeReads = known;
    }
    return known;
  }

  final boolean holdsNumbersBare() {
    return options.adaptiveCompilation() && !options.numberIdentity();
  }

  /** The type that a new slot is set apart for, if this is its first value. */
  final Class<?> slotTypeFor(@Nullable Object value) {
    return holdsNumbersBare() ? FieldLayout.typeOf(value) : Object.class;
  }

  /**
   * Whether a guest cannot tell two values apart, as {@code identicalTo} in a body says. Use it in
   * place of {@code ==} where {@linkplain RuntimeOptions#withNumberIdentity numbers have no
   * identity}.
   */
  public final boolean areIdentical(@Nullable Object a, @Nullable Object b) {
    return options.numberIdentity() ? a == b : Numbers.same(a, b);
  }

  /**
   * The one selector with this name or {@linkplain Selector#spelling spelling}. A selector that
   * nothing uses any more is collected.
   */
  public final Selector selector(String name) {
    Selector known = selectors.get(requireNonNull(name, "a selector needs a name"));
    if (known != null) {
      return known;
    }
    CallShape.Spelled shaped = CallShape.parse(name);
    return selectors.add(
        name,
        shaped != null
            ? new Selector(selector(shaped.name()), shaped.shape())
            : new Selector(this, Limits.checkName("selector", name)));
  }

  /** The selector that names a field. Any string does, though not every one can name a method. */
  final Selector fieldSelector(String name) {
    if (!requireNonNull(name, "a field needs a name").isEmpty()
        && name.length() <= Limits.NAME_LENGTH
        && !CallShape.isSpelling(name)) {
      return selector(name);
    }
    Selector known = fieldOnlySelectors.get(name);
    return known != null ? known : fieldOnlySelectors.add(name, new Selector(this, name));
  }

  /** The selector of a method, which says nothing about how a call passes its arguments. */
  final Selector methodSelector(String name) {
    Selector selector = selector(name);
    if (selector != selector.plain()) {
      throw new IllegalArgumentException(
          "a method cannot have the selector " + selector + "; put the names in its signature");
    }
    return selector;
  }

  /**
   * Sends a message through the method cache, and gives its boxed result, or nil if it has none.
   * For a send that runs often, a {@code Sender} is faster.
   */
  public final @Nullable Object send(
      @Nullable Object receiver, String selector, @Nullable Object... arguments) {
    return selector(selector).send(receiver, arguments);
  }

  /**
   * Makes a send, and tells how it went: each class searched, each step of the policy, and the
   * result or exception. The method really runs.
   */
  public final List<String> explain(
      @Nullable Object receiver, String selector, @Nullable Object... arguments) {
    Message message = selector(selector).message(arguments);
    List<String> steps = new ArrayList<>();
    try {
      message.explain(steps::add, receiver, arguments);
    } catch (Exception e) {
      steps.add("threw " + e);
    }
    return List.copyOf(steps);
  }

  /**
   * The class of any receiver, leaving out hidden classes. A Java object of a type that is not
   * bound, or nil when it is not, has a hidden class of its own with no methods. A view or a peer
   * counts as a Java object here, so {@linkplain StandIn#unwrap unwrap} it first.
   */
  public final DynClass classOf(@Nullable Object receiver) {
    return isaOf(receiver).visible();
  }

  final DynClass isaOf(@Nullable Object receiver) {
    return receiver instanceof DynObject object ? object.isa() : javaClasses.isaOf(receiver);
  }

  /** Begins a class. The name is a label; a null superclass makes a root. */
  public final ClassDraft draftClass(String name, @Nullable DynClass superclass) {
    return new ClassDraft(this, name, superclass);
  }

  /**
   * An empty method table that belongs to no class, to be placed before or after classes or on
   * single objects.
   */
  public final MethodTable newMixin(String name) {
    return new MethodTable(this, Limits.checkName("mixin", name), null);
  }

  /** A fresh assumption for a policy's answers to depend on. */
  public final Assumption newAssumption() {
    return new Assumption(lock);
  }

  /** The one global with this name, which starts {@link #ABSENT}. */
  public final Global global(String name) {
    Limits.checkName("global", name);
    GlobalSource source = globalSource;
    return source != null ? source.global(name) : globals.named(name);
  }

  /**
   * Makes Java objects of {@code type} and its subtypes instances of {@code dynClass}, with no
   * wrapper. The most specific bound type wins, then the one bound first. A primitive type means
   * its wrapper.
   */
  public final void bindType(Class<?> type, DynClass dynClass) {
    if (DynObject.class.isAssignableFrom(type) || type == void.class) {
      throw new IllegalArgumentException(
          "cannot bind " + type.getName() + ": only plain Java objects can be bound");
    }
    checkOwns(dynClass);
    javaClasses.bindType(Types.boxed(type), dynClass);
  }

  /**
   * Makes nil, or the Java objects equal to the immutable {@code value}, instances of
   * {@code dynClass}. Wins over a type.
   */
  public final void bindValue(@Nullable Object value, DynClass dynClass) {
    if (value instanceof DynObject object) {
      throw new IllegalArgumentException(
          "cannot bind " + Layers.label(object) + ": it has a class already; use setClass");
    }
    checkOwns(dynClass);
    javaClasses.bindValue(value, dynClass);
  }

  /**
   * The class of closures with this signature: the policy's choice, or else a root class with no
   * methods.
   */
  public final DynClass closureClass(Signature signature) {
    Optional<DynClass> chosen = policy.closureClass(signature);
    if (chosen.isPresent()) {
      return chosen.get();
    }
    DynClass known = plainClosureClass;
    return known != null ? known : plainClosureClass();
  }

  private DynClass plainClosureClass() {
    synchronized (lock) {
      DynClass known = plainClosureClass;
      if (known == null) {
        known = new ClassDraft(this, "Closure", null).build();
        plainClosureClass = known;
      }
      return known;
    }
  }

  /**
   * The one object of type {@code key} that lives and dies with this runtime, such as a compiler's
   * class loader. Racing threads may each run {@code factory}; all get the same result.
   */
  public final <T> T service(Class<T> key, Function<? super DynRuntime, T> factory) {
    Object known = services.get(key);
    if (known == null) {
      T made = factory.apply(this);
      known = Objects.requireNonNullElse(services.putIfAbsent(key, made), made);
    }
    return key.cast(known);
  }

  final void checkOwns(DynClass dynClass) {
    checkOwns(requireNonNull(dynClass, "class").runtime(), dynClass);
  }

  final void checkOwns(MethodTable mixin) {
    checkOwns(requireNonNull(mixin, "mixin").runtime, mixin);
  }

  final void checkOwns(DynRuntime owner, Object thing) {
    if (owner != this) {
      throw new IllegalArgumentException(thing + " belongs to another runtime");
    }
  }
}
