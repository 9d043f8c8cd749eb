package dev.msgsend.spi;

import dev.msgsend.DynClass;
import dev.msgsend.internal.Absent;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of {@link InlineObject} that have room for a bare number for each two slots. This one
 * is the smallest.
 */
public class WideObject extends InlineObject {
  public @Nullable Object slot0, slot1;
  public long bits0;

  public WideObject(DynClass isa, Object layout) {
    super(isa, layout);
    slot0 = slot1 = Absent.VALUE;
  }

  @Override
  public int capacity() {
    return 2;
  }

  static InlineObject of(DynClass isa, Object layout, int capacity) {
    return switch (capacity) {
      case 2 -> new WideObject(isa, layout);
      case 4 -> new Of4(isa, layout);
      case 6 -> new Of6(isa, layout);
      case 8 -> new Of8(isa, layout);
      case 12 -> new Of12(isa, layout);
      default -> new Of16(isa, layout);
    };
  }

  static Class<? extends InlineObject> classOf(int capacity) {
    return switch (capacity) {
      case 2 -> WideObject.class;
      case 4 -> Of4.class;
      case 6 -> Of6.class;
      case 8 -> Of8.class;
      case 12 -> Of12.class;
      default -> Of16.class;
    };
  }

  final @Nullable Object slot(int index) {
    return switch (index) {
      case 0 -> slot0;
      case 1 -> slot1;
      case 2 -> ((Of4) this).slot2;
      case 3 -> ((Of4) this).slot3;
      case 4 -> ((Of6) this).slot4;
      case 5 -> ((Of6) this).slot5;
      case 6 -> ((Of8) this).slot6;
      case 7 -> ((Of8) this).slot7;
      case 8 -> ((Of12) this).slot8;
      case 9 -> ((Of12) this).slot9;
      case 10 -> ((Of12) this).slot10;
      case 11 -> ((Of12) this).slot11;
      case 12 -> ((Of16) this).slot12;
      case 13 -> ((Of16) this).slot13;
      case 14 -> ((Of16) this).slot14;
      default -> ((Of16) this).slot15;
    };
  }

  final void setSlot(int index, @Nullable Object content) {
    switch (index) {
      case 0 -> slot0 = content;
      case 1 -> slot1 = content;
      case 2 -> ((Of4) this).slot2 = content;
      case 3 -> ((Of4) this).slot3 = content;
      case 4 -> ((Of6) this).slot4 = content;
      case 5 -> ((Of6) this).slot5 = content;
      case 6 -> ((Of8) this).slot6 = content;
      case 7 -> ((Of8) this).slot7 = content;
      case 8 -> ((Of12) this).slot8 = content;
      case 9 -> ((Of12) this).slot9 = content;
      case 10 -> ((Of12) this).slot10 = content;
      case 11 -> ((Of12) this).slot11 = content;
      case 12 -> ((Of16) this).slot12 = content;
      case 13 -> ((Of16) this).slot13 = content;
      case 14 -> ((Of16) this).slot14 = content;
      default -> ((Of16) this).slot15 = content;
    }
  }

  final long bits(int index) {
    return switch (index) {
      case 0 -> bits0;
      case 1 -> ((Of4) this).bits1;
      case 2 -> ((Of6) this).bits2;
      case 3 -> ((Of8) this).bits3;
      case 4 -> ((Of12) this).bits4;
      case 5 -> ((Of12) this).bits5;
      case 6 -> ((Of16) this).bits6;
      default -> ((Of16) this).bits7;
    };
  }

  final void setBits(int index, long bits) {
    switch (index) {
      case 0 -> bits0 = bits;
      case 1 -> ((Of4) this).bits1 = bits;
      case 2 -> ((Of6) this).bits2 = bits;
      case 3 -> ((Of8) this).bits3 = bits;
      case 4 -> ((Of12) this).bits4 = bits;
      case 5 -> ((Of12) this).bits5 = bits;
      case 6 -> ((Of16) this).bits6 = bits;
      default -> ((Of16) this).bits7 = bits;
    }
  }

  public static class Of4 extends WideObject {
    public @Nullable Object slot2, slot3;
    public long bits1;

    public Of4(DynClass isa, Object layout) {
      super(isa, layout);
      slot2 = slot3 = Absent.VALUE;
    }

    @Override
    public int capacity() {
      return 4;
    }
  }

  public static class Of6 extends Of4 {
    public @Nullable Object slot4, slot5;
    public long bits2;

    public Of6(DynClass isa, Object layout) {
      super(isa, layout);
      slot4 = slot5 = Absent.VALUE;
    }

    @Override
    public int capacity() {
      return 6;
    }
  }

  public static class Of8 extends Of6 {
    public @Nullable Object slot6, slot7;
    public long bits3;

    public Of8(DynClass isa, Object layout) {
      super(isa, layout);
      slot6 = slot7 = Absent.VALUE;
    }

    @Override
    public int capacity() {
      return 8;
    }
  }

  public static class Of12 extends Of8 {
    public @Nullable Object slot8, slot9, slot10, slot11;
    public long bits4, bits5;

    public Of12(DynClass isa, Object layout) {
      super(isa, layout);
      slot8 = slot9 = slot10 = slot11 = Absent.VALUE;
    }

    @Override
    public int capacity() {
      return 12;
    }
  }

  public static final class Of16 extends Of12 {
    public @Nullable Object slot12, slot13, slot14, slot15;
    public long bits6, bits7;

    public Of16(DynClass isa, Object layout) {
      super(isa, layout);
      slot12 = slot13 = slot14 = slot15 = Absent.VALUE;
    }

    @Override
    public int capacity() {
      return 16;
    }
  }
}
