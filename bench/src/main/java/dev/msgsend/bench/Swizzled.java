package dev.msgsend.bench;

import java.util.function.IntSupplier;

/**
 * One class, whose method was exchanged under the warm site. Java and reflection call a method that
 * never changed.
 */
public class Swizzled extends Contest {
  public Swizzled() {
    super(Shapes.receivers(1), guest -> {
      Swizzler swizzler = new Swizzler(guest, 1);
      IntSupplier loop = guest.loop(Guest.MEASURE, Guest.receivers(swizzler.patched));
      int unused = loop.getAsInt();
      swizzler.exchange();
      return loop;
    });
  }
}
