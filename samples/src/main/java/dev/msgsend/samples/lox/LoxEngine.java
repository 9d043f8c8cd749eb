package dev.msgsend.samples.lox;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.script.GuestEngine;
import java.io.PrintWriter;
import java.io.Writer;

/** Lox for {@code javax.script}. */
public final class LoxEngine extends GuestEngine {
  /** The attribute whose {@link java.time.Duration} limits each evaluation and invocation. */
  public static final String TIME_LIMIT = "lox.timeLimit";

  /** Makes an engine with a runtime of its own. */
  public LoxEngine(RuntimeOptions options) {
    super(
        new LoxEngineFactory(), new Guest(new Lox(options, new PrintWriter(Writer.nullWriter()))));
  }
}
