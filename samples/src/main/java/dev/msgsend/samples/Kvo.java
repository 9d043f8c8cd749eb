package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Observation;
import dev.msgsend.objc.Property;
import picocli.CommandLine.Command;

/**
 * Observing a key moves one object to a hidden subclass, and closing the observation moves it back.
 */
@Command(name = "kvo", description = "Key-value coding and observing.")
final class Kvo extends Sample {
  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass lampClass =
        ClassBuilder.subclass(objc.root(), "Lamp").ivar("_color", String.class).register();
    objc.addProperty(lampClass, Property.stored("color", String.class));
    DynObject lamp = lampClass.newInstance();
    lamp.send("setColor:", "red");

    Observation observation = objc.observe(lamp, "color", change -> say("  observed " + change));
    say("Observed: isa is " + lamp.isa() + ", but class answers " + lamp.send("class"));
    lamp.send("setColor:", "green");
    lamp.send("setValue:forKey:", "blue", "color");

    observation.close();
    say("Closed: isa is " + lamp.isa());
    lamp.send("setColor:", "white");
    say("valueForKey: gives " + lamp.send("valueForKey:", "color"));
  }
}
