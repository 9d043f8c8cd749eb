package dev.msgsend.samples.som;

import dev.msgsend.Closure;
import org.jspecify.annotations.Nullable;

/**
 * A site tests a closure's JVM class, so the JIT inlines these methods and, through them, the
 * block.
 */
final class BlockPrimitives {
  private BlockPrimitives() {}

  @Primitive({"Block>>value", "Block1>>value"})
  static @Nullable Object value(Closure self) {
    return self.call();
  }

  @Primitive("Block2>>value:")
  static @Nullable Object value(Closure self, @Nullable Object a) {
    return self.call(a);
  }

  @Primitive("Block3>>value:with:")
  static @Nullable Object value(Closure self, @Nullable Object a, @Nullable Object b) {
    return self.call(a, b);
  }

  /** The uses that can work never get here: {@link MethodCompiler} makes them jumps. */
  @Primitive("Block>>restart")
  @SuppressWarnings("DoNotCallSuggester") // Only a send calls it.
  static Object restart(Object self) {
    throw new SomError("only a method of Block can restart, by sending restart to self");
  }
}
