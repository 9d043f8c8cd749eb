package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;
import java.util.Objects;
import picocli.CommandLine.Command;

/** Follows the two links that every class has, until each of them ends. */
@Command(
    name = "metaclasses",
    description = "Walks isa and superclass from an instance to the root.")
final class Metaclasses extends Sample {
  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass animal = ClassBuilder.subclass(objc.root(), "Animal").register();
    DynClass dog = ClassBuilder.subclass(animal, "Dog").register();

    say("Following isa from a dog:");
    DynClass isa = dog.newInstance().isa();
    say("  a Dog -> " + isa);
    while (isa.isa() != isa) {
      say("  " + isa + " -> " + isa.isa());
      isa = isa.isa();
    }
    say("  " + isa + " -> itself");

    say("Following superclass from its metaclass:");
    for (DynClass each = dog.metaclass(); each != null; each = each.superclass()) {
      say("  " + each + " -> " + Objects.toString(each.superclass(), "nil"));
    }

    objc.root().methods().add("greet", Implementation.of(call -> "hello from " + call.self()));
    say("So a class answers the root's instance methods: " + dog.send("greet"));
  }
}
