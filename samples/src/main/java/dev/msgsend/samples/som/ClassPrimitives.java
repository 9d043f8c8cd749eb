package dev.msgsend.samples.som;

import dev.msgsend.DynClass;
import org.jspecify.annotations.Nullable;

/** Reflection on classes and their methods. */
final class ClassPrimitives {
  private ClassPrimitives() {}

  @Primitive("Class>>name")
  static Symbol name(Universe universe, DynClass self) {
    return universe.symbol(self.toString());
  }

  @Primitive("Class>>superclass")
  static @Nullable DynClass superclass(DynClass self) {
    return self.superclass();
  }

  @Primitive("Class>>fields")
  static Object[] fields(Universe universe, DynClass self) {
    return universe.reflection.fields(self);
  }

  @Primitive("Class>>methods")
  static Object[] methods(Universe universe, DynClass self) {
    return universe.reflection.methods(self);
  }

  @Primitive({"Method>>signature", "Primitive>>signature"})
  static Symbol signature(Universe universe, Mirror self) {
    return universe.symbol(self.selector.name());
  }

  @Primitive({"Method>>holder", "Primitive>>holder"})
  static DynClass holder(Mirror self) {
    return self.holder;
  }

  @Primitive({"Method>>invokeOn:with:", "Primitive>>invokeOn:with:"})
  static @Nullable Object invoke(
      Mirror self, @Nullable Object receiver, @Nullable Object arguments) {
    return self.code.invoke(self.selector, receiver, ArrayPrimitives.array(arguments));
  }
}
