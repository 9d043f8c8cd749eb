package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Signature;
import dev.msgsend.bridge.JavaBridge;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.host.JavaHost;
import dev.msgsend.objc.ObjcRuntime;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** One dynamic class that calls Java, is called by Java, and forwards to Java. */
@Command(
    name = "interop",
    description = "Sends to Java objects, and a dynamic class as a Java list.")
final class Interop extends Sample {
  @Override
  @SuppressWarnings("UnnecessaryStringBuilder") // It is the forwarding target.
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    JavaBridge bridge = JavaBridge.of(objc);
    Set<Class<?>> allowed = Set.of(ArrayList.class, String.class, StringBuilder.class);
    JavaHost.enable(objc, member -> allowed.contains(member.type()), bridge);

    DynClass shelfClass = declareShelf(objc);
    bridge.extend(shelfClass, AbstractList.class);
    List<String> titles = new ArrayList<>(List.of("Middlemarch", "Emma", "Dracula"));
    DynObject shelf = shelfClass.newInstance();
    shelf.setIvar("titles", titles);
    shelf.setIvar("label", new StringBuilder());

    say("1. The shelf sorts a Java list, with a closure as the Comparator.");
    shelf.send("sortByLength");
    say("   " + titles);

    say("2. A Java stream reads the shelf as an AbstractList.");
    List<?> peer = bridge.peer(shelf, AbstractList.class);
    say("   " + peer.stream().map(title -> "<" + title + ">").collect(Collectors.joining()));

    say("3. What the shelf does not know goes to a StringBuilder.");
    shelf.send("append:", "novels: ");
    say("   " + shelf.send("append:", peer.size()));

    say("4. What the predicate does not allow stays out of reach.");
    try {
      shelf.send("getClass");
    } catch (SecurityException e) {
      say("   " + e.getMessage());
    }
  }

  private static DynClass declareShelf(ObjcRuntime objc) {
    return ClassBuilder.subclass(objc.root(), "Shelf")
        .ivar("titles", Object.class)
        .ivar("label", Object.class)
        .method("sortByLength", body -> {
          Value byLength = body.closure(
              Signature.objects(2),
              block -> block.answer(length(block, 0).minus(length(block, 1))));
          body.answer(body.send(body.ivar("titles"), "sort:", byLength));
        })
        .method("size", body -> body.answer(body.send(body.ivar("titles"), "size")))
        .method(
            "get:", body -> body.answer(body.send(body.ivar("titles"), "get:", body.argument(0))))
        .method("forwardingTargetForSelector:", body -> body.answer(body.ivar("label")))
        .register();
  }

  private static Value length(Body block, int argument) {
    return block.send(block.argument(argument), "length").cast(int.class);
  }
}
