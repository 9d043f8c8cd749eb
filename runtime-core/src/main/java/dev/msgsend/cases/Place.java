package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.spi.InlineObject;
import org.jspecify.annotations.Nullable;

/**
 * One slot of the objects that have passed a test of their layout.
 *
 * @param inlineSlots how many slots they have inside them; if the slot is one of those, at least
 * @param mayHoldBox whether the slot may hold a {@link NumberBox}
 */
public record Place(int index, int inlineSlots, boolean mayHoldBox) {
  static Place of(DynObject object, int index) {
    RuntimeOptions options = object.isa().runtime().options();
    return new Place(
        index, inlineSlots(object), options.adaptiveCompilation() && !options.numberIdentity());
  }

  static int inlineSlots(DynObject object) {
    return object instanceof InlineObject inline ? inline.capacity() : 0;
  }

  public boolean isInside() {
    return index < inlineSlots;
  }

  /** What the slot holds, which is null for a missing field. */
  public @Nullable Object content(Object object) {
    return isInside()
        ? ((InlineObject) object).load(index)
        : MODEL.loadOutside((DynObject) object, index - inlineSlots);
  }

  public void fill(Object object, Object content) {
    if (isInside()) {
      ((InlineObject) object).store(index, content);
    } else {
      MODEL.storeOutside((DynObject) object, index - inlineSlots, content);
    }
  }
}
