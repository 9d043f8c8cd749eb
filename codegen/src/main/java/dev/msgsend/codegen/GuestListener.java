package dev.msgsend.codegen;

import org.jspecify.annotations.Nullable;

/**
 * Hears what guest code does, once it is {@linkplain ToolHook#attach attached}. It is called on the
 * guest's thread, under no lock, and may keep that thread waiting. Guest code that it runs itself
 * is not reported. What it throws is thrown in the guest.
 */
public interface GuestListener {
  /**
   * Hears of a method or function: of those that exist as it is attached, on the attaching thread,
   * and of each later one as it is declared. It may hear of a body, or a closure in one, twice.
   */
  default void onDeclare(GuestCode code) {}

  /** Hears that a body is about to start. A generator starts anew each time it is resumed. */
  default void onCall(LiveFrame frame) {}

  /**
   * Hears that a frame has reached code that follows a call of {@link Body#line}. A frame reports
   * each line once, and again only in another round of a loop.
   */
  default void onLine(LiveFrame frame) {}

  /** Hears that an exception has reached a frame, before any handler or clean-up there has run. */
  default void onThrow(LiveFrame frame, Throwable exception) {}

  /**
   * Hears that a body answers. A frame that was running already ends with no {@link #onCall}
   * before.
   */
  default void onReturn(LiveFrame frame, @Nullable Object answer) {}

  /** Hears that a body ends without answering: by an exception, a stop or a non-local return. */
  default void onUnwind(LiveFrame frame, Throwable cause) {}
}
