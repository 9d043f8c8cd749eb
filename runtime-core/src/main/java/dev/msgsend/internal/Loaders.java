package dev.msgsend.internal;

/** Tells which classes a cache may hold without keeping a class loader alive. */
public final class Loaders {
  private Loaders() {}

  /** Whether {@code type} comes from {@code loader} or one of its ancestors. */
  public static boolean sees(ClassLoader loader, Class<?> type) {
    ClassLoader owner = type.getClassLoader();
    ClassLoader each = loader;
    while (each != null && each != owner) {
      each = each.getParent();
    }
    return each == owner;
  }
}
