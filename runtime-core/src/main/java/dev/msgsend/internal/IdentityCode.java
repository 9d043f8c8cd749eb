package dev.msgsend.internal;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's service that names the implementations which compare, hash and describe a dynamic
 * object just as Java would with no selectors. Java need not send a message to learn their answer.
 */
public record IdentityCode(
    @Nullable Object equal, @Nullable Object hash, @Nullable Object text)
    implements Function<Object, IdentityCode> {
  /** It is its own factory, since a lambda would slow down the making of a program's runtime. */
  @Override
  public IdentityCode apply(Object runtime) {
    return this;
  }
}
