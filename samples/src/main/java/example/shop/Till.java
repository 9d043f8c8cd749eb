package example.shop;

/** Adds up prices in cents. It has a fault: a large coupon makes a price negative. */
public final class Till {
  private final int coupon;

  public Till(int coupon) {
    this.coupon = coupon;
  }

  public int total(int... prices) {
    int sum = 0;
    for (int price : prices) {
      sum += discounted(price);
    }
    return sum;
  }

  private int discounted(int price) {
    return price - coupon;
  }
}
