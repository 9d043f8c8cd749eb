package dev.msgsend.samples.som;

import static dev.msgsend.samples.som.Values.elements;

import dev.msgsend.DynClass;
import org.jspecify.annotations.Nullable;

/** Reflection on classes and their methods. */
public record ClassPrimitives(Universe universe) {
  public Symbol name(DynClass self) {
    return universe.symbol(self.toString());
  }

  public static @Nullable DynClass superclass(DynClass self) {
    return self.superclass();
  }

  public Object fields(DynClass self) {
    return universe.reflection.fields(self);
  }

  public Object methods(DynClass self) {
    return universe.reflection.methods(self);
  }

  public Symbol signature(Mirror self) {
    return universe.symbol(self.selector.name());
  }

  public static DynClass holder(Mirror self) {
    return self.holder;
  }

  public static @Nullable Object invokeOnWith(
      Mirror self, @Nullable Object receiver, @Nullable Object arguments) {
    return self.code.invoke(self.selector, receiver, elements(arguments));
  }
}
