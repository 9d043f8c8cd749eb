package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Numbers;
import dev.msgsend.internal.ViewsKey;
import dev.msgsend.layout.Associations;
import dev.msgsend.layout.ObjectState;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object with an isa. Every dynamic object extends this class; its ivars are the fields of the
 * subclass.
 *
 * <p>An object can change class, and can have methods and mixins of its own. Each of those puts a
 * hidden class between the object and its class, which {@link #isa} shows and {@link #dynClass}
 * does not. They combine in any order: mixins are searched first, the latest first, then the
 * object's own methods, then what {@link DynObjects} puts behind those, then its class.
 */
public class DynObject {
  private static final int MIN_OUTSIDE_SLOTS = 4;
  private static final VarHandle STATE =
      Handles.field(MethodHandles.lookup(), DynObject.class, "state");

  // Read with acquire and changed as by a volatile write, but not declared volatile: that would
  // fence every allocation.
  private DynClass isa;

  /**
   * An {@link ObjectState}; or until one is needed, the association under {@link ViewsKey}; or an
   * annex, which then has the state.
   */
  private volatile @Nullable Object state;

  /**
   * Makes an instance of {@code isa}, which must have this object's JVM class as its
   * {@link DynClass#jvmClass}.
   */
  @SuppressWarnings("this-escape") // Storage touches only the state that this class declares.
  protected DynObject(DynClass isa) {
    if (this instanceof InlineObject) {
      this.isa = isa; // The library has checked the class, and the fence follows the slots.
      return;
    } else if (isa.bornAs != getClass()) {
      Storage.checkNew(isa, this);
    }
    this.isa = isa;
    VarHandle.releaseFence();
  }

  /**
   * For classes and closures, which get their isa by {@link #initIsa} and make no claim on their
   * JVM class.
   */
  @SuppressWarnings("NullAway.Init")
  DynObject() {}

  final void initIsa(DynClass first) {
    isa = first;
  }

  final DynClass isaWithNoFence() {
    return isa;
  }

  /** Call under the runtime's lock. */
  final void storeIsa(DynClass changed) {
    isa.storage.instanceLeaves();
    VarHandle.releaseFence();
    isa = changed;
    VarHandle.fullFence();
  }

  /** The class where a send to this object starts its search. It may be hidden. */
  public final DynClass isa() {
    DynClass current = isa;
    VarHandle.acquireFence();
    return current;
  }

  /** This object's class, leaving out hidden ones. */
  public final DynClass dynClass() {
    return isa().visible();
  }

  /** Sends this object a message; see {@link DynRuntime#send}. */
  public final @Nullable Object send(String selector, @Nullable Object... arguments) {
    return isa().runtime().send(this, selector, arguments);
  }

  /**
   * Moves this object to another class, and gives the old {@link #dynClass}. Its ivars, fields,
   * associations, own methods and mixins stay. A class with an ivar that this object has no room
   * for is refused.
   */
  public final DynClass setClass(DynClass newClass) {
    return Layers.setClass(this, newClass);
  }

  /** Gives this object alone a method, in place of any it had of its own for the selector. */
  public final void setOwnMethod(String selector, Implementation implementation) {
    Layers.setOwnMethod(this, selector, implementation);
  }

  /** Removes a method set by {@link #setOwnMethod}, and tells whether there was one. */
  public final boolean removeOwnMethod(String selector) {
    return Layers.removeOwnMethod(this, selector);
  }

  /** Places a mixin before everything else that this object has; false if it is there already. */
  public final boolean attachMixin(MethodTable mixin) {
    return Layers.add(this, mixin, Layers.Role.ATTACHED);
  }

  /**
   * Takes back a mixin placed by {@link #attachMixin} or {@link DynObjects#extend}, and tells
   * whether it was there.
   */
  public final boolean detachMixin(MethodTable mixin) {
    return Layers.detach(this, mixin);
  }

  /** Reads the ivar with this name, searching from the object's class upward. */
  public final @Nullable Object getIvar(String name) {
    return isa().ivar(name).get(this);
  }

  /** Writes the ivar with this name, searching from the object's class upward. */
  public final void setIvar(String name, @Nullable Object value) {
    isa().ivar(name).set(this, value);
  }

  /** Reads a {@linkplain DynField field}, or gives {@link DynRuntime#ABSENT}. */
  public final @Nullable Object getField(String name) {
    return Fields.get(this, requireNonNull(name, "a field needs a name"));
  }

  /** Assigns a field, making it if need be; {@link DynRuntime#ABSENT} removes it. */
  public final void setField(String name, @Nullable Object value) {
    Fields.set(this, requireNonNull(name, "a field needs a name"), value);
  }

  /**
   * The names of the {@linkplain DynField fields} that this object has, in the order it gained
   * them. One that was removed and assigned again counts as gained then. Later changes do not show
   * in the list. Taking it and walking it copy nothing, so the first name costs the same however
   * many there are.
   */
  public final List<String> fieldNames() {
    return Fields.names(this);
  }

  /**
   * The object associated with this one under {@code key}, or nil. Keys compare as in
   * {@link DynRuntime#areIdentical}.
   */
  public final @Nullable Object getAssociated(Object key) {
    requireNonNull(key, "key");
    Object seen = state;
    seen = seen instanceof InlineObject annex ? ((DynObject) annex).state : seen;
    if (seen instanceof ObjectState known) {
      return known.getAssociated(associationKey(key));
    }
    return key == ViewsKey.class ? seen : null;
  }

  /** Associates a value with this object for as long as it lives; nil removes the association. */
  public final void setAssociated(Object key, @Nullable Object value) {
    if (requireNonNull(key, "key") != ViewsKey.class
        || !STATE.compareAndSet(this, (Object) null, value)) {
      ensureState().setAssociated(associationKey(key), value);
    }
  }

  private Object associationKey(Object key) {
    return Numbers.mayLoseBox(key) && !isa().runtime().options().numberIdentity()
        ? new Associations.NumberKey(key)
        : key;
  }

  /**
   * What has the object's layout and slots: itself, or its annex. Null if it has had no need of
   * one.
   */
  final @Nullable InlineObject holder() {
    if (this instanceof InlineObject self) {
      return self;
    }
    // An annex stays for good, so the read is plain, and the JIT may move it out of a loop.
    Object seen = (Object) STATE.get(this);
    return seen instanceof InlineObject annex
        ? annex
        : seen instanceof ObjectState known ? (InlineObject) known.annex : null;
  }

  /**
   * Gives an object that is not its own holder an annex, unless it has one; and gives its annex.
   */
  final InlineObject adopt(InlineObject annex) {
    return STATE.compareAndSet(this, (Object) null, (Object) annex) ? annex : adoptLate(annex);
  }

  /**
   * Gives an annex to an object that has no state, and that no other thread can know yet. It ends
   * its construction anew.
   */
  final void adoptUnshared(InlineObject annex) {
    STATE.set(this, (Object) annex);
    VarHandle.releaseFence();
  }

  private InlineObject adoptLate(InlineObject annex) {
    if (state instanceof InlineObject earlier) {
      return earlier;
    }
    ObjectState known = ensureState();
    synchronized (known) {
      known.annex = known.annex == null ? annex : known.annex;
      return (InlineObject) known.annex;
    }
  }

  /** The state of a holder. */
  final @Nullable ObjectState state() {
    return state instanceof ObjectState known ? known : null;
  }

  final ObjectState ensureState() {
    return state instanceof ObjectState known ? known : createState();
  }

  private ObjectState createState() {
    while (true) {
      Object seen = state;
      if (seen instanceof ObjectState known) {
        return known;
      } else if (seen instanceof InlineObject annex) {
        return ((DynObject) annex).ensureState();
      }
      int outside = this instanceof InlineObject self ? self.layout().size - self.capacity() : 0;
      ObjectState made = new ObjectState(outside > 0 ? Math.max(outside, MIN_OUTSIDE_SLOTS) : 0);
      if (seen != null) {
        made.setAssociated(ViewsKey.class, seen);
      }
      if (STATE.compareAndSet(this, seen, (Object) made)) {
        return made;
      }
    }
  }

  /**
   * Identity, in which a view or peer counts as its object, unless the language has a method for
   * it: see {@link JavaSelectors}.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    JavaSelectors.Interned named = JavaSelectors.Interned.of(this);
    return named == null ? this == StandIn.unwrap(other) : named.areEqual(this, other);
  }

  /** The identity hash, unless the language has a method for it: see {@link JavaSelectors}. */
  @Override
  public int hashCode() {
    JavaSelectors.Interned named = JavaSelectors.Interned.of(this);
    return named == null ? System.identityHashCode(this) : named.hash(this);
  }

  /**
   * Such as {@code <Account: 0x1b6d3586>}, unless the language has a method for it: see
   * {@link JavaSelectors}.
   */
  @Override
  public String toString() {
    JavaSelectors.Interned named = JavaSelectors.Interned.of(this);
    return named == null ? label() : named.text(this);
  }

  /** Names this object with none of a subclass's code. */
  final String label() {
    return "<" + dynClass() + ": 0x" + Integer.toHexString(System.identityHashCode(this)) + ">";
  }
}
