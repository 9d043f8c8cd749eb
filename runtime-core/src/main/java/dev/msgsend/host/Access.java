package dev.msgsend.host;

import dev.msgsend.DynRuntime;
import dev.msgsend.internal.BoundedCache;
import dev.msgsend.internal.TypeCache;
import dev.msgsend.internal.Types;
import dev.msgsend.java.Member;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Decides which members a send may use: those that the embedder's predicate accepts, less those
 * that would let a program call the others.
 */
final class Access {
  private static final List<Class<?>> REFLECTIVE_TYPES = List.of(
      Class.class,
      ClassLoader.class,
      Module.class,
      ModuleLayer.class,
      ModuleLayer.Controller.class,
      ServiceLoader.class,
      DynRuntime.class,
      DynalinkExporter.class,
      JavaHost.class,
      JavaConverter.class);

  private static final List<String> REFLECTIVE_PACKAGES = List.of(
      "java.lang.reflect.",
      "java.lang.invoke.",
      "java.lang.constant.",
      "java.lang.instrument.",
      "java.lang.foreign.",
      "java.beans.",
      "jdk.dynalink.",
      "net.bytebuddy.agent.",
      "sun.instrument.",
      "sun.misc.",
      "sun.reflect.",
      "dev.msgsend.args.",
      "dev.msgsend.cases.",
      "dev.msgsend.agent.",
      "dev.msgsend.codegen.",
      "dev.msgsend.layout.",
      "dev.msgsend.site.",
      "dev.msgsend.internal.",
      "dev.msgsend.java.",
      "dev.msgsend.marshal.",
      "dev.msgsend.spi.");

  /** What even a reflective object may be asked. */
  private static final Set<String> HARMLESS = Set.of(
      "equals", "hashCode", "toString", "getName", "getSimpleName", "getTypeName", "isInstance");

  private final Predicate<JavaMember> allowed;

  /** The answers of {@link #forbids}, whose callers have no call site to keep them in. */
  private final TypeCache<BoundedCache<String, Boolean>> forbidden;

  Access(Predicate<JavaMember> allowed, ClassLoader loader) {
    this.allowed = allowed;
    this.forbidden = new TypeCache<>(loader);
  }

  /** Those of the members that may be used. */
  List<Member> allowed(Side side, List<Member> members) {
    return members.stream().filter(member -> refusal(side, member).isEmpty()).toList();
  }

  /** Why the member may not be used, if so. */
  Optional<String> refusal(Side side, Member member) {
    return side.owners(member).stream()
        .flatMap(owner -> refusal(owner, member.name()).stream())
        .findFirst();
  }

  boolean forbids(Class<?> type, String name) {
    BoundedCache<String, Boolean> known = forbidden.get(type);
    if (known == null) {
      known = forbidden.keep(type, new BoundedCache<>());
    }
    Boolean answer = known.get(name);
    return answer != null ? answer : known.keep(name, judge(type, name));
  }

  /** A class that is not public is judged by its public supertypes, if they have such a method. */
  private boolean judge(Class<?> type, String name) {
    Side side = new Side(type, false);
    List<Member> inherited = Types.isPublic(type) ? List.of() : side.callable(name);
    return inherited.isEmpty()
        ? refusal(type, name).isPresent()
        : allowed(side, inherited).size() < inherited.size();
  }

  private Optional<String> refusal(Class<?> type, String member) {
    JavaMember name = new JavaMember(type, member);
    if (isReflective(type) && !HARMLESS.contains(member)) {
      return Optional.of(name + " is never allowed, since it leads around the access predicate");
    }
    return allowed.test(name)
        ? Optional.empty()
        : Optional.of("the access predicate does not allow " + name);
  }

  private static boolean isReflective(Class<?> type) {
    if (Throwable.class.isAssignableFrom(type)) {
      return false;
    }
    return REFLECTIVE_TYPES.stream().anyMatch(each -> each.isAssignableFrom(type))
        || REFLECTIVE_PACKAGES.stream().anyMatch(type.getName()::startsWith);
  }
}
