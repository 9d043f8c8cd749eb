package dev.msgsend.internal;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Classes that are known not to be stand-ins. Before JDK 23, a failing test for an interface scans
 * all the interfaces of the class, which takes several times as long as a call. This table answers
 * in a few loads. A class whose slot is taken is not remembered, and none is kept alive.
 */
public final class PlainClasses {
  private static final class Entry extends WeakReference<Class<?>> {
    Entry(Class<?> type) {
      super(type);
    }
  }

  private static final boolean PAYS = Runtime.version().feature() < 23;
  private static final int SIZE = 2048;

  /** Racy: a lost or half-seen entry costs one more test. */
  private static final @Nullable Entry[] SLOTS = new Entry[SIZE];

  private PlainClasses() {}

  public static boolean has(Class<?> type) {
    Entry known = PAYS ? SLOTS[slot(type)] : null;
    return known != null && known.refersTo(type);
  }

  public static void add(Class<?> type) {
    if (!PAYS) {
      return;
    }
    Entry known = SLOTS[slot(type)];
    if (known == null || known.refersTo(null)) {
      SLOTS[slot(type)] = new Entry(type);
    }
  }

  private static int slot(Class<?> type) {
    return System.identityHashCode(type) & (SIZE - 1);
  }
}
