package dev.msgsend.codegen;

import java.util.ArrayList;
import java.util.List;

/** A scope: statements that run in order. Its values and variables are usable while it is open. */
final class Block {
  final Routine routine;
  List<Node> statements = new ArrayList<>();
  boolean open;

  Block(Routine routine) {
    this.routine = routine;
  }
}
