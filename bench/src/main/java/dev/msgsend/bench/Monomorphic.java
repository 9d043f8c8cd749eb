package dev.msgsend.bench;

/** One class. */
public class Monomorphic extends OpenContest {
  public Monomorphic() {
    super(1);
  }
}
