package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.ObjcRuntime;
import picocli.CommandLine.Command;

/** Two ways to patch a live method: the classic exchange, and a mixin, which is safer. */
@Command(name = "swizzle", description = "Patches a method by exchange, and with a mixin.")
final class Swizzle extends Sample {
  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass view = ClassBuilder.subclass(objc.root(), "View")
        .method("draw", Implementation.of(call -> "drawn as " + call.selector()))
        .method(
            "loggedDraw", Implementation.of(call -> "logged(" + call.sendSelf("loggedDraw") + ")"))
        .register();
    DynObject first = view.newInstance();
    Sender draw = Sender.of(objc.selector("draw"), 0);
    say("Before: " + draw.send(first));

    DynMethod original = view.methods().find("draw").orElseThrow();
    DynMethod patch = view.methods().find("loggedDraw").orElseThrow();
    original.exchangeImplementations(patch);
    say("Exchanged, the original sees the wrong selector: " + draw.send(first));
    original.exchangeImplementations(patch);

    MethodTable logging = objc.newMixin("Logging");
    logging.add("draw", Implementation.of(call -> "logged(" + call.proceed() + ")"));
    view.prepend(logging);
    say("With a mixin it sees the true one: " + draw.send(first));
    view.exclude(logging);

    first.attachMixin(logging);
    say("On one object: " + draw.send(first) + ", but not another: "
        + draw.send(view.newInstance()));
    first.detachMixin(logging);
    say("After: " + draw.send(first));
  }
}
