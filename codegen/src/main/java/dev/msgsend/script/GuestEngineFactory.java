package dev.msgsend.script;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * How {@link javax.script.ScriptEngineManager} finds a language. Implement {@link #getScriptEngine}
 * with a {@link GuestEngine}, and register the subclass as a service. The three methods that write
 * source code assume a syntax like C's; override them for another.
 */
public abstract class GuestEngineFactory implements ScriptEngineFactory {
  private final String language;
  private final String version;
  private final List<String> extensions;

  /**
   * Describes a language, which is found by its name, also in lower case, and by its files'
   * extensions.
   */
  protected GuestEngineFactory(String language, String version, String... extensions) {
    this.language = requireNonNull(language, "language");
    this.version = requireNonNull(version, "version");
    this.extensions = List.of(extensions);
  }

  @Override
  public String getEngineName() {
    return "msgsend";
  }

  @Override
  public String getEngineVersion() {
    return version;
  }

  @Override
  public String getLanguageName() {
    return language;
  }

  @Override
  public String getLanguageVersion() {
    return version;
  }

  @Override
  public List<String> getNames() {
    return Stream.of(language.toLowerCase(Locale.ROOT), language).distinct().toList();
  }

  @Override
  public List<String> getExtensions() {
    return extensions;
  }

  @Override
  public List<String> getMimeTypes() {
    return List.of();
  }

  /**
   * Has no answer for {@code THREADING}, which means that an engine is for one thread at a time.
   */
  @Override
  public @Nullable Object getParameter(String key) {
    return switch (key) {
      case ScriptEngine.ENGINE -> getEngineName();
      case ScriptEngine.ENGINE_VERSION -> getEngineVersion();
      case ScriptEngine.LANGUAGE -> getLanguageName();
      case ScriptEngine.LANGUAGE_VERSION -> getLanguageVersion();
      case ScriptEngine.NAME -> getNames().get(0);
      default -> null;
    };
  }

  @Override
  public String getMethodCallSyntax(String object, String method, String... arguments) {
    return requireNonNull(object) + "." + requireNonNull(method) + "("
        + String.join(", ", List.of(arguments)) + ")";
  }

  @Override
  public String getOutputStatement(String text) {
    return "print(\"" + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
        + "\")";
  }

  @Override
  public String getProgram(String... statements) {
    return statements.length == 0 ? "" : String.join(";\n", List.of(statements)) + ";\n";
  }
}
