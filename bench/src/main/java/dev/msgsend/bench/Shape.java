package dev.msgsend.bench;

/** The Java receivers. A shape of kind {@code k} answers {@code x * (k + 3) + size}. */
public abstract class Shape implements Measurable {
  final int size;

  Shape(int size) {
    this.size = size;
  }

  /** A method that no subclass overrides. */
  public int inherited(int x) {
    return x * 3 + size;
  }

  /** An override that calls super. */
  public static final class Extended extends Shapes.Kind0 {
    Extended(int size) {
      super(size);
    }

    @Override
    public int measure(int x) {
      return super.measure(x) + 1;
    }
  }

  /** Delegation written by hand. */
  public static final class Delegating extends Shape {
    private final Shape target;

    Delegating(Shape target) {
      super(0);
      this.target = target;
    }

    /** The shape that does the work. */
    public Shape target() {
      return target;
    }

    @Override
    public int measure(int x) {
      return target.measure(x);
    }
  }
}
