package dev.msgsend.host;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.lookup;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.host.GuestMembers.MethodName;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import dev.msgsend.marshal.ArgumentSite;
import dev.msgsend.marshal.ArgumentSite.Position;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.dynalink.NamedOperation;
import jdk.dynalink.Namespace;
import jdk.dynalink.NamespaceOperation;
import jdk.dynalink.Operation;
import jdk.dynalink.StandardNamespace;
import jdk.dynalink.StandardOperation;
import jdk.dynalink.linker.GuardedInvocation;
import jdk.dynalink.linker.LinkRequest;
import jdk.dynalink.linker.LinkerServices;
import jdk.dynalink.linker.TypeBasedGuardingDynamicLinker;
import org.jspecify.annotations.Nullable;

/**
 * Links another language's operations on dynamic objects. What it gives Dynalink is guarded only on
 * the receiver's runtime, and never needs relinking: the inline caches are inside it.
 */
final class GuestLinker implements TypeBasedGuardingDynamicLinker {
  @Override
  public boolean canLinkType(Class<?> type) {
    return DynObject.class.isAssignableFrom(type) || type == MethodName.class;
  }

  @Override
  public @Nullable GuardedInvocation getGuardedInvocation(
      LinkRequest request, LinkerServices services) {
    MethodType site = request.getCallSiteDescriptor().getMethodType();
    MethodType type = site.erase().changeReturnType(Object.class);
    Operation operation = request.getCallSiteDescriptor().getOperation();
    GuardedInvocation linked = null;
    if (request.getReceiver() instanceof DynObject object) {
      linked = link(object, operation, type);
    } else if (request.getReceiver() instanceof MethodName method
        && base(operation) == StandardOperation.CALL) {
      MethodHandle send = GuestMembers.send(method, type.dropParameterTypes(0, 1));
      linked = new GuardedInvocation(dropArguments(send, 0, Object.class), guard("names", method));
    }
    // The other language keeps its internal values, such as Nashorn's ropes, to itself.
    return linked == null
        ? null
        : linked
            .replaceMethods(
                services.filterInternalObjects(linked.getInvocation()), linked.getGuard())
            .asTypeSafeReturn(services, site);
  }

  private static @Nullable GuardedInvocation link(
      DynObject object, Operation operation, MethodType type) {
    DynRuntime runtime = object.isa().runtime();
    if (!(base(operation) instanceof StandardOperation standard)) {
      return null;
    }
    List<?> namespaces = namespaces(operation);
    boolean changes = standard == StandardOperation.SET || standard == StandardOperation.REMOVE;
    if (changes ? !GuestMembers.areWritable(namespaces) : namespaces.isEmpty()) {
      return null;
    }
    return switch (standard) {
      case GET -> byName(runtime, operation, type, members -> members.read(namespaces));
      case SET -> byName(runtime, operation, type, members -> members.write(namespaces));
      case REMOVE -> byName(runtime, operation, type, GuestMembers::remove);
      case CALL -> call(runtime, type);
      case NEW ->
        object instanceof DynClass
            ? new GuardedInvocation(
                GuestMembers.send(new MethodName(runtime, "new"), type),
                guard("isClassOf", runtime))
            : null;
    };
  }

  /** Those that dynamic objects have, in order. An operation that names none means a property. */
  private static List<?> namespaces(Operation operation) {
    Namespace[] all = NamespaceOperation.getNamespaces(NamedOperation.getBaseOperation(operation));
    return all.length == 0
        ? List.of(StandardNamespace.PROPERTY)
        : Stream.of(all).filter(StandardNamespace.class::isInstance).toList();
  }

  /** A call has the callee, then a {@code this} that a closure has no use for. */
  private static GuardedInvocation call(DynRuntime runtime, MethodType type) {
    MethodHandle call =
        Sender.of(Message.call(runtime, type.dropParameterTypes(1, 2))).handle();
    return new GuardedInvocation(
        dropArguments(call, 1, type.parameterType(1)), guard("isOf", runtime));
  }

  /** The name is part of the operation, or else the argument after the receiver. */
  private static GuardedInvocation byName(
      DynRuntime runtime,
      Operation operation,
      MethodType type,
      Function<GuestMembers, MethodHandle> access) {
    Function<String, MethodHandle> linker = each -> access.apply(new GuestMembers(runtime, each));
    Object name = NamedOperation.getName(operation);
    MethodHandle handle;
    if (name != null) {
      handle = linker.apply(name.toString());
    } else {
      MethodType generic = type.generic();
      handle = new ArgumentSite(
              generic,
              runtime.options(),
              List.of(new Position(1, Object::toString)),
              values -> true,
              values -> dropArguments(linker.apply(String.valueOf(values[1])), 1, Object.class)
                  .asType(generic))
          .dynamicInvoker();
    }
    return new GuardedInvocation(handle.asType(type), guard("isOf", runtime));
  }

  private static Operation base(Operation operation) {
    return NamespaceOperation.getBaseOperation(NamedOperation.getBaseOperation(operation));
  }

  private static MethodHandle guard(String test, Object expected) {
    return Handles.find(lookup(), test).bindTo(expected);
  }

  static boolean isOf(DynRuntime runtime, @Nullable Object receiver) {
    return receiver instanceof DynObject object && object.isa().runtime() == runtime;
  }

  static boolean isClassOf(DynRuntime runtime, @Nullable Object receiver) {
    return receiver instanceof DynClass dynClass && dynClass.runtime() == runtime;
  }

  static boolean names(MethodName expected, @Nullable Object receiver) {
    return receiver == expected || expected.equals(receiver);
  }
}
