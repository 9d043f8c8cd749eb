package dev.msgsend.samples.som;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.Selector;

/**
 * An instance of SOM's {@code Method}. It keeps the code it was compiled with, wherever it is
 * stored and whatever takes its place.
 */
class Mirror {
  /** An instance of SOM's {@code Primitive}. */
  static final class OfPrimitive extends Mirror {
    OfPrimitive(DynMethod method) {
      super(method);
    }
  }

  final Selector selector;
  final DynClass holder;
  final Implementation code;

  Mirror(DynMethod method) {
    this.selector = method.selector();
    this.holder = method.table().owner().orElseThrow();
    this.code = method.implementation();
  }

  @Override
  public String toString() {
    return holder + ">>" + selector;
  }
}
