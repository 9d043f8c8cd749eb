package dev.msgsend.spi;

import dev.msgsend.Global;
import org.jspecify.annotations.Nullable;

/**
 * The true home of a runtime's globals, such as a script's bindings. Each {@link Global} is then a
 * cache, which is filled by its first read and emptied by {@link Internals#unload}.
 */
public interface GlobalSource {
  /** The one global with this name, which starts unloaded. */
  Global global(String name);

  /** The value for a global that is unloaded. */
  @Nullable
  Object load(Global global);

  /**
   * Hears that a global is about to be written, even with the value that it has. It may not hear of
   * further writes until the global is unloaded, or asked for {@link Global#whileUnchanged}.
   */
  void willWrite(Global global);
}
