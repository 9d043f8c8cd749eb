package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.internal.Handles;
import dev.msgsend.spi.BuiltIn;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The code of {@link Implementation#allocator}. All instances are equal. */
final class Allocation implements BuiltIn.Instantiates {
  @Override
  public @Nullable Plan plan(DynClass dynClass, Object site, boolean mayLink) {
    return dynClass.storage.plan(dynClass, site, null, new ArrayList<>(), mayLink);
  }

  @Override
  public Class<?> selfType() {
    return DynClass.class;
  }

  @Override
  public MethodHandle handle() {
    return Handles.find(MethodHandles.lookup(), DynClass.class, "newInstance");
  }

  @Override
  public Object run(
      @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
    return ((DynClass) requireNonNull(self)).newInstance();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Allocation;
  }

  @Override
  public int hashCode() {
    return 1;
  }
}
