package dev.msgsend.variants;

import dev.msgsend.internal.Types;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One typed variant, or one overload of a primitive. It takes self and then the arguments. */
public final class Variant {
  public final JavaCode code;
  public final Method method;

  /** Whether a later variant has the same parameters, and so stands behind this one. */
  public final boolean isNarrow;

  /** Whether it must be tried for all values that fit, since nothing after it does the same. */
  public final boolean isRequired;

  /** Whether it is the last overload of a primitive, which may do anything and never declines. */
  public final boolean isGeneral;

  private final Class<?>[] boxed;

  Variant(JavaCode code, boolean isNarrow, boolean isRequired, boolean isGeneral) {
    this.code = code;
    this.method = code.method;
    this.isNarrow = isNarrow;
    this.isRequired = isRequired;
    this.isGeneral = isGeneral;
    this.boxed = new Class<?>[code.types.length];
    for (int i = 0; i < boxed.length; i++) {
      boxed[i] = Types.boxed(code.types[i]);
    }
  }

  /** Those of the methods that take {@code count} values. */
  public static List<Variant> taking(List<JavaCode> all, int count) {
    List<Variant> variants = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      JavaCode each = all.get(i);
      if (each.types.length == count) {
        boolean isNarrow = i + 1 < all.size() && each.takesTheSameAs(all.get(i + 1));
        variants.add(new Variant(each, isNarrow, false, false));
      }
    }
    return variants;
  }

  public int count() {
    return boxed.length;
  }

  /** The type of a parameter, as it is declared. */
  public Class<?> type(int index) {
    return code.types[index];
  }

  /** The class that a value must be an instance of. {@code Object} takes nil too. */
  public Class<?> boxedType(int index) {
    return boxed[index];
  }

  boolean fits(@Nullable Object[] values) {
    for (int i = 0; i < boxed.length; i++) {
      if (boxed[i] != Object.class && !boxed[i].isInstance(values[i])) {
        return false;
      }
    }
    return true;
  }
}
