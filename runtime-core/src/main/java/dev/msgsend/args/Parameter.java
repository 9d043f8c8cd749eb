package dev.msgsend.args;

import dev.msgsend.internal.Absent;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How one parameter of a signature gets its value. */
public final class Parameter {
  /** In the order in which parameters stand. */
  public enum Role {
    REQUIRED,
    OPTIONAL,
    REST,
    KEYWORD,
    KEYWORD_REST,
    BLOCK
  }

  public static final Parameter REQUIRED = new Parameter(Role.REQUIRED, null, true, null);

  public final Role role;
  public final @Nullable String name;
  public final boolean required;

  /** What it gets when a call leaves it out. */
  public final @Nullable Object fallback;

  private Parameter(Role role, @Nullable String name, boolean required, @Nullable Object fallback) {
    this.role = role;
    this.name = name;
    this.required = required;
    this.fallback = fallback;
  }

  public static Parameter required(Role role, String name) {
    return new Parameter(role, name, true, null);
  }

  public static Parameter optional(Role role, @Nullable String name, @Nullable Object fallback) {
    return new Parameter(role, name, false, fallback);
  }

  public static Parameter unnamed(Role role) {
    return optional(role, null, Absent.VALUE);
  }

  public Parameter named(String newName) {
    return new Parameter(role, newName, required, fallback);
  }

  public boolean isPositional() {
    return role == Role.REQUIRED || role == Role.OPTIONAL;
  }

  public void checkMayPrecede(Parameter next, Object signature) {
    boolean repeats = role == next.role && (isPositional() || role == Role.KEYWORD);
    if (role.compareTo(next.role) >= 0 && !repeats) {
      throw new IllegalStateException("no " + next.roleName() + " parameter can follow the "
          + roleName() + " parameter of " + signature);
    }
  }

  private String roleName() {
    return role.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Defaults compare by identity, since their {@code equals} is the user's code. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parameter that
        && role == that.role
        && Objects.equals(name, that.name)
        && required == that.required
        && fallback == that.fallback;
  }

  @Override
  public int hashCode() {
    return role.hashCode() * 31 + Objects.hashCode(name);
  }

  /** Such as {@code int x}, {@code Object?}, {@code Object...} or {@code key:?}. */
  public String describe(Class<?> type) {
    String mark = required ? "" : "?";
    if (isPositional()) {
      return type.getSimpleName() + (name == null ? "" : " " + name) + mark;
    } else if (role == Role.KEYWORD) {
      return name + ":" + mark;
    }
    return role == Role.REST ? "Object..." : role == Role.BLOCK ? "&" : "**";
  }
}
