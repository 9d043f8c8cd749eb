package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.link.Sender;
import dev.msgsend.link.SiteReport;
import dev.msgsend.objc.ObjcRuntime;
import java.io.PrintWriter;
import java.io.StringWriter;
import picocli.CommandLine.Command;

/** The main ideas in one page. */
@Command(name = "tour", description = "A short narrated tour.")
final class Tour extends Sample {
  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create(RuntimeOptions.defaults().withSiteTracking(true));

    say("1. The builder turns a declaration into a real JVM class.");
    DynClass counterClass = ClassBuilder.subclass(objc.root(), "Counter")
        .ivar("count", int.class)
        .method("next", Signature.of(int.class), body -> {
          body.setIvar("count", body.ivar("count").plus(body.constant(1)));
          body.answer(body.ivar("count"));
        })
        .register();
    Object counter = counterClass.send("new");
    say("   [counter next] = " + objc.send(counter, "next"));

    say("2. A call site remembers the method, so a warm send is a direct call.");
    Sender next = Sender.of(objc.selector("next"), 0);
    for (int i = 0; i < 9_998; i++) {
      next.send(counter);
    }
    SiteReport site = SiteReport.of(objc).get(0);
    say("   [counter next] = " + next.send(counter) + "; the site is " + site.state()
        + " and was linked " + site.relinks() + " time");

    say("3. It is never stale. Put a mixin before the class, and the same site follows.");
    MethodTable negating = objc.newMixin("Negating");
    negating.add("next", Implementation.of(call -> -(int) requireNonNull(call.proceed())));
    counterClass.prepend(negating);
    say("   [counter next] = " + next.send(counter));
    counterClass.exclude(negating);

    say("4. A message that finds no method is forwarded.");
    DynClass proxyClass = ClassBuilder.subclass(objc.root(), "Proxy")
        .method("forwardingTargetForSelector:", body -> body.answer(body.constant(counter)))
        .register();
    Object proxy = proxyClass.send("new");
    say("   [proxy next] = " + next.send(proxy));

    say("5. The runtime can explain a send.");
    objc.explain(counter, "next").forEach(step -> say("   " + step));

    say("6. A whole language runs on all this. Here is Shapes.som, in the Smalltalk called SOM.");
    StringWriter shapes = new StringWriter();
    Main.commandLine().setOut(new PrintWriter(shapes)).execute("som", "Shapes.som");
    shapes.toString().lines().forEach(line -> say("   " + line));

    say("Run with --help to list the other samples.");
  }
}
