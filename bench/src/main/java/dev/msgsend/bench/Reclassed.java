package dev.msgsend.bench;

/**
 * One class, after some other instance of it was observed or moved to another class: the site must
 * test the isa.
 */
public class Reclassed extends Contest {
  public Reclassed() {
    super(Shapes.receivers(1), guest -> {
      guest.kinds.get(0).newInstance().setClass(guest.kinds.get(1));
      return guest.loop(Guest.MEASURE, guest.receivers(1));
    });
  }
}
