package dev.msgsend.agent;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.identity;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;
import static java.lang.invoke.MethodHandles.tryFinally;

import dev.msgsend.internal.Handles;
import dev.msgsend.java.Declaration;
import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tells the guard of one Java method that this thread's next call of it is a patch that proceeds.
 * The guard takes the mark away, so a recursive call is patched again.
 *
 * <p>A guard that is constant false takes nothing, and its body may still be running when the
 * method is patched anew. So a mark is the era in which it was set, and one from an earlier era
 * counts only for a call that has come straight from a method handle.
 */
final class Mark {
  private static final int SLOTS = 64;

  /** The mark is in the middle of its cell, so that no two threads write to one cache line. */
  private static final int MIDDLE = 8;

  @SuppressWarnings("ArrayRecordComponent") // Slots are never compared.
  record Slot(Thread thread, long[] cell) {}

  /** Arrays, so that no thread refers to a class of ours. Zero is no mark. */
  @SuppressWarnings("ThreadLocalUsage") // There is one for each Java method.
  private final ThreadLocal<long @Nullable []> cells = new ThreadLocal<>();

  /**
   * A racy cache of the cells. A patched call needs its cell three times. The JIT makes one lookup
   * of them here, and then follows the mark from its store to its test, but not in a thread-local.
   */
  private final @Nullable Slot[] slots = new Slot[SLOTS];

  /** Not volatile, for the same reason. It changes only along with the guard, which is synced. */
  private long era = 1;

  /** Call this whenever the guard may have stopped being constant. */
  void startEra() {
    era++;
  }

  void forgetThreads() {
    Arrays.fill(slots, null);
  }

  @SuppressWarnings("deprecation") // JDK 17 has no threadId.
  private static int index() {
    return (int) Thread.currentThread().getId() & (SLOTS - 1);
  }

  static @Nullable Slot slotIn(@Nullable Slot[] slots) {
    return slots[index()];
  }

  static boolean isMine(@Nullable Slot slot) {
    return slot != null && slot.thread == Thread.currentThread();
  }

  /** This thread's slot, which takes the place of {@code other} if that is free. */
  Slot findSlot(@Nullable Slot other) {
    if (other != null && isMine(other)) {
      return other;
    }
    long[] cell = cells.get();
    if (cell == null) {
      cell = new long[2 * MIDDLE];
      cells.set(cell);
    }
    Slot mine = new Slot(Thread.currentThread(), cell);
    if (other == null || !other.thread.isAlive()) {
      slots[index()] = mine;
    }
    return mine;
  }

  /** Takes any mark, and tells whether there was none for this call of the method. */
  boolean isAbsent(Declaration method) {
    return take(method, findSlot(slotIn(slots)));
  }

  /** {@link #isAbsent} as a handle. */
  MethodHandle guard(Declaration method) {
    return withSlot(insertArguments(Handles.find(lookup(), "take"), 0, this, method));
  }

  boolean take(Declaration method, Slot slot) {
    long[] cell = slot.cell;
    long mark = cell[MIDDLE];
    if (mark == era) { // First, as the JIT can tell this where it has seen the store.
      cell[MIDDLE] = 0;
      return false;
    } else if (mark == 0) {
      return true;
    }
    cell[MIDDLE] = 0;
    return !isCalledByHandle(method);
  }

  private static boolean isCalledByHandle(Declaration method) {
    return StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES)
        .walk(frames -> frames
            .dropWhile(frame -> !frame.getClassName().equals(method.declarer().getName()))
            .skip(1)
            .findFirst()
            .filter(caller -> caller.getClassName().startsWith("java.lang.invoke."))
            .isPresent());
  }

  /** {@code call}, with the mark set before it and gone after it, however it ends. */
  MethodHandle around(MethodHandle call) {
    Class<?> result = call.type().returnType();
    MethodHandle clear = Handles.find(lookup(), "clear");
    MethodHandle cleanUp = result == void.class
        ? clear
        : foldArguments(dropArguments(identity(result), 1, long[].class), 1, clear);
    MethodHandle marked = filterArguments(
        tryFinally(
            dropArguments(call, 0, long[].class), dropArguments(cleanUp, 0, Throwable.class)),
        0,
        Handles.find(lookup(), "set").bindTo(this));
    return withSlot(marked);
  }

  /**
   * Gives {@code code} this thread's slot as its first argument. Each use has a branch profile of
   * its own, and its two ways do not meet before the code, so the JIT keeps what it knows of the
   * slot.
   */
  private MethodHandle withSlot(MethodHandle code) {
    MethodHandle found =
        filterArguments(code, 0, Handles.find(lookup(), "findSlot").bindTo(this));
    return foldArguments(
        guardWithTest(Handles.find(lookup(), "isMine"), code, found),
        Handles.find(lookup(), "slotIn").bindTo(slots));
  }

  long[] set(Slot slot) {
    slot.cell[MIDDLE] = era;
    return slot.cell;
  }

  static void clear(long[] cell) {
    cell[MIDDLE] = 0;
  }
}
