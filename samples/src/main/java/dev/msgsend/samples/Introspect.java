package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Property;
import dev.msgsend.objc.Protocol;
import java.util.List;
import picocli.CommandLine.Command;

/** Builds a class, changes it while it lives, and reads everything back. */
@Command(
    name = "introspect",
    description = "Lists a class's ivars, methods, properties and protocols.")
final class Introspect extends Sample {
  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass point = ClassBuilder.subclass(objc.root(), "Point")
        .ivar("x", int.class)
        .ivar("y", int.class)
        .method(
            "scaledSum:",
            Signature.of(double.class, double.class),
            body -> body.answer(
                body.ivar("x").plus(body.ivar("y")).cast(double.class).times(body.argument(0))))
        .register();
    DynObject early = point.newInstance();

    Protocol drawable = Protocol.of(
        "Drawable",
        List.of(),
        List.of(
            Protocol.Description.instanceMethod("draw"),
            Protocol.Description.instanceMethod("erase")));
    objc.newCategory("Drawing")
        .method("draw", Implementation.of(call -> "*"))
        .protocol(drawable)
        .attachTo(point);
    objc.addProperty(point, Property.stored("label", String.class));

    say("classes: " + objc.classes());
    say(point + " : " + point.superclass() + ", about " + point.instanceSize() + " bytes each");
    point.ivars().forEach(ivar -> say("  ivar " + ivar.type().getSimpleName() + " " + ivar.name()));
    point
        .methods()
        .list()
        .forEach(method -> say("  method " + method + " " + method.signature().encoding()));
    say("  properties " + objc.propertiesOf(point));
    say("  protocols " + objc.protocolsOf(point) + ", lacking "
        + objc.missingMethods(point, drawable));

    early.setIvar("x", 3);
    early.send("setLabel:", "early");
    say("An object from before the changes: label " + early.send("label") + ", scaledSum: "
        + early.send("scaledSum:", 1.5) + ", conforms "
        + early.send("conformsToProtocol:", drawable));
  }
}
