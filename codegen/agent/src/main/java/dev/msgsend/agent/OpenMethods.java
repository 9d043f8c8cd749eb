package dev.msgsend.agent;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.java.Member;
import dev.msgsend.java.MemberName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Methods of a Java class that are open to one runtime. Java's own calls of them are sends, so they
 * see a replacement, an exchange or a prepended mixin, which can proceed to the original.
 *
 * <pre>{@code
 * try (OpenMethods till = OpenMethods.open(runtime, Till.class, "total")) {
 *   till.patch("total", Implementation.of(call -> Math.max(0, (int) call.proceed())));
 *   ...
 * }
 * }</pre>
 *
 * <p>The JVM needs Byte Buddy's agent: start it with {@code -javaagent:byte-buddy-agent.jar}. A
 * name stands for all its overloads, and {@code put(Object)} for one. An inherited method is opened
 * where it is declared, for all subclasses. A static method's {@code self} is
 * {@link dev.msgsend.host.JavaHost#statics}.
 *
 * <p>Threads may share this. Once a change returns, every call that starts later sees it. The
 * runtime cannot be collected until this is closed.
 */
public final class OpenMethods implements AutoCloseable {
  private final String typeName;

  // Guarded by this. Closing empties both, which lets go of the runtime.
  private final Map<Member, OpenMethod> opened;
  private final Map<MethodTable, List<OpenMethod>> prepended = new LinkedHashMap<>();

  private OpenMethods(Class<?> type, Map<Member, OpenMethod> opened) {
    this.typeName = type.getName();
    this.opened = opened;
  }

  /**
   * Opens the methods with these names, whatever their access: all of them, or none. A method that
   * is open to this runtime already is shared, and stays open until all who opened it have closed.
   *
   * @throws IllegalArgumentException if a name means no method, or one that is native, abstract,
   *     the JDK's or this library's
   * @throws IllegalStateException if the JVM has no agent, or a method is open to another runtime
   */
  public static OpenMethods open(DynRuntime runtime, Class<?> type, String... names) {
    requireNonNull(runtime, "runtime");
    List<Member> members = Candidates.named(requireNonNull(type, "type"), names);
    return new OpenMethods(type, Weaver.open(runtime, members));
  }

  /**
   * The same for a class that need not have been loaded. This loads it, but does not initialize it,
   * so even its static initializer sees a patch.
   */
  public static OpenMethods open(
      DynRuntime runtime, ClassLoader loader, String className, String... names) {
    try {
      return open(runtime, Class.forName(className, false, loader), names);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "cannot open " + className + ": " + loader + " has no such class", e);
    }
  }

  /**
   * The dynamic method of one open method, to replace or exchange. Its selector names the parameter
   * types, as {@code put(Object):} does, and its signature is Java's.
   */
  public synchronized DynMethod method(String name) {
    List<OpenMethod> found = named(name);
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          typeName + "." + name + " is overloaded; name one of " + found);
    }
    return found.get(0).method;
  }

  /** The dynamic methods of all the open methods. */
  public synchronized List<DynMethod> methods() {
    return all().stream().map(each -> each.method).toList();
  }

  /**
   * Puts code in front of every open overload with this name, and of earlier patches. Gives the
   * mixin that holds it, which {@link #exclude} takes back.
   */
  public synchronized MethodTable patch(String name, Implementation code) {
    List<OpenMethod> found = named(name);
    MethodTable mixin = found.get(0).runtime.newMixin("Patch");
    found.forEach(each -> mixin.add(each.method.selector().name(), code));
    place(mixin, found);
    return mixin;
  }

  /**
   * Places a mixin before the open methods and their earlier patches; false if it is there already.
   * Its methods need the selectors of {@link #methods}, and one that has only others is refused.
   */
  public synchronized boolean prepend(MethodTable mixin) {
    List<OpenMethod> all = all();
    if (!mixin.list().isEmpty()
        && all.stream()
            .allMatch(each -> mixin.find(each.method.selector().name()).isEmpty())) {
      throw new IllegalArgumentException(
          "cannot prepend " + mixin + " to " + typeName + ": it has none of the selectors " + all);
    }
    return place(mixin, all);
  }

  /** Takes back a patch or a prepended mixin, and tells whether it was there. */
  public synchronized boolean exclude(MethodTable mixin) {
    List<OpenMethod> placed = prepended.remove(requireNonNull(mixin, "mixin"));
    if (placed != null) {
      placed.forEach(each -> each.dynClass.exclude(mixin));
    }
    return placed != null;
  }

  /**
   * Takes back the patches and mixins that were placed here, and restores the class. A call that is
   * running can still proceed. Closing again does nothing.
   */
  @Override
  public synchronized void close() {
    List.copyOf(prepended.keySet()).forEach(this::exclude);
    List<OpenMethod> closing = List.copyOf(opened.values());
    opened.clear();
    if (!closing.isEmpty()) {
      Weaver.close(closing);
    }
  }

  private boolean place(MethodTable mixin, List<OpenMethod> methods) {
    boolean placed = false;
    for (OpenMethod each : methods) {
      if (each.dynClass.prepend(mixin)) {
        prepended.computeIfAbsent(mixin, unused -> new ArrayList<>()).add(each);
        placed = true;
      }
    }
    return placed;
  }

  private List<OpenMethod> named(String name) {
    List<OpenMethod> all = all();
    MemberName wanted = MemberName.in(name);
    List<Member> found = wanted.select(opened.keySet().stream()
        .filter(each -> each.name().equals(wanted.name()))
        .toList());
    if (found.isEmpty()) {
      throw new IllegalArgumentException(typeName + "." + name + " is not open; there is " + all);
    }
    return found.stream().map(each -> requireNonNull(opened.get(each))).toList();
  }

  private List<OpenMethod> all() {
    if (opened.isEmpty()) {
      throw new IllegalStateException("the methods of " + typeName + " have been closed");
    }
    return List.copyOf(opened.values());
  }
}
