package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Methods by selector, in the order they were added: those of one class, or a mixin. One table may
 * stand in many ancestor lists, and a change to it reaches them all. Only caches that searched this
 * table for the changed selector are invalidated.
 */
public final class MethodTable {
  final DynRuntime runtime;
  final @Nullable DynClass owner;
  boolean perObject;

  private final String name;
  // Guarded by the runtime's lock.
  private final Map<Selector, DynMethod> methods = new LinkedHashMap<>(2);
  private @Nullable Map<Selector, Assumption> searches;
  private @Nullable Assumption noneAdded;

  MethodTable(DynRuntime runtime, String name, @Nullable DynClass owner) {
    this.runtime = runtime;
    this.name = name;
    this.owner = owner;
  }

  static MethodTable perObject(DynRuntime runtime) {
    MethodTable table = new MethodTable(runtime, "Own", null);
    table.perObject = true;
    return table;
  }

  /** The name of the mixin, or of the class. */
  public String name() {
    return name;
  }

  /** The runtime this table belongs to. */
  public DynRuntime runtime() {
    return runtime;
  }

  /** The class whose own methods these are; empty for a mixin. */
  public Optional<DynClass> owner() {
    return Optional.ofNullable(owner);
  }

  /** This table's own method for a selector. */
  public Optional<DynMethod> find(String selector) {
    Selector key = runtime.selector(selector);
    synchronized (runtime.lock) {
      return Optional.ofNullable(get(key));
    }
  }

  /**
   * The methods in the order their selectors were first added. One that hides another comes before
   * it.
   */
  public List<DynMethod> list() {
    synchronized (runtime.lock) {
      return methods.values().stream()
          .flatMap(top -> Stream.iterate(top, Objects::nonNull, method -> method.hides))
          .toList();
    }
  }

  /**
   * Adds a method unless this table has the selector already, and tells whether it did. An
   * implementation that cannot take the selector's arguments, or that needs ivars the class lacks,
   * is refused.
   */
  public boolean add(String selector, Implementation implementation) {
    Selector key = runtime.selector(selector);
    OptionalInt arity = key.arity();
    synchronized (runtime.lock) {
      if (get(key) != null) {
        return false;
      }
      put(key, arity, implementation, "cannot add " + describe(key));
      return true;
    }
  }

  /**
   * Sets the implementation of this table's own method and gives the old one, or else adds the
   * method. The method takes the new code's signature, unless the policy fixes the selector's
   * arity: then it keeps its types, as for {@link DynMethod#setImplementation}.
   */
  public Optional<Implementation> replace(String selector, Implementation implementation) {
    Selector key = runtime.selector(selector);
    OptionalInt arity = key.arity();
    synchronized (runtime.lock) {
      DynMethod method = get(key);
      if (method != null) {
        return Optional.of(method.redefine(implementation));
      }
      put(key, arity, implementation, "cannot add " + describe(key));
      return Optional.empty();
    }
  }

  /**
   * Removes this table's own method, uncovering any that it hid, and tells whether there was one.
   */
  public boolean remove(String selector) {
    Selector key = runtime.selector(selector);
    synchronized (runtime.lock) {
      DynMethod method = get(key);
      if (method == null) {
        return false;
      }
      invalidate(key);
      if (method.hides == null) {
        methods.remove(key);
      } else {
        methods.put(key, method.hides);
      }
      return true;
    }
  }

  // The rest runs under the runtime's lock.

  @Nullable
  DynMethod get(Selector selector) {
    return methods.get(selector);
  }

  /** Puts a new method in place of any other. */
  void put(Selector selector, OptionalInt arity, Implementation implementation, String refusal) {
    Signature signature =
        requireNonNull(implementation, "implementation").signatureFor(arity, refusal);
    store(new DynMethod(
        this, selector, arity.isPresent(), signature, admit(implementation, refusal)));
  }

  /** Checks an implementation for this table, and makes this its home unless it has one. */
  Implementation admit(Implementation implementation, String refusal) {
    if (implementation.home != null) {
      runtime.checkOwns(implementation.home.runtime, implementation);
    }
    if (owner != null) {
      owner.checkLive();
      implementation.checkReceiver(owner.jvmClass(), refusal);
    }
    return implementation.home == null ? implementation.writtenIn(this) : implementation;
  }

  List<DynMethod> copiesOf(MethodTable source) {
    runtime.checkOwns(source);
    return source.methods.values().stream().map(method -> method.copyFor(this)).toList();
  }

  /** Puts a method over any other, which stays in the list. */
  void install(DynMethod method) {
    method.hides = get(method.selector());
    store(method);
  }

  private void store(DynMethod method) {
    invalidate(method.selector());
    Assumption.invalidateIfPresent(noneAdded);
    methods.put(method.selector(), method);
  }

  void checkReceiver(Class<?> jvmClass, String refusal) {
    list()
        .forEach(method ->
            method.implementation().checkReceiver(jvmClass, refusal + " (" + method + ")"));
  }

  /** Ends when the table gains, loses or changes the method for {@code selector}. */
  Assumption whileUnchanged(Selector selector) {
    if (searches == null) {
      searches = new WeakHashMap<>(2);
    }
    return searches.compute(selector, (same, known) -> Assumption.renew(known, runtime.lock));
  }

  Assumption whileNoneAdded() {
    noneAdded = Assumption.renew(noneAdded, runtime.lock);
    return noneAdded;
  }

  void invalidate(Selector selector) {
    if (searches != null) {
      Assumption.invalidateIfPresent(searches.get(selector));
    }
  }

  String describe(Selector selector) {
    return owner != null ? owner.describe(selector) : "-[" + name + " " + selector + "]";
  }

  /** The name, followed by " class" for the methods of a metaclass. */
  @Override
  public String toString() {
    return owner != null ? owner.toString() : name;
  }
}
