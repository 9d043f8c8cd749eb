package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Header;
import dev.msgsend.codegen.support.Rebindable;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.spi.SharedClosure;
import org.jspecify.annotations.Nullable;

/** A closure whose code is an {@link AdaptiveBody}. Its captures are boxed. */
public final class BodyClosure extends SharedClosure implements Rebindable {
  /** How many captures have a field of their own. */
  public static final int FIELDS = 3;

  /** The first captures. */
  public final @Nullable Object capture0;

  /** The second. */
  public final @Nullable Object capture1;

  /** The third. */
  public final @Nullable Object capture2;

  /** All of the captures, if there are more than the fields can take. */
  public final @Nullable Object @Nullable [] captures;

  /** A closure with few captures. */
  public BodyClosure(
      DynClass isa,
      AdaptiveBody body,
      @Nullable Object capture0,
      @Nullable Object capture1,
      @Nullable Object capture2,
      @Nullable Object @Nullable [] captures) {
    super(isa, body);
    this.capture0 = capture0;
    this.capture1 = capture1;
    this.capture2 = capture2;
    this.captures = captures;
  }

  /** A closure of the body. It may keep the array. */
  public static Closure of(AdaptiveBody body, @Nullable Object[] all) {
    int count = all.length;
    return new BodyClosure(
        body.closureClass(),
        body,
        count > 0 ? all[0] : null,
        count > 1 ? all[1] : null,
        count > 2 ? all[2] : null,
        count > FIELDS ? all : null);
  }

  /** One capture. */
  public @Nullable Object capture(int index) {
    return index == 0
        ? capture0
        : index == 1 ? capture1 : index == 2 ? capture2 : requireNonNull(captures)[index];
  }

  /** The code of a value that is such a closure, and otherwise null. */
  public static @Nullable AdaptiveBody codeOf(@Nullable Object value) {
    return value instanceof BodyClosure closure ? closure.body() : null;
  }

  /** Its code. */
  public AdaptiveBody body() {
    return (AdaptiveBody) code;
  }

  @Override
  public Closure withSelf(@Nullable Object self) {
    Header header = body().isRecorded() ? body().profile().routine.header : null;
    if (header == null || header.self() < header.parameters()) {
      return this;
    }
    @Nullable Object[] all = new Object[header.captures()];
    for (int i = 0; i < all.length; i++) {
      all[i] = capture(i);
    }
    all[header.self() - header.parameters()] = header.selfType().resolve().cast(self);
    return of(body(), all);
  }

  @Override
  public Signature signature() {
    return body().signature;
  }

  @Override
  public String name() {
    return body().name;
  }

  @Override
  protected @Nullable Object run(@Nullable Object[] parameters) {
    return body().entry.enter(MethodCode.inputs(this, false, null, parameters));
  }

  @Override
  public @Nullable Object call() {
    return body().directCount == 0 ? body().entry.call(this) : super.call();
  }

  @Override
  public @Nullable Object call(@Nullable Object a) {
    return body().directCount == 1 ? body().entry.call(this, a) : super.call(a);
  }

  @Override
  public @Nullable Object call(@Nullable Object a, @Nullable Object b) {
    return body().directCount == 2 ? body().entry.call(this, a, b) : super.call(a, b);
  }

  @Override
  public @Nullable Object call(@Nullable Object a, @Nullable Object b, @Nullable Object c) {
    return body().directCount == 3 ? body().entry.call(this, a, b, c) : super.call(a, b, c);
  }

  @Override
  public @Nullable Object call(
      @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
    return body().directCount == 4 ? body().entry.call(this, a, b, c, d) : super.call(a, b, c, d);
  }
}
