package dev.msgsend.agent;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.MethodTable;
import dev.msgsend.Selector;
import dev.msgsend.host.JavaHost;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Member;
import dev.msgsend.java.Members;
import dev.msgsend.link.Sender;
import dev.msgsend.marshal.Names;
import dev.msgsend.spi.Internals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * One Java method while it is open: a dynamic class with just that method, and the state of its
 * guard. No object belongs to the class and the policy has not registered it, so no guest can find
 * the original. A mixin behind the method has the original again, for a replacement to proceed to.
 *
 * <pre>
 *   unsure ──a call finds the original──▶ false
 *      ▲  └──a call finds other code────▶ true, unless the thread is marked
 *      └────────any change, from either; true for good once the relink budget is spent
 * </pre>
 *
 * <p>Locks: the runtime's may be held when this one is taken, never the other way round.
 */
final class OpenMethod implements Runnable {
  final DynRuntime runtime;
  final Door door;
  final DynClass dynClass;
  final DynMethod method;

  /** How many have opened it. Guarded by the {@link Weaver}. */
  int users;

  private final Implementation original;
  private final Message message;
  private final MethodHandle send;
  private final MethodHandle unsure;
  private final MethodHandle patched;

  // Guarded by this.
  private boolean connected;
  private int changes;

  /** What the guard rests on. An assumption that was collected would never tell of a change. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Assumption watched;

  OpenMethod(DynRuntime runtime, Member member, Door door) {
    this.runtime = runtime;
    this.door = door;
    Class<?> declarer = door.declarer();
    Selector selector = Names.selector(runtime, typedName(member), member.type().parameterCount());
    MethodHandle proceeding = door.mark().around(door.direct());
    if (member.isStatic()) {
      proceeding = dropArguments(proceeding, 0, Object.class);
    }
    // With self as an Object, the code fits any table.
    MethodType type = proceeding.type().changeParameterType(0, Object.class);
    this.original = Implementation.of(Conversions.adapt(proceeding, type, selector.name()));

    Internals internals = Internals.MODEL;
    MethodTable behind = runtime.newMixin(declarer.getName());
    behind.add(selector.name(), original);
    this.dynClass = internals.buildUnregistered(runtime.draftClass(declarer.getName(), null));
    dynClass.include(behind);
    dynClass.methods().add(selector.name(), original);
    this.method = dynClass.methods().find(selector.name()).orElseThrow();

    // The search must start at this class, whatever the receiver's: only a super send does so.
    DynClass below = internals.buildUnregistered(runtime.draftClass(declarer.getName(), dynClass));
    Object context = Implementation.of(Handles.find(lookup(), "contextOf"))
        .writtenIn(below.methods())
        .invoke(selector, null);
    this.message = Message.of(selector, type).toSuperOf((MethodContext) requireNonNull(context));
    MethodHandle site = Conversions.adapt(Sender.of(message).handle(), type, selector.name());
    this.send = (member.isStatic() ? insertArguments(site, 0, JavaHost.statics(declarer)) : site)
        .asType(door.send().type());
    this.unsure = Handles.find(lookup(), "settle").bindTo(this);
    this.patched = door.mark().guard(door.method());
  }

  /**
   * Such as {@code put(Object)}, with qualified types if an overload's simple ones are the same.
   */
  private static String typedName(Member member) {
    String simple = member.toString();
    long alike = Members.of(member.declaration().declarer()).methods(member.name()).stream()
        .filter(each -> each.toString().equals(simple))
        .count();
    return alike == 1
        ? simple
        : member.type().parameterList().stream()
            .map(Class::getTypeName)
            .collect(joining(",", member.name() + "(", ")"));
  }

  static Object contextOf(@Nullable Object self, MethodContext context) {
    return context;
  }

  synchronized void connect() {
    connected = true;
    door.send().setTarget(send);
    run();
  }

  synchronized void disconnect() {
    connected = false;
    door.shut();
  }

  /**
   * The lookup may be about to change. This runs under the runtime's lock, so it builds nothing.
   */
  @Override
  public synchronized void run() {
    if (connected) {
      door.guard().setTarget(changes++ < runtime.options().relinkBudget() ? unsure : patched);
      MutableCallSite.syncAll(new MutableCallSite[] {door.guard(), door.send()});
      door.mark().startEra();
    }
  }

  /** The guard while it is unsure. To send is always right, so only false needs the assumption. */
  boolean settle() {
    if (!door.mark().isAbsent(door.method())) {
      return false;
    }
    Assumption unchanged = message.bind(null).assumption().orElse(null);
    if (unchanged == null) {
      return true;
    }
    unchanged.onInvalidationWeakly(this);
    boolean isOriginal = dynClass
        .findMethod(message.selector())
        .filter(found -> found.implementation().equals(original))
        .isPresent();
    synchronized (this) {
      if (door.guard().getTarget() != unsure || !unchanged.isValid()) {
        return true;
      }
      watched = unchanged;
      door.guard().setTarget(isOriginal ? MethodHandles.zero(boolean.class) : patched);
      return !isOriginal;
    }
  }

  @Override
  public String toString() {
    return method.selector().name();
  }
}
