package dev.msgsend.host;

import static dev.msgsend.spi.Internals.MODEL;
import static java.lang.invoke.MethodHandles.constant;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodType.genericMethodType;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;
import static jdk.dynalink.StandardNamespace.ELEMENT;
import static jdk.dynalink.StandardNamespace.METHOD;
import static jdk.dynalink.StandardNamespace.PROPERTY;

import dev.msgsend.Closure;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.Selector;
import dev.msgsend.internal.Accessors;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import dev.msgsend.marshal.Names;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one name means on dynamic objects, to a language that sees properties, elements and methods.
 * A property is a pair of accessors, else an ivar, else a field. An element is a field. Every
 * access is a message, so the policy has its say.
 */
final class GuestMembers {
  /** What reading a method gives. Calling it sends the name to the call's {@code this}. */
  record MethodName(DynRuntime runtime, String name) {
    @Override
    public String toString() {
      return "method " + name;
    }
  }

  /** A read of a method does not tell how many colons its selector has, so this many are tried. */
  private static final int MAX_COLONS = 8;

  private final DynRuntime runtime;
  private final String name;

  // Null for a name that no method or ivar can have. Any string still names a field.
  private final @Nullable Message getter;
  private final @Nullable Message setter;

  GuestMembers(DynRuntime runtime, String name) {
    this.runtime = runtime;
    this.name = name;
    Selector get = plain(() -> runtime.selector(name));
    Selector set = get == null
        ? null
        : plain(() -> Names.selector(runtime, "set" + Accessors.capitalize(name), 1));
    this.getter = get == null ? null : Message.of(get, genericMethodType(1));
    this.setter =
        set == null ? null : Message.of(set, methodType(void.class, Object.class, Object.class));
  }

  /** A send of type {@code type}. A name with a colon in it is the whole selector. */
  static MethodHandle send(MethodName method, MethodType type) {
    Selector selector = method.name.contains(":")
        ? method.runtime.selector(method.name)
        : Names.selector(method.runtime, method.name, type.parameterCount() - 1);
    return site(Message.of(selector, type));
  }

  /** Of type {@code (Object)Object}: what the first namespace that has the name gives, or null. */
  MethodHandle read(List<?> namespaces) {
    if (namespaces.get(0) == METHOD) {
      return readToCall(namespaces);
    }
    MethodHandle found = answering(null);
    for (int i = namespaces.size() - 1; i >= 0; i--) {
      Object namespace = namespaces.get(i);
      if (namespace == METHOD) {
        found = guardWithTest(hasMethod(), answering(new MethodName(runtime, name)), found);
      } else if (namespace == PROPERTY) {
        found = orElse(ifResponds("hasGetter", getter, readStored()), found);
      } else if (!namespaces.contains(PROPERTY)) {
        // Where the name may be a property's, its field must not go ahead of its getter.
        found = orElse(readField(), found);
      }
    }
    return found;
  }

  /** It gives a method even if nothing has the name, since a send may be resolved or forwarded. */
  private MethodHandle readToCall(List<?> namespaces) {
    MethodName method = new MethodName(runtime, name);
    MethodHandle stored = namespaces.contains(PROPERTY) ? readStored() : readField();
    return guardWithTest(
        hasMethod(),
        guardWithTest(
            helper("asksPolicy", Message.fieldRead(runtime, name, Object.class)),
            answering(method),
            foldArguments(helper("storedOr", method, false), readField())),
        foldArguments(helper("storedOr", method, namespaces.size() > 1), stored));
  }

  private MethodHandle readStored() {
    return getter == null
        ? readField()
        : guardWithTest(
            helper("hasIvar"),
            site(MODEL.ivarAccess(getter.selector(), MethodType.genericMethodType(1))),
            readField());
  }

  private MethodHandle readField() {
    return site(Message.fieldRead(runtime, name, Object.class));
  }

  /** Of type {@code (Object,Object)void}. */
  MethodHandle write(List<?> namespaces) {
    Message field = Message.fieldWrite(runtime, name, Object.class);
    if (getter == null || !namespaces.contains(PROPERTY)) {
      return site(field);
    }
    MethodHandle stored = guardWithTest(
        helper("hasIvar"),
        site(MODEL.ivarAccess(
            getter.selector(), MethodType.genericMethodType(2).changeReturnType(void.class))),
        foldArguments(site(field), helper("checkWritable", field)));
    return ifResponds("responds", setter, stored);
  }

  /** Of type {@code (Object)boolean}. Only a field can be removed. */
  MethodHandle remove() {
    MethodHandle write = site(Message.fieldWrite(runtime, name, Object.class));
    return foldArguments(helper("isGone"), insertArguments(write, 1, DynRuntime.ABSENT));
  }

  /** Whether an operation in these namespaces can change an object. */
  static boolean areWritable(List<?> namespaces) {
    return namespaces.contains(PROPERTY) || namespaces.contains(ELEMENT);
  }

  private MethodHandle ifResponds(String test, @Nullable Message message, MethodHandle otherwise) {
    return message == null
        ? otherwise
        : guardWithTest(helper(test, message), site(message), otherwise);
  }

  private MethodHandle hasMethod() {
    List<Selector> selectors = new ArrayList<>();
    for (int count = 0; count <= (name.contains(":") ? 0 : MAX_COLONS); count++) {
      int colons = count;
      Selector selector = plain(() -> Names.selector(runtime, name, colons));
      if (selector != null && !selectors.contains(selector)) {
        selectors.add(selector);
      }
    }
    return helper("hasAny", (Object) selectors.toArray(new Selector[0]));
  }

  private static MethodHandle orElse(MethodHandle first, MethodHandle second) {
    MethodHandle keep = dropArguments(MethodHandles.identity(Object.class), 1, Object.class);
    MethodHandle isAbsent = Handles.find(lookup(), "isAbsent");
    return foldArguments(
        guardWithTest(isAbsent, dropArguments(second, 0, Object.class), keep), first);
  }

  private static MethodHandle answering(@Nullable Object value) {
    return dropArguments(constant(Object.class, value), 0, Object.class);
  }

  private static @Nullable Selector plain(Supplier<Selector> named) {
    try {
      Selector selector = named.get();
      return selector.plain() == selector ? selector : null;
    } catch (IllegalArgumentException notAName) {
      return null;
    }
  }

  private static MethodHandle site(Message message) {
    return Sender.of(message).handle();
  }

  private MethodHandle helper(String method, Object... leading) {
    return insertArguments(Handles.find(lookup(), method).bindTo(this), 0, leading);
  }

  static boolean isAbsent(@Nullable Object value) {
    return value == DynRuntime.ABSENT;
  }

  boolean hasAny(Selector[] selectors, Object receiver) {
    for (Selector selector : selectors) {
      if (((DynObject) receiver).isa().findMethod(selector).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** Linking a miss gives the resolver its chance, once for each class. */
  boolean responds(Message message, Object receiver) {
    DynObject object = (DynObject) receiver;
    int count = message.callType().parameterCount() - 1;
    if (object.isa().findMethod(message.selector()).isEmpty()) {
      var unused = MODEL.link(message, object.isa());
    }
    return Names.hasMethod(message.selector(), count, object);
  }

  /** A method that every object has, such as {@code hash}, hides no ivar or field. */
  boolean hasGetter(Message message, Object receiver) {
    return responds(message, receiver)
        && !((hasField(receiver) || hasIvar(receiver)) && isUniversal(receiver));
  }

  boolean hasIvar(Object receiver) {
    return ((DynObject) receiver).isa().findIvar(name).isPresent();
  }

  boolean isGone(Object receiver) {
    return !hasField(receiver) && !hasIvar(receiver);
  }

  private boolean hasField(Object receiver) {
    return !isAbsent(((DynObject) receiver).getField(name));
  }

  private boolean isUniversal(Object receiver) {
    return Names.isUniversal(
        ((DynObject) receiver).isa(), requireNonNull(getter).selector());
  }

  /** Refuses to make a field that a getter would hide from every read. */
  void checkWritable(Message write, Object receiver) {
    DynObject object = (DynObject) receiver;
    if (hasField(object) || !responds(requireNonNull(getter), object) || isUniversal(object)) {
      return;
    }
    if (!MODEL.runsAnswer(write, object)) {
      throw new UnsupportedOperationException(
          "cannot set " + name + " of " + object.dynClass() + ": it has a getter but no setter");
    }
  }

  /** Whether the field is missing, and a read would run the policy's answer for that. */
  boolean asksPolicy(Message read, Object receiver) {
    return MODEL.runsAnswer(read, receiver);
  }

  @Nullable
  Object storedOr(MethodName method, boolean anyValue, @Nullable Object value, Object receiver) {
    return value instanceof Closure
            || (anyValue && !isAbsent(value) && (getter == null || !responds(getter, receiver)))
        ? value
        : method;
  }
}
