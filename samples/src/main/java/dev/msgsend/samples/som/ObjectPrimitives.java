package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.elements;
import static dev.msgsend.samples.som.Values.slot;
import static dev.msgsend.samples.som.Values.symbolText;
import static dev.msgsend.samples.som.Values.text;

import dev.msgsend.DynArray;
import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Ivar;
import dev.msgsend.Selector;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Identity, and reflection on any object. */
public record ObjectPrimitives(Universe universe) {
  public DynClass classOf(@Nullable Object self) {
    return universe.runtime.classOf(self);
  }

  public static Object hashcode(@Nullable Object self) {
    return (long) (Objects.hashCode(self) & Integer.MAX_VALUE);
  }

  /** An estimate, with compressed references. */
  public static Object objectSize(@Nullable Object self) {
    if (self instanceof DynObject object) {
      return (long) object.dynClass().instanceSize();
    } else if (self instanceof DynArray array) {
      return 40 + 4L * array.length();
    } else if (self instanceof String || self instanceof Symbol) {
      return 40L + text(self).length();
    }
    return self instanceof BigInteger big ? 56L + big.bitLength() / 8 : self == null ? 0 : 24;
  }

  public @Nullable Object inspect(@Nullable Object self) {
    universe.out.println(SomError.describe(self));
    for (Ivar ivar : ivars(self)) {
      universe.out.println("  " + ivar.name() + " = " + SomError.describe(ivar.get(object(self))));
    }
    return self;
  }

  /** There is no debugger, so this shows where the program is and goes on. */
  public @Nullable Object halt(@Nullable Object self) {
    universe.err.println("halt in " + SomError.describe(self));
    SomError.printFrames(universe.err);
    return self;
  }

  public @Nullable Object perform(@Nullable Object self, @Nullable Object symbol) {
    return performWithArguments(self, symbol, new DynArray(0));
  }

  public @Nullable Object performWithArguments(
      @Nullable Object self, @Nullable Object symbol, @Nullable Object arguments) {
    @Nullable Object[] values = elements(arguments);
    return selector(symbol, values).send(self, values);
  }

  public @Nullable Object performInSuperclass(
      @Nullable Object self, @Nullable Object symbol, @Nullable Object start) {
    return performWithArgumentsInSuperclass(self, symbol, new DynArray(0), start);
  }

  public @Nullable Object performWithArgumentsInSuperclass(
      @Nullable Object self,
      @Nullable Object symbol,
      @Nullable Object arguments,
      @Nullable Object start) {
    if (!(start instanceof DynClass startClass)) {
      throw SomError.expected("a class", start);
    }
    @Nullable Object[] values = elements(arguments);
    Optional<DynMethod> method = startClass.findMethod(selector(symbol, values));
    return method.isPresent()
        ? method.get().invoke(self, values)
        : universe.runtime.send(self, SomPolicy.NOT_UNDERSTOOD, symbol, arguments);
  }

  public static @Nullable Object instVarAt(@Nullable Object self, @Nullable Object index) {
    return ivarAt(self, index).get(object(self));
  }

  public static @Nullable Object instVarAtPut(
      @Nullable Object self, @Nullable Object index, @Nullable Object value) {
    ivarAt(self, index).set(object(self), value);
    return self;
  }

  public static @Nullable Object instVarNamed(@Nullable Object self, @Nullable Object symbol) {
    return object(self).getIvar(symbolText(symbol));
  }

  private Selector selector(@Nullable Object symbol, @Nullable Object[] arguments) {
    Selector selector = universe.runtime.selector(symbolText(symbol));
    int arity = selector.arity().orElseThrow();
    if (arity != arguments.length) {
      throw new SomError(symbol + " takes " + arity + (arity == 1 ? " argument" : " arguments")
          + " but got " + arguments.length);
    }
    return selector;
  }

  private static Ivar ivarAt(@Nullable Object self, @Nullable Object index) {
    List<Ivar> ivars = ivars(self);
    return ivars.get(slot(index, ivars.size()));
  }

  private static List<Ivar> ivars(@Nullable Object self) {
    return self instanceof DynObject object ? object.dynClass().ivars() : List.of();
  }

  private static DynObject object(@Nullable Object value) {
    if (value instanceof DynObject object) {
      return object;
    }
    throw SomError.expected("an object with fields", value);
  }
}
