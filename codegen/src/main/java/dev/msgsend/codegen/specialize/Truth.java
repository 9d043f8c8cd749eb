package dev.msgsend.codegen.specialize;

/** What is known of a test before the program runs. */
enum Truth {
  YES,
  NO,
  MAYBE;

  static Truth of(boolean known) {
    return known ? YES : NO;
  }

  /** That of this test and then the other. */
  Truth and(Truth other) {
    return this == NO || other == YES ? this : other;
  }
}
