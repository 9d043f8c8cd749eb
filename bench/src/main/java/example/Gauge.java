package example;

/**
 * Has one small method several times over, so that each contender can treat its own differently.
 */
public final class Gauge {
  /** What a patch or an advice counts its calls in. */
  public static int calls;

  private final int size;

  public Gauge(int size) {
    this.size = size;
  }

  public static void count() {
    calls++;
  }

  public int plain(int x) {
    return x * 3 + size;
  }

  public int unchanged(int x) {
    return x * 3 + size;
  }

  public int patched(int x) {
    return x * 3 + size;
  }

  public int patchedByLambda(int x) {
    return x * 3 + size;
  }

  public int advised(int x) {
    return x * 3 + size;
  }
}
