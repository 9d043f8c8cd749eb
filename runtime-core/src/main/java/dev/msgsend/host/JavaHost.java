package dev.msgsend.host;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.internal.MissHints;
import dev.msgsend.marshal.AccessSite;
import dev.msgsend.marshal.Marshal;
import dev.msgsend.spi.Internals;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import jdk.dynalink.beans.StaticClass;
import org.jspecify.annotations.Nullable;

/**
 * Lets sends reach the public members of Java objects and classes. Nothing is reachable until
 * {@link #enable} is called.
 *
 * <pre>{@code
 * JavaHost.enable(runtime, member -> member.type() == StringBuilder.class);
 * Object text = runtime.send(JavaHost.statics(StringBuilder.class), "new:", "ab");
 * runtime.send(text, "insert:string:", 1, "-");
 * }</pre>
 *
 * <p>A selector names the member with its text up to the first colon. That is a method; or else,
 * with no argument, a bean getter or a field, and with one, a bean setter or a field to write.
 * Parameter types after the name, as in {@code remove(int):}, pick one overload. Otherwise the
 * overload is the one Java would choose for the classes of the arguments.
 */
public final class JavaHost {
  /** What one call of {@code enable} set. */
  private record Rules(Access access, Introspection introspection) {}

  /** The runtime's current rules, if any. */
  private record Setting(AtomicReference<Rules> rules) {
    static AtomicReference<Rules> of(DynRuntime runtime) {
      return runtime.service(Setting.class, unused -> new Setting(new AtomicReference<>())).rules;
    }
  }

  private JavaHost() {}

  /**
   * Lets sends reach the members that {@code allowed} accepts; a send to any other throws
   * {@link SecurityException}. A later call replaces the predicate, also at warm sites.
   *
   * <p>The predicate must accept the member for both the receiver's class and the class that
   * declares the member. In place of a class that is not public it gets the nearest public
   * supertypes that have the member. Its answers are cached. Reflection is refused whatever it
   * says.
   */
  public static void enable(DynRuntime runtime, Predicate<JavaMember> allowed) {
    install(runtime, allowed, null);
  }

  /**
   * As {@link #enable(DynRuntime, Predicate)}, and closures and other dynamic objects that are
   * passed to Java go through {@code converter}.
   */
  public static void enable(
      DynRuntime runtime, Predicate<JavaMember> allowed, JavaConverter converter) {
    install(runtime, allowed, requireNonNull(converter, "converter"));
  }

  private static void install(
      DynRuntime runtime, Predicate<JavaMember> allowed, @Nullable JavaConverter converter) {
    Marshal marshal = new Marshal(runtime.options(), converter);
    ClassLoader loader = runtime.options().classLoader();
    Access access = new Access(requireNonNull(allowed, "allowed"), loader);
    Introspection introspection = new Introspection(loader, access);
    AtomicReference<Rules> setting = Setting.of(runtime);
    synchronized (setting) {
      setting.set(new Rules(access, introspection));
      runtime
          .service(MissHints.class, unused -> new MissHints())
          .takeFrom((receiver, selector, count) ->
              introspection.explainMiss(Side.of(receiver), selector, count));
      MODEL.setJavaLinker(runtime, new HostLinker(runtime.options(), access, marshal));
      AccessSite.rulesChanged(runtime);
    }
  }

  /**
   * The receiver that stands for a class's static members and constructors. It answers {@code new}
   * with an instance; for an array type, {@code new:} takes the length. It answers {@code class}
   * with {@code type}.
   */
  public static Object statics(Class<?> type) {
    return StaticClass.forClass(requireNonNull(type, "type"));
  }

  /**
   * The signature of the allowed Java member that a send with this many arguments would reach, if
   * there is one: the way to answer "does it respond?" for a plain Java object or for
   * {@link #statics}. Dynamic methods are not looked at. It is empty while there are no rules, and
   * for a selector that the receiver's class undefines.
   *
   * <p>A parameter is {@code Object} unless every call converts it to one primitive type, so values
   * that fit the signature reach the same overload as they would directly.
   */
  public static Optional<Signature> signature(
      DynRuntime runtime, @Nullable Object receiver, String selector, int argumentCount) {
    requireNonNull(selector, "selector");
    if (argumentCount < 0) {
      throw new IllegalArgumentException("a send cannot have " + argumentCount + " arguments");
    }
    if (receiver == null || !HostLinker.isJava(receiver)) {
      return Optional.empty();
    }
    Rules rules = Setting.of(runtime).get();
    if (rules == null) {
      return Optional.empty();
    }
    Selector sent = runtime.selector(selector);
    return rules
        .introspection
        .signature(Side.of(receiver), sent, argumentCount)
        .filter(found -> !Internals.MODEL.isUndefined(sent, receiver));
  }

  /**
   * The method that instances of a class run for a selector. If there is none, but a Java type that
   * is bound to the class has an allowed member for it, the class gains a method that runs that
   * member. No send changes by that, but the method can be aliased, replaced and exchanged.
   */
  public static Optional<DynMethod> findMethod(DynClass dynClass, String selector) {
    DynRuntime runtime = dynClass.runtime();
    Selector sent = runtime.selector(selector);
    Optional<DynMethod> method = dynClass.findMethod(sent);
    Rules rules = Setting.of(runtime).get();
    if (method.isPresent() || rules == null) {
      return method;
    }
    for (Class<?> type : Internals.MODEL.typesBoundTo(dynClass)) {
      if (rules.introspection.hasMember(new Side(type, false), sent)) {
        BoundMembers.add(dynClass, sent);
        return dynClass.findMethod(sent);
      }
    }
    return method;
  }

  /**
   * A comparator for Java's sorts and sorted collections. It sends dynamic objects the selector of
   * {@link dev.msgsend.JavaSelectors#withCompareTo}, and compares two other objects as Java would.
   *
   * @throws IllegalStateException if the runtime's options name no such selector
   */
  public static Comparator<Object> naturalOrder(DynRuntime runtime) {
    return new NaturalOrder(MODEL
        .selectorFor(runtime, "compareTo")
        .orElseThrow(() -> new IllegalStateException(
            "the runtime has no selector for compareTo; name one with withJavaSelectors")));
  }

  /**
   * Whether the rules given to {@link #enable} forbid a member, for code that reaches Java by
   * another way than a send and should obey them. False while there are no rules. As in a send, the
   * public supertypes that have the method stand for a class that is not public.
   */
  public static boolean forbids(DynRuntime runtime, Class<?> type, String member) {
    Rules rules = Setting.of(runtime).get();
    return rules != null && rules.access.forbids(type, member);
  }

  /** Whether there are rules, and they do not {@linkplain #forbids forbid} the member. */
  public static boolean allows(DynRuntime runtime, Class<?> type, String member) {
    Rules rules = Setting.of(runtime).get();
    return rules != null && !rules.access.forbids(type, member);
  }
}
