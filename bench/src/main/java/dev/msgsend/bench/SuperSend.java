package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.codegen.ClassBuilder;

/** One class, whose method calls super. */
public class SuperSend extends OpenContest {
  public SuperSend() {
    super(
        receivers(Shape[]::new, 1, (kind, size) -> new Shape.Extended(size)), "measure", guest -> {
          DynClass extended = ClassBuilder.subclass(guest.kinds.get(0), "Extended")
              .method(
                  Guest.MEASURE,
                  Guest.INT_TO_INT,
                  body -> body.answer(body.message(Guest.MEASURE)
                      .with(body.argument(0))
                      .returning(int.class)
                      .sendToSuper()
                      .plus(body.constant(1))))
              .register();
          return guest.loop(Guest.MEASURE, Guest.receivers(extended));
        });
  }
}
