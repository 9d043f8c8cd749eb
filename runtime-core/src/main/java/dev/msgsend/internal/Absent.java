package dev.msgsend.internal;

/** The value that stands for no value at all. Its class has a name, since errors show that. */
public final class Absent {
  public static final Object VALUE = new Absent();

  private Absent() {}

  @Override
  public String toString() {
    return "absent";
  }
}
