package dev.msgsend.bench;

/** A key that a getter serves. */
public class KeyByGetter extends KeyContest {
  public KeyByGetter() {
    super(objc -> instancesOf(Loops.nodeClass(objc)));
  }
}
