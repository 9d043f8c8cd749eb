package dev.msgsend.bench;

import dev.msgsend.codegen.ClassBuilder;
import java.util.List;

/** A key that an ivar serves. */
public class KeyByIvar extends KeyContest {
  public KeyByIvar() {
    super(
        List.of("size"),
        objc -> instancesOf(
            ClassBuilder.subclass(objc.root(), "Bare").ivar("size", int.class).register()));
  }
}
