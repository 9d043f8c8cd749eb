package dev.msgsend.bench;

import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** The site of {@link Churn}, whose changes stop after a second, just before the warm-up begins. */
public class AfterChurn extends Contest {
  public AfterChurn() {
    super(Shapes.receivers(1), guest -> {
      Swizzler swizzler = new Swizzler(guest, 0);
      IntSupplier loop = guest.loop(Guest.MEASURE, Guest.receivers(swizzler.patched));
      Thread changer = swizzler.churn();
      for (long start = System.nanoTime();
          System.nanoTime() - start < TimeUnit.SECONDS.toNanos(1); ) {
        int unused = loop.getAsInt();
      }
      changer.interrupt();
      return loop;
    });
  }
}
