package dev.msgsend.tests;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;

/** Storage for two {@code int} ivars. */
class Point extends DynObject {
  int x;
  int y;

  Point(DynClass isa) {
    super(isa);
  }
}
