package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Thunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A class: methods, ivars and a place in a hierarchy. It is an object too, whose isa is its
 * {@linkplain #metaclass metaclass}. All of it may change while sends run, and the next send sees
 * the change. Make one with {@link DynRuntime#draftClass}, or with the class builder.
 */
public class DynClass extends DynObject {
  /** The table of the {@link MethodCache}. */
  volatile MethodCache.@Nullable Slot[] targets = MethodCache.EMPTY;
  /** The JVM class of the instances, once the first one has been checked. */
  @Nullable
  Class<?> bornAs;

  /** Made when first needed. */
  volatile @Nullable FieldProfile fieldProfile;

  /** Its own fields, as an object. Made when first needed. */
  volatile @Nullable ClassFields fields;

  // The lines of Dispatcher.FrontCache.
  volatile @Nullable Thunk line0;
  volatile @Nullable Thunk line1;
  volatile @Nullable Thunk line2;
  volatile @Nullable Thunk line3;
  volatile @Nullable Thunk line4;
  volatile @Nullable Thunk line5;
  volatile @Nullable Thunk line6;
  volatile @Nullable Thunk line7;

  // The Marks.
  volatile long marks;
  volatile long @Nullable [] moreMarks;

  final MethodCache cache;
  final Ancestry ancestry;
  final Storage storage;
  final @Nullable JavaKind javaKind;

  /** Why objects have this hidden class's table, if it is one of their {@link Layers}. */
  final Layers.@Nullable Role layer;

  /** The prototype of the objects that have this isa. */
  final @Nullable DynObject prototype;

  private final DynRuntime runtime;
  private final String name;
  private final boolean hidden;
  // Set once, before anybody else sees the class.
  private @Nullable DynClass metaclass;
  private @Nullable DynClass described;
  private volatile boolean disposed;

  /**
   * For the JVM class given to {@link ClassDraft#classObject}, whose constructor passes the draft
   * on.
   */
  protected DynClass(ClassDraft draft) {
    this(
        draft.takeRuntime(),
        draft.name,
        draft.superclass,
        draft.instanceSide.storage(),
        null,
        null,
        null);
  }

  @SuppressWarnings("this-escape") // The parts only keep the reference.
  private DynClass(
      DynRuntime runtime,
      String name,
      @Nullable DynClass superclass,
      Storage storage,
      @Nullable MethodTable table,
      Layers.@Nullable Role layer,
      @Nullable JavaKind javaKind) {
    this.runtime = runtime;
    this.name = name;
    this.storage = storage;
    this.javaKind = javaKind;
    this.hidden = table != null;
    this.layer = layer;
    this.prototype = table != null && layer == Layers.Role.PROTOTYPE
        ? table.prototype
        : layer != null ? requireNonNull(superclass).prototype : null;
    this.cache = new MethodCache(this);
    this.ancestry = new Ancestry(
        this, superclass, table != null ? table : new MethodTable(runtime, name, this));
  }

  static DynClass forLayer(DynClass base, MethodTable table, Layers.Role role) {
    DynClass made = new DynClass(
        base.runtime,
        table.name() + "_" + base.name,
        base,
        base.storage.inherited(),
        table,
        role,
        null);
    made.initIsa(base.isa());
    return made;
  }

  static DynClass forJava(
      DynRuntime runtime, String name, @Nullable DynClass bound, JavaKind kind) {
    DynClass made =
        new DynClass(runtime, name, bound, Storage.plain(), runtime.newMixin(name), null, kind);
    made.initIsa(bound == null ? made : bound.isa());
    return made;
  }

  /** Makes the metaclass. A root's closes the loop; any other is wired like its superclass's. */
  final DynClass wireMetaclass(Storage classSide) {
    DynClass parent = superclass();
    DynClass meta = new DynClass(
        runtime, name, parent == null ? this : parent.metaclass(), classSide, null, null, null);
    meta.described = this;
    meta.initIsa(parent == null ? meta : parent.metaclass().dynClass());
    metaclass = meta;
    initIsa(meta);
    return meta;
  }

  /** The runtime this class belongs to. */
  public final DynRuntime runtime() {
    return runtime;
  }

  /** The class's label, which need not be unique. A metaclass has the name of its class. */
  public final String name() {
    return name;
  }

  /** The superclass, or null for a root. */
  public final @Nullable DynClass superclass() {
    return ancestry.superclass;
  }

  /**
   * The class that holds this class's class methods and class-side ivars. For a metaclass, its
   * class.
   */
  public final DynClass metaclass() {
    return metaclass != null ? metaclass : dynClass();
  }

  /** Whether this is the metaclass of some class. */
  public final boolean isMetaclass() {
    return described != null;
  }

  /** The class whose metaclass this is. */
  public final Optional<DynClass> describedClass() {
    return Optional.ofNullable(described);
  }

  /**
   * Whether the runtime made this class: for an object with methods or mixins of its own, or for a
   * Java type.
   */
  public final boolean isHidden() {
    return hidden;
  }

  /** Whether this is {@code other} or has it among its superclasses. */
  public final boolean inheritsFrom(DynClass other) {
    DynClass each = this;
    while (each != null && each != other) {
      each = each.superclass();
    }
    return each != null;
  }

  /**
   * The methods that this class itself has. Class methods are in the {@link #metaclass}'s table. A
   * hidden class gives the mixin that it stands for, so a change there reaches every object that
   * has the mixin.
   */
  public final MethodTable methods() {
    return ancestry.own.table;
  }

  /**
   * The method that a search from this class finds. It takes no lock when repeated, and asks no
   * policy.
   */
  public final Optional<DynMethod> findMethod(Selector selector) {
    return Optional.ofNullable(find(selector).method);
  }

  final MethodCache.Found find(Selector selector) {
    return (MethodCache.Found) selector.finder().slotIn(this);
  }

  /**
   * The method tables that a send searches, in order: for each class upward, prepended mixins, its
   * own, included ones. Each mixin is followed by those that it includes.
   */
  public final List<MethodTable> ancestors() {
    return ancestry.tables();
  }

  /**
   * Places a mixin before this class's own methods and its earlier mixins; false if the class has
   * it already.
   */
  public final boolean prepend(MethodTable mixin) {
    return ancestry.place(mixin, true);
  }

  /** Places a mixin directly after this class's own methods; false if the class has it already. */
  public final boolean include(MethodTable mixin) {
    return ancestry.place(mixin, false);
  }

  /** Takes back a mixin that was prepended or included here, and tells whether it was. */
  public final boolean exclude(MethodTable mixin) {
    return ancestry.exclude(mixin);
  }

  /**
   * Copies methods into this class and its metaclass, all at once or not at all, as a category
   * does. A method that the class had is hidden but stays in its {@linkplain MethodTable#list
   * list}.
   */
  public final void addMethods(MethodTable instanceMethods, MethodTable classMethods) {
    synchronized (runtime.lock) {
      checkChangeable();
      List<DynMethod> copies = methods().copiesOf(instanceMethods);
      List<DynMethod> classCopies = metaclass().methods().copiesOf(classMethods);
      // Invalidating may throw, so all of it comes before any change.
      methods().beforeAdding(copies);
      metaclass().methods().beforeAdding(classCopies);
      methods().install(copies);
      metaclass().methods().install(classCopies);
    }
  }

  /**
   * Moves this class, and its metaclass with it, under another class, and gives the old superclass.
   * A cycle is refused, and so is a superclass with an ivar that this class's instances have no
   * room for.
   */
  public final @Nullable DynClass setSuperclass(DynClass superclass) {
    runtime.checkOwns(superclass);
    synchronized (runtime.lock) {
      DynClass old = superclass();
      ancestry.checkMove(superclass);
      if (metaclass != null) {
        metaclass.ancestry.checkMove(superclass.metaclass());
        metaclass.ancestry.invalidate();
      }
      ancestry.move(superclass);
      if (metaclass != null) {
        metaclass.ancestry.move(superclass.metaclass());
      }
      return old;
    }
  }

  /**
   * An assumption that ends when this class or an ancestor gains a method, or the list of ancestors
   * changes.
   */
  public final Assumption whileNoMethodAdded() {
    return ancestry.whileNoMethodAdded();
  }

  /**
   * The ivars of an instance: the inherited ones first, then this class's, each in the order of
   * declaration.
   */
  public final List<Ivar> ivars() {
    List<Ivar> all = new ArrayList<>();
    addIvars(this, all);
    return List.copyOf(all);
  }

  private void addIvars(@Nullable DynClass from, List<Ivar> all) {
    if (from != null) {
      addIvars(from.superclass(), all);
      for (Ivar ivar : from.storage.ivars.list()) {
        if (hasRoomFor(ivar)) {
          all.add(ivar);
        }
      }
    }
  }

  /** The ivar with this name, searching from this class upward. */
  public final Optional<Ivar> findIvar(String ivarName) {
    for (DynClass each = this; each != null; each = each.superclass()) {
      Ivar ivar = each.storage.ivars.find(ivarName);
      if (ivar != null && hasRoomFor(ivar)) {
        return Optional.of(ivar);
      }
    }
    return Optional.empty();
  }

  /** A metaclass inherits from the root, but class objects lack the JVM fields of its instances. */
  private boolean hasRoomFor(Ivar ivar) {
    return !visible().isMetaclass() || ivar.storageType().isAssignableFrom(jvmClass());
  }

  /**
   * Adds an ivar to this live class. Existing objects read nil or zero. It is held beside the
   * object's JVM fields, and is slower than they are. A name that this class itself has is refused.
   */
  public final Ivar addLateIvar(String ivarName, Class<?> type) {
    Ivar ivar = Ivar.late(this, ivarName, type);
    synchronized (runtime.lock) {
      checkChangeable();
      if (storage.ivars.find(ivarName) != null) {
        throw new IllegalArgumentException(this + " already has an ivar called " + ivarName);
      }
      ancestry.invalidate();
      storage.ivars.add(ivar);
    }
    return ivar;
  }

  /**
   * The JVM class of new instances. Where that is {@code DynObject} itself, they may be of a
   * subclass that holds their {@linkplain DynField fields}.
   */
  public final Class<? extends DynObject> jvmClass() {
    return storage.jvmClass;
  }

  /** An estimate of the bytes in an instance, on a 64-bit JVM with compressed references. */
  public final int instanceSize() {
    return storage.instanceSize();
  }

  /**
   * A new instance whose ivars are nil or zero. Sends no message. {@link Implementation#allocator}
   * is the fast way.
   */
  public final DynObject newInstance() {
    return storage.allocate(this);
  }

  /**
   * Ends this class: every cache lets go of it, and using it or a remaining instance throws
   * {@link IllegalStateException}. A class that has subclasses is refused.
   */
  public final void dispose() {
    synchronized (runtime.lock) {
      checkChangeable();
      if (metaclass == null) {
        throw new IllegalStateException("cannot dispose of " + this + " without its class");
      }
      ancestry.leave(metaclass.ancestry);
      disposed = true;
      metaclass.disposed = true;
      bornAs = null;
    }
    runtime.policy.disposed(this);
  }

  /** The nearest class that is not hidden, if there is one. */
  final DynClass visible() {
    DynClass each = this;
    while (each.hidden && each.superclass() != null) {
      each = requireNonNull(each.superclass());
    }
    return each;
  }

  final Ivar ivar(String ivarName) {
    Ivar ivar = findIvar(ivarName).orElse(null);
    if (ivar == null) {
      throw new IllegalArgumentException(visible() + " has no ivar called " + ivarName);
    }
    return ivar;
  }

  final void checkInstantiable() {
    checkLive();
    if (hidden || DynClass.class.isAssignableFrom(jvmClass())) {
      throw new IllegalStateException(
          "cannot make an instance of " + this + ": it is " + (hidden ? "hidden" : "a metaclass"));
    }
  }

  /** Ends when this class is disposed of, if not before. Null if it has been. */
  final @Nullable Assumption whileLive() {
    synchronized (runtime.lock) {
      return visible().disposed ? null : visible().ancestry.whileUnchanged();
    }
  }

  final void checkLive() {
    if (visible().disposed) {
      throw new IllegalStateException(visible() + " has been disposed of");
    }
  }

  final void checkChangeable() {
    checkLive();
    if (hidden) {
      throw new IllegalStateException(
          this + " is a hidden class, which only the runtime may change or extend");
    }
  }

  final void checkIvarsFit(Class<?> jvmClass, String refusal) {
    for (Ivar ivar : ivars()) {
      if (!ivar.storageType().isAssignableFrom(jvmClass)) {
        throw new IllegalArgumentException(refusal + ": there is no room for the ivar " + ivar);
      }
    }
  }

  /** Such as {@code -[Account withdraw:]}, or {@code +[Account new]} in a metaclass. */
  final String describe(Selector selector) {
    return (isMetaclass() ? "+[" : "-[") + name + " " + selector + "]";
  }

  /** The name, followed by " class" for a metaclass. */
  @Override
  public final String toString() {
    return isMetaclass() ? name + " class" : name;
  }
}
