package dev.msgsend;

import dev.msgsend.internal.BoxedHandle;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The code of an implementation that is a method handle. */
final class HandleCode implements MethodCode {
  private final MethodHandle handle;
  private final boolean takesContext;

  /** A racy cache. */
  private @Nullable BoxedHandle boxed;

  /** For a compiled body, tells which ivars' fields it uses. Set before the code is shared. */
  @Nullable
  Predicate<Field> fields;

  HandleCode(MethodHandle handle, boolean takesContext) {
    this.handle = handle;
    this.takesContext = takesContext;
  }

  @Override
  public Class<?> selfType() {
    return handle.type().parameterType(0);
  }

  @Override
  public boolean usesField(Field field) {
    return fields != null && fields.test(field);
  }

  @Override
  public boolean takesContext() {
    return takesContext;
  }

  @Override
  public MethodHandle handle() {
    return handle;
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters)
      throws Throwable {
    BoxedHandle known = boxed;
    if (known == null) {
      known = new BoxedHandle(handle);
      boxed = known;
    }
    return known.call(MethodCode.inputs(self, takesContext, context, parameters));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HandleCode that && handle == that.handle;
  }

  @Override
  public int hashCode() {
    return handle.hashCode();
  }
}
