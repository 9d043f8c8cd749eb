package dev.msgsend.bench;

import dev.msgsend.host.JavaHost;
import java.util.function.IntSupplier;

/** A send that reaches a Java object's own method, against a direct call. */
public class HostCall extends OpenContest {
  public HostCall() {
    super(Shapes.receivers(1), "measure", HostCall::sends);
  }

  private static IntSupplier sends(Guest guest) {
    JavaHost.enable(guest.objc, member -> Shape.class.isAssignableFrom(member.type()));
    return guest.loop(Guest.MEASURE, Shapes.receivers(1));
  }
}
