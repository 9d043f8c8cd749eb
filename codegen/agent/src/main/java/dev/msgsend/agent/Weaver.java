package dev.msgsend.agent;

import dev.msgsend.DynRuntime;
import dev.msgsend.java.Member;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/**
 * Knows which methods of this JVM are open, and rewrites their classes. The JVM gives it a class's
 * original bytes each time, so closing is rewriting with one method fewer. It is installed while
 * any method is open, so that another agent's retransformation keeps the prologues.
 */
final class Weaver implements ClassFileTransformer {
  private static final Weaver INSTANCE = new Weaver();

  /** Changed under this class's lock. It holds each runtime, so that no patch is collected. */
  private final Map<Door, OpenMethod> open = new ConcurrentHashMap<>();

  /** The JVM drops what a transformer throws, and goes on with the class unchanged. */
  private final Map<Class<?>, Throwable> failures = new ConcurrentHashMap<>();

  private Weaver() {}

  /** Opens all of the members or none. Gives the open method of each, with one more user. */
  static synchronized Map<Member, OpenMethod> open(DynRuntime runtime, List<Member> members) {
    Instrumentation agent = agent();
    for (Member member : members) {
      Door door = Door.existing(member);
      OpenMethod known = door == null ? null : INSTANCE.open.get(door);
      if (known != null && known.runtime != runtime) {
        throw new IllegalStateException("cannot open " + Candidates.describe(member)
            + ": it is open to another runtime; close it there first");
      }
    }
    Map<Member, OpenMethod> all = new LinkedHashMap<>();
    List<OpenMethod> added = new ArrayList<>();
    for (Member member : members) {
      openPackage(agent, member.declaration().declarer());
      Door door = Door.of(member);
      OpenMethod method = INSTANCE.open.get(door);
      if (method == null) {
        method = new OpenMethod(runtime, member, door);
        added.add(method);
      }
      all.put(member, method);
    }
    INSTANCE.add(agent, added);
    all.values().forEach(method -> method.users++);
    return all;
  }

  static synchronized void close(List<OpenMethod> methods) {
    methods.forEach(method -> method.users--);
    INSTANCE.remove(
        agent(), methods.stream().filter(method -> method.users == 0).toList());
  }

  private void add(Instrumentation agent, List<OpenMethod> added) {
    if (open.isEmpty()) {
      agent.addTransformer(this, true);
    }
    for (OpenMethod method : added) {
      method.connect();
      open.put(method.door, method);
    }
    try {
      retransform(agent, added);
    } catch (RuntimeException | Error failure) {
      try {
        remove(agent, added);
      } catch (RuntimeException again) {
        failure.addSuppressed(again);
      }
      throw failure;
    }
  }

  private void remove(Instrumentation agent, List<OpenMethod> removed) {
    for (OpenMethod method : removed) {
      method.disconnect();
      open.remove(method.door);
    }
    if (open.isEmpty()) {
      agent.removeTransformer(this);
    }
    retransform(agent, removed);
  }

  private void retransform(Instrumentation agent, List<OpenMethod> changed) {
    Set<Class<?>> classes =
        changed.stream().map(method -> method.door.declarer()).collect(Collectors.toSet());
    Throwable failure = null;
    failures.clear();
    try {
      agent.retransformClasses(classes.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | UnsupportedOperationException | LinkageError e) {
      failure = e;
    }
    for (Class<?> each : classes) {
      failure = failure != null ? failure : failures.get(each);
    }
    failures.clear();
    if (failure != null) {
      throw new IllegalArgumentException(
          "cannot rewrite " + classes.iterator().next().getName() + " for " + changed + ": "
              + failure + "; open a method of another class that calls it",
          failure);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (redefined == null) {
      return null;
    }
    List<Door> doors =
        open.keySet().stream().filter(door -> door.declarer() == redefined).toList();
    try {
      return doors.isEmpty() ? null : Prologue.addTo(bytes, doors);
    } catch (RuntimeException | Error e) {
      failures.put(redefined, e);
      return null;
    }
  }

  private static void openPackage(Instrumentation agent, Class<?> type) {
    Module own = Weaver.class.getModule();
    own.addReads(type.getModule());
    if (!type.getModule().isOpen(type.getPackageName(), own)) {
      Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(own));
      agent.redefineModule(type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }

  private static Instrumentation agent() {
    try {
      return ByteBuddyAgent.getInstrumentation();
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "cannot open a Java method: this JVM has no agent; start it with -javaagent: and the path"
              + " of byte-buddy-agent.jar",
          e);
    }
  }
}
