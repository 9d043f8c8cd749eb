package dev.msgsend.bench;

import dev.msgsend.codegen.ClassBuilder;

/** A key that an ivar serves. */
public class KeyByIvar extends KeyContest {
  public KeyByIvar() {
    super(objc -> instancesOf(
        ClassBuilder.subclass(objc.root(), "Bare").ivar("size", int.class).register()));
  }
}
