package dev.msgsend.codegen.support;

import org.jspecify.annotations.Nullable;

/** Holds a variable that closures share. */
public final class Cell {
  public @Nullable Object value;

  private Cell(@Nullable Object value) {
    this.value = value;
  }

  public static Cell of(@Nullable Object value) {
    return new Cell(value);
  }
}
