package dev.msgsend.bench;

import java.util.List;

/** A key that a getter serves. */
public class KeyByGetter extends KeyContest {
  public KeyByGetter() {
    super(List.of("size"), objc -> instancesOf(Loops.nodeClass(objc)));
  }
}
