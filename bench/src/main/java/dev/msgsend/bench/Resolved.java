package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.Selector;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.ClassBuilder;

/**
 * One class, whose resolver added the method. Java and reflection call a method that was there all
 * along.
 */
public class Resolved extends Contest {
  public Resolved() {
    super(Shapes.receivers(1), guest -> {
      Implementation late = BodyCompiler.of(guest.objc)
          .method(guest.shape, Guest.MEASURE, Guest.INT_TO_INT, Guest.measuring(0));
      DynClass lazy = ClassBuilder.subclass(guest.shape, "Lazy")
          .classMethod(
              "resolveInstanceMethod:",
              Implementation.of(call -> call.self(DynClass.class)
                  .methods()
                  .add(call.argument(0, Selector.class).name(), late)))
          .register();
      return guest.loop(Guest.MEASURE, Guest.receivers(lazy));
    });
  }
}
