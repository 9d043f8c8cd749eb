package dev.msgsend.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Hashes for the keys that a map compares by itself: nil, strings, booleans and Java's numbers. */
public final class KeyHashes {
  private KeyHashes() {}

  public static boolean isDirect(@Nullable Object key) {
    return key == null
        || key instanceof String
        || key instanceof Long
        || key instanceof Double
        || key instanceof Integer
        || key instanceof Boolean
        || key.getClass() == BigInteger.class;
  }

  /** With the seed 0 it is cheap. With any other, keys that collide cannot be made beforehand. */
  public static int of(@Nullable Object key, long seed) {
    return seed == 0 ? spread(key == null ? 0 : key.hashCode()) : seeded(key, seed);
  }

  public static int spread(int hash) {
    return hash ^ (hash >>> 16);
  }

  private static int seeded(@Nullable Object key, long seed) {
    long hash = seed;
    if (key instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        hash = mix(hash ^ text.charAt(i));
      }
    } else if (key instanceof BigInteger big) {
      for (byte each : big.toByteArray()) {
        hash = mix(hash ^ each);
      }
    } else if (key instanceof Double number) {
      hash ^= Double.doubleToLongBits(number);
    } else {
      hash ^= key instanceof Long number ? number : key == null ? 0 : key.hashCode();
    }
    return (int) mix(hash);
  }

  /** Makes each bit of the result depend on all of the value's. */
  public static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * 0x9E37_79B9_7F4A_7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0xBF58_476D_1CE4_E5B9L;
    return mixed ^ (mixed >>> 32);
  }

  /** A whole number as a {@code Long}, or if none holds it a {@code BigInteger}; else the value. */
  public static @Nullable Object byValue(@Nullable Object value) {
    if (value instanceof Double number && Double.isFinite(number) && number == Math.rint(number)) {
      return Math.abs(number) < 0x1p63
          ? (Object) number.longValue()
          : byValue(new BigDecimal(number).toBigInteger());
    } else if (value instanceof BigInteger big && big.bitLength() < Long.SIZE) {
      return big.longValue();
    }
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }
}
