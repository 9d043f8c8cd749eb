package dev.msgsend.host;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import jdk.dynalink.beans.StaticClass;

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
  /** The runtime's current rules, if any. */
  private record Setting(AtomicReference<Access> access) {
    static AtomicReference<Access> of(DynRuntime runtime) {
      return runtime.service(Setting.class, unused -> new Setting(new AtomicReference<>())).access;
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
    enable(runtime, allowed, Marshal.NO_CONVERTER);
  }

  /**
   * As {@link #enable(DynRuntime, Predicate)}, and closures and other dynamic objects that are
   * passed to Java go through {@code converter}.
   */
  public static void enable(
      DynRuntime runtime, Predicate<JavaMember> allowed, JavaConverter converter) {
    Access access = new Access(requireNonNull(allowed, "allowed"));
    Marshal marshal = new Marshal(requireNonNull(converter, "converter"));
    AtomicReference<Access> setting = Setting.of(runtime);
    synchronized (setting) {
      setting.set(access);
      runtime.setJavaLinker(new HostLinker(runtime.options(), access, marshal));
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
   * Whether the rules given to {@link #enable} forbid a member, for code that reaches Java by
   * another way than a send and should obey them. False while there are no rules.
   */
  public static boolean forbids(DynRuntime runtime, Class<?> type, String member) {
    Access access = Setting.of(runtime).get();
    return access != null && access.refusal(type, member).isPresent();
  }
}
