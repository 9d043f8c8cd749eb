package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Methods by selector, in the order they were added: those of one class, or a mixin. One table may
 * stand in many ancestor lists, and a change to it reaches them all. Only caches that searched this
 * table for the changed selector are invalidated.
 */
public final class MethodTable {
  final DynRuntime runtime;
  final @Nullable DynClass owner;
  /** The prototype, if this is the table through which its children inherit. */
  @Nullable
  DynObject prototype;

  private final String name;
  // Guarded by the runtime's lock.
  private final Map<Selector, DynMethod> methods = new LinkedHashMap<>(2);
  private @Nullable Map<Selector, Assumption> searches;
  private @Nullable Assumption noneAdded;
  private Set<Selector> undefined = Set.of();
  private @Nullable Inclusions inclusions;
  private int reloads;

  MethodTable(DynRuntime runtime, String name, @Nullable DynClass owner) {
    this.runtime = runtime;
    this.name = name;
    this.owner = owner;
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

  /**
   * How often a reload of its class has replaced all the methods. A language that keeps facts about
   * them elsewhere can tell by it that those are out of date.
   */
  public int reloadCount() {
    synchronized (runtime.lock) {
      return reloads;
    }
  }

  /** This table's own method for a selector. */
  public Optional<DynMethod> find(String selector) {
    Selector key = runtime.selector(selector).plain();
    synchronized (runtime.lock) {
      return Optional.ofNullable(get(key));
    }
  }

  /**
   * The methods in the order their selectors were first added. One that hides another comes before
   * it.
   */
  public List<DynMethod> list() {
    List<DynMethod> all = new ArrayList<>();
    synchronized (runtime.lock) {
      for (DynMethod top : methods.values()) {
        for (DynMethod method = top; method != null; method = method.hides) {
          all.add(method);
        }
      }
    }
    return List.copyOf(all);
  }

  /**
   * Adds a method unless this table has the selector already, and tells whether it did. An
   * implementation that cannot take the selector's arguments, or that needs ivars the class lacks,
   * is refused.
   */
  public boolean add(String selector, Implementation implementation) {
    return add(selector, implementation, receiverClass());
  }

  /** The JVM class that every receiver of these methods is known to extend. */
  Class<?> receiverClass() {
    return owner != null ? owner.jvmClass() : DynObject.class;
  }

  boolean add(String selector, Implementation implementation, Class<?> receiverClass) {
    Selector key = runtime.methodSelector(selector);
    OptionalInt arity = key.arity();
    requireNonNull(implementation, "implementation").prepareFor(receiverClass);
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
    Selector key = runtime.methodSelector(selector);
    OptionalInt arity = key.arity();
    requireNonNull(implementation, "implementation").prepareFor(receiverClass());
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
   * Removes this table's own method, uncovering any that it hid, or takes back an
   * {@link #undefine}. Tells whether there was either.
   */
  public boolean remove(String selector) {
    Selector key = runtime.methodSelector(selector);
    synchronized (runtime.lock) {
      DynMethod method = get(key);
      if (undefines(key)) {
        beforeAdding(key);
        return undefined.remove(key);
      } else if (method == null) {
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

  /**
   * Ends every search for the selector here, as a miss, whatever lies beyond. Any method that this
   * table has for it goes. It lasts until one is added, or until {@link #remove}.
   */
  public void undefine(String selector) {
    Selector key = runtime.methodSelector(selector);
    synchronized (runtime.lock) {
      if (owner != null) {
        owner.checkLive();
      }
      invalidate(key);
      markUndefined(key);
    }
  }

  /**
   * Places a mixin directly after this table, wherever this table stands now or later; false if it
   * is there already. For a class's own table this is {@link DynClass#include}. A cycle is refused.
   */
  public boolean include(MethodTable mixin) {
    if (owner != null) {
      return owner.include(mixin);
    }
    runtime.checkOwns(mixin);
    synchronized (runtime.lock) {
      return inclusions().add(mixin);
    }
  }

  /** Takes back a mixin that was {@linkplain #include included} here, and tells whether it was. */
  public boolean exclude(MethodTable mixin) {
    if (owner != null) {
      return owner.exclude(mixin);
    }
    synchronized (runtime.lock) {
      return inclusions().remove(requireNonNull(mixin, "mixin"));
    }
  }

  /**
   * Whether this table is among the {@linkplain DynClass#ancestors ancestors} of a class: the
   * subtype test that counts mixins. It takes no lock when repeated.
   */
  public boolean isAncestorOf(DynClass dynClass) {
    return dynClass.ancestry.has(this);
  }

  /** The same for any receiver, counting the mixins and the prototype that it alone has. */
  public boolean isInstance(@Nullable Object object) {
    return runtime.isaOf(object).ancestry.has(this);
  }

  // The rest runs under the runtime's lock.

  Inclusions inclusions() {
    if (inclusions == null) {
      inclusions = new Inclusions(this);
    }
    return inclusions;
  }

  Set<MethodTable> included() {
    return inclusions == null ? Set.of() : inclusions.ranks.keySet();
  }

  boolean isEmpty() {
    return methods.isEmpty() && undefined.isEmpty() && included().isEmpty();
  }

  boolean undefines(Selector selector) {
    return undefined.contains(selector);
  }

  private void markUndefined(Selector selector) {
    if (undefined.isEmpty()) {
      undefined = new HashSet<>(2);
    }
    undefined.add(selector);
    methods.remove(selector);
  }

  /** A new mixin that answers as this one does now. */
  MethodTable copy() {
    MethodTable copy = new MethodTable(runtime, name, null);
    copy.install(copy.copiesOf(this));
    for (Selector selector : undefined) {
      copy.markUndefined(selector);
    }
    copy.inclusions().replaceAll(new ArrayList<>(included()));
    return copy;
  }

  @Nullable
  DynMethod get(Selector selector) {
    return methods.get(selector);
  }

  /** Puts a new method in place of any other. */
  void put(Selector selector, OptionalInt arity, Implementation implementation, String refusal) {
    Signature signature =
        requireNonNull(implementation, "implementation").signatureFor(arity, refusal);
    DynMethod method =
        new DynMethod(this, selector, arity.isPresent(), signature, admit(implementation, refusal));
    beforeAdding(selector);
    store(method);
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
    List<DynMethod> copies = new ArrayList<>();
    for (DynMethod method : source.methods.values()) {
      copies.add(method.copyFor(this));
    }
    return copies;
  }

  void beforeAdding(List<DynMethod> added) {
    for (DynMethod method : added) {
      beforeAdding(method.selector());
    }
  }

  private void beforeAdding(Selector selector) {
    invalidate(selector);
    Assumption.invalidateIfPresent(noneAdded);
  }

  /** Puts each method over any other, which stays in the list. Call {@link #beforeAdding} first. */
  void install(List<DynMethod> added) {
    for (DynMethod method : added) {
      method.hides = get(method.selector());
      store(method);
    }
  }

  void beforeReplacingAll(List<DynMethod> added) {
    for (Selector selector : methods.keySet()) {
      invalidate(selector);
    }
    for (Selector selector : undefined) {
      beforeAdding(selector);
    }
    beforeAdding(added);
  }

  /** Call {@link #beforeReplacingAll} first. */
  void replaceAll(List<DynMethod> added) {
    reloads++;
    methods.clear();
    undefined = Set.of();
    install(added);
  }

  private void store(DynMethod method) {
    methods.put(method.selector(), method);
    if (undefines(method.selector())) {
      undefined.remove(method.selector());
    }
  }

  /** Checks the methods of this table and of all that it includes. */
  void checkReceiver(Class<?> jvmClass, String refusal) {
    synchronized (runtime.lock) {
      Map<MethodTable, Integer> reached = new LinkedHashMap<>();
      Inclusions.depthOf(this, reached);
      for (MethodTable table : reached.keySet()) {
        for (DynMethod method : table.list()) {
          method.implementation().checkReceiver(jvmClass, refusal + " (" + method + ")");
        }
      }
    }
  }

  /** Ends when the table gains, loses or changes the method for {@code selector}. */
  Assumption whileUnchanged(Selector selector) {
    if (searches == null) {
      searches = new WeakHashMap<>(2);
    }
    Assumption known = searches.get(selector);
    Assumption current = Assumption.renew(known, runtime.lock);
    if (current != known) {
      searches.put(selector, current);
    }
    return current;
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
