package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.BoxedHandle;
import dev.msgsend.internal.Handles;
import dev.msgsend.spi.MethodCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The code of an implementation that is a method handle, or a Java method that becomes one. */
final class HandleCode implements MethodCode {
  /** The handle, or the {@link Method}. */
  private final Object source;

  private final @Nullable Lookup lookup;
  private final Class<?> selfType;
  private final boolean takesContext;

  // Racy caches.
  private @Nullable MethodHandle handle;
  private @Nullable BoxedHandle boxed;

  /** For a compiled body, tells which ivars' fields it uses. Set before the code is shared. */
  @Nullable
  Predicate<Field> fields;

  HandleCode(MethodHandle handle, boolean takesContext) {
    this.source = handle;
    this.lookup = null;
    this.selfType = handle.type().parameterType(0);
    this.takesContext = takesContext;
    this.handle = handle;
  }

  /** The handle is made on first use, since the JDK may have to generate a class for it. */
  HandleCode(Lookup lookup, Method method, boolean takesContext) {
    this.source = method;
    this.lookup = lookup;
    this.selfType = method.getParameterTypes()[0];
    this.takesContext = takesContext;
  }

  @Override
  public Class<?> selfType() {
    return selfType;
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
    MethodHandle known = handle;
    if (known == null) {
      known = source instanceof Method method
          ? Handles.find(requireNonNull(lookup), method.getName())
          : (MethodHandle) source;
      handle = known;
    }
    return known;
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters)
      throws Throwable {
    BoxedHandle known = boxed;
    if (known == null) {
      known = new BoxedHandle(handle());
      boxed = known;
    }
    return known.call(MethodCode.inputs(self, takesContext, context, parameters));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HandleCode that && source.equals(that.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }
}
