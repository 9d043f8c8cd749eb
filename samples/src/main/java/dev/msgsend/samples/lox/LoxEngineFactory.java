package dev.msgsend.samples.lox;

import dev.msgsend.script.GuestEngineFactory;
import javax.script.ScriptEngine;

/** How {@link javax.script.ScriptEngineManager} finds Lox. */
public final class LoxEngineFactory extends GuestEngineFactory {
  /** For the service loader. */
  public LoxEngineFactory() {
    super("Lox", "1", "lox");
  }

  @Override
  public ScriptEngine getScriptEngine() {
    return new LoxEngine(Lox.ADAPTIVE);
  }

  @Override
  public String getOutputStatement(String text) {
    if (text.contains("\"")) {
      throw new IllegalArgumentException("a Lox string cannot hold a double quote: " + text);
    }
    return "print \"" + text + "\"";
  }
}
