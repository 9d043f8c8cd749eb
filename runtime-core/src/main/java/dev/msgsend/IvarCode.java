package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.spi.BuiltIn;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The code that reads or writes one ivar. A boxed call of it makes no handle. */
final class IvarCode implements BuiltIn.ReachesIvar {
  final IvarAccess access;
  private final boolean writes;

  /** A racy cache. */
  private @Nullable MethodHandle handle;

  IvarCode(IvarAccess access, boolean writes) {
    this.access = access;
    this.writes = writes;
  }

  @Override
  public Class<?> selfType() {
    return access.holder;
  }

  @Override
  public boolean usesField(Field field) {
    return access instanceof IvarAccess.InField inField && inField.field.equals(field);
  }

  @Override
  public MethodHandle handle() {
    MethodHandle known = handle;
    if (known == null) {
      known = writes ? access.setter() : access.getter();
      handle = known;
    }
    return known;
  }

  @Override
  public @Nullable Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
    DynObject object = (DynObject) requireNonNull(self);
    if (!writes) {
      return access.get(object);
    }
    access.set(object, parameters[0]);
    return null;
  }

  @Override
  public @Nullable Field field() {
    return access instanceof IvarAccess.InField inField && access.history == null
        ? inField.field
        : null;
  }
}
