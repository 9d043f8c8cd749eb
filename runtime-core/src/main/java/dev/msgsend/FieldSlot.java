package dev.msgsend;

import dev.msgsend.layout.FieldLayout;
import org.jspecify.annotations.Nullable;

/**
 * Where one field lies, as data, in objects like a sample that a site has met: those with the same
 * layout that hold the slot in the same place. {@link SlotHandles} builds handles from it.
 */
final class FieldSlot {
  final String key;

  /** Null for objects that have had no need of one. */
  final @Nullable FieldLayout layout;

  /** The layout after the access. Only a write that adds the field makes it another. */
  final @Nullable FieldLayout next;

  /** Negative if the field has no slot. */
  final int index;

  /** How many slots are inside the sample. */
  final int inlineSlots;

  /** Whether the slot may hold a {@link dev.msgsend.layout.NumberBox}. */
  final boolean mayHoldBox;

  private FieldSlot(
      DynObject sample, String key, @Nullable FieldLayout layout, @Nullable FieldLayout next) {
    RuntimeOptions options = sample.isa().runtime().options();
    this.key = key;
    this.layout = layout;
    this.next = next;
    this.index = next == null ? -1 : next.slotOf(key);
    this.inlineSlots = Fields.inlineSlots(sample);
    this.mayHoldBox = options.adaptiveCompilation() && !options.numberIdentity();
  }

  static FieldSlot toRead(DynObject sample, String key) {
    FieldLayout layout = Fields.layoutOf(sample);
    return new FieldSlot(sample, key, layout, layout);
  }

  static FieldSlot toWrite(DynObject sample, String key) {
    FieldLayout layout = Fields.layoutOf(sample);
    return layout == null || layout.slotOf(key) >= 0 || layout.isDictionary()
        ? new FieldSlot(sample, key, layout, layout)
        : new FieldSlot(sample, key, layout, FieldProfile.of(sample).successor(layout, key));
  }

  /** Whether a write moves the object to the {@link #next} layout. */
  boolean adds() {
    return next != layout;
  }

  /** Whether {@code other}, which is for the same access, serves the same objects. */
  boolean isLike(FieldSlot other) {
    return layout == other.layout
        && next == other.next
        && (inlineSlots == other.inlineSlots
            || (index >= 0 && index < Math.min(inlineSlots, other.inlineSlots)));
  }
}
