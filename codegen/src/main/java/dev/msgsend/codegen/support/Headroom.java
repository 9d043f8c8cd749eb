package dev.msgsend.codegen.support;

/**
 * Makes the stack overflow now if it is about to. Recording and compiling may be the first use of
 * many classes, ours, ASM's and the JDK's, and one whose initializer overflows is lost for good.
 */
public final class Headroom {
  private static final int FRAMES = 300;

  private static final int FRAMES_TO_END_A_HOME = 16;

  private Headroom() {}

  /** Throws {@link StackOverflowError} unless the stack has room to compile a body. */
  public static void require() {
    var unused = descend(FRAMES, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  /** As {@link Reserve#forHome}, for the interpreter, which generates no class. */
  public static void forHome() {
    var unused = descend(FRAMES_TO_END_A_HOME, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  /** The numbers are needed after the call, so that the JIT cannot make its frames small. */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    return frames == 0
        ? 0
        : descend(frames - 1, b, c, d, e, f, g, h, frames) ^ a ^ b ^ c ^ d ^ e ^ f ^ g ^ h;
  }
}
