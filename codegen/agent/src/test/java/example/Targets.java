package example;

import java.io.IOException;
import java.util.function.IntSupplier;

/**
 * Classes to open. They, and so the tests, are outside the library's packages, which are refused.
 */
final class Targets {
  private Targets() {}

  public interface Greeter {
    default String greet() {
      return "hello";
    }

    String name();
  }

  public static class Base implements Greeter {
    @Override
    public String name() {
      return "base";
    }

    public String first() {
      return "first";
    }

    public String last() {
      return "last";
    }
  }

  public static class Derived extends Base {
    @Override
    public String name() {
      return "derived of " + super.name();
    }
  }

  public static class Date {}

  public static class Tool {
    Runnable step = () -> {};

    public String put(Object value) {
      return "Object";
    }

    public String put(String value) {
      return "String";
    }

    public String put(java.util.Date value) {
      return "util";
    }

    public String put(Date value) {
      return "ours";
    }

    public static long initialize(long a, double b, char c, boolean d, int... rest) {
      return d ? a + (long) b + c + rest.length : 0;
    }

    public final synchronized boolean isLocked() {
      return Thread.holdsLock(this);
    }

    public int depth(int n) {
      step.run();
      return n == 0 ? 0 : 1 + depth(n - 1);
    }

    public void fail(IOException problem) throws IOException {
      throw problem;
    }

    /** Its first instruction is the head of a loop, and has a frame. */
    public int drain(int[] left) {
      while (left[0] > 0) {
        left[0]--;
      }
      return left[0];
    }

    public int reveal() {
      IntSupplier inside = () -> secret();
      return inside.getAsInt();
    }

    private int secret() {
      return 42;
    }

    public void half() {}

    public native void half(int unlinked);
  }

  public static class Lazy {
    static final int LIMIT = limit();

    static int limit() {
      return 1;
    }
  }
}
