package dev.msgsend;

import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a field that objects gain by assignment, as in Python or Lox. The value lives in
 * the object and stays through a change of class. Any dynamic object can have any field; they are
 * apart from ivars.
 *
 * <p>Each {@code DynField} remembers where it found the field in the last two kinds of object, so
 * keep one per place in the guest program. It takes no lock, and no write is lost while other
 * threads add fields.
 */
public final class DynField {
  /** Past this many changes the cache stays as it is, so that threads do not fight over it. */
  private static final int MAX_CHANGES = 32;

  /**
   * In objects laid out as {@code layout} the field is at {@code index}, or is missing if that is
   * negative.
   */
  private record Place(FieldLayout layout, int index) {}

  private final Object key;
  private @Nullable Place first;
  private @Nullable Place second;
  private int changes;

  DynField(Object key) {
    this.key = key;
  }

  /** An accessor for the field with this name, in any runtime. */
  public static DynField named(String name) {
    return new DynField(Limits.checkName("field", name));
  }

  /** The value, or {@link DynRuntime#ABSENT} if the object does not have the field. */
  public @Nullable Object get(DynObject object) {
    ObjectState state = object.state;
    if (state == null) {
      return DynRuntime.ABSENT;
    }
    FieldLayout layout = state.layout;
    int index = indexIn(layout);
    return index >= 0
        ? state.get(index)
        : layout.isFull() ? state.getOverflow(key) : DynRuntime.ABSENT;
  }

  /** Assigns the field, making it if need be. {@link DynRuntime#ABSENT} removes it. */
  public void set(DynObject object, @Nullable Object value) {
    ObjectState state = object.ensureState();
    int index = indexIn(state.layout);
    if (index >= 0) {
      state.set(index, value);
    } else {
      state.add(key, value);
    }
  }

  private int indexIn(FieldLayout layout) {
    Place place = first;
    if (place != null && place.layout == layout) {
      return place.index;
    }
    place = second;
    return place != null && place.layout == layout ? place.index : learn(layout);
  }

  private int learn(FieldLayout layout) {
    int index = layout.indexOf(key);
    if (changes < MAX_CHANGES) {
      changes++;
      second = first;
      first = new Place(layout, index);
    }
    return index;
  }

  /** The name. */
  @Override
  public String toString() {
    return key.toString();
  }
}
