package dev.msgsend.internal;

/** The sizes past which input is refused. */
public final class Limits {
  /**
   * A guarded handle takes 253 slots, a {@code long} takes two, and the receiver and context need
   * room.
   */
  public static final int ARGUMENTS = 120;

  public static final int NAME_LENGTH = 4096;
  public static final int HIERARCHY_DEPTH = 256;

  private Limits() {}

  public static String checkName(String kind, String name) {
    if (name == null) {
      throw new NullPointerException(withArticle(kind) + " needs a name");
    } else if (name.isEmpty()) {
      throw new IllegalArgumentException(withArticle(kind) + " name cannot be empty");
    }
    if (name.length() > NAME_LENGTH) {
      throw new IllegalArgumentException(withArticle(kind) + " name has at most " + NAME_LENGTH
          + " characters, not " + name.length());
    }
    return name;
  }

  private static String withArticle(String kind) {
    return ("aeiou".indexOf(kind.charAt(0)) < 0 ? "a " : "an ") + kind;
  }

  public static int checkArguments(int count) {
    if (count < 0 || count > ARGUMENTS) {
      throw new IllegalArgumentException(
          "a message takes 0 to " + ARGUMENTS + " arguments, not " + count);
    }
    return count;
  }
}
