package dev.msgsend.bench;

/** Four classes with a method each. */
public class Polymorphic extends OpenContest {
  public Polymorphic() {
    super(4);
  }
}
