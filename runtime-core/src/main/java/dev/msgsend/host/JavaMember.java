package dev.msgsend.host;

/** A member of a Java class that a send wants to use: the question put to the access predicate. */
public final class JavaMember {
  private final Class<?> type;
  private final String name;

  JavaMember(Class<?> type, String name) {
    this.type = type;
    this.name = name;
  }

  /** A public class that has the member. */
  public Class<?> type() {
    return type;
  }

  /** The member's name in Java, or {@code new} for a constructor. */
  public String name() {
    return name;
  }

  /** Such as {@code java.util.List.size}. */
  @Override
  public String toString() {
    return type.getTypeName() + "." + name;
  }
}
