package dev.msgsend.samples;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Call;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.link.SiteReport;
import dev.msgsend.objc.Invocation;
import dev.msgsend.objc.ObjcRuntime;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The main ideas in one page. */
@Command(name = "tour", description = "A short narrated tour.")
final class Tour extends Sample {
  @Override
  public void run() {
    try {
      Path classFiles = Files.createTempDirectory("tour");
      try {
        tour(classFiles);
      } finally {
        try (Stream<Path> files = Files.list(classFiles)) {
          for (Path file : files.toList()) {
            Files.delete(file);
          }
        }
        Files.delete(classFiles);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void tour(Path classFiles) throws IOException {
    ObjcRuntime objc = ObjcRuntime.create(
        RuntimeOptions.defaults().withSiteTracking(true).withDumpFolder(classFiles));

    say(
        "1. The builder turns a declaration into a real JVM class, and each send into an invokedynamic site.");
    DynClass counterClass = ClassBuilder.subclass(objc.root(), "Counter")
        .ivar("count", int.class)
        .method("step", Signature.of(int.class), body -> body.answer(body.constant(1)))
        .method("next", Signature.of(int.class), body -> {
          Value step = body.send(body.self(), "step").cast(int.class);
          body.setIvar("count", body.ivar("count").plus(step));
          body.answer(body.ivar("count"));
        })
        .register();
    indented(ClassListing.of(Files.readAllBytes(classFiles.resolve("Counter.class"))));

    say("2. The site remembers the method, so a warm send is a direct call.");
    DynObject counter = counterClass.newInstance();
    for (int i = 0; i < 9_999; i++) {
      counter.send("next");
    }
    SiteReport site = SiteReport.of(objc).get(0);
    say("   [counter next] = " + counter.send("next") + "; the site of " + site.selector() + " is "
        + site.state() + " and was linked " + site.relinks() + " time");

    say("3. It is never stale. Put a mixin before the class, and the same site follows.");
    MethodTable backwards = objc.newMixin("Backwards");
    backwards.add("step", Implementation.of(call -> -(int) requireNonNull(call.proceed())));
    counterClass.prepend(backwards);
    say("   [counter next] = " + counter.send("next"));
    counterClass.exclude(backwards);

    say("4. A send that finds no method goes through three steps.");
    DynObject proxy = proxyFor(counter, objc.root());
    say("   resolveInstanceMethod: may add the method.       [proxy name] = " + proxy.send("name"));
    say("   forwardingTargetForSelector: may name an object. [proxy next] = " + proxy.send("next"));
    say("   forwardInvocation: gets the whole message.       [proxy fly] = " + proxy.send("fly"));

    say("5. The runtime can explain a send.");
    indented(objc.explain(counter, "step"));

    say("6. A whole language runs on all this. Here is Shapes.som, in the Smalltalk called SOM.");
    StringWriter shapes = new StringWriter();
    Main.commandLine().setOut(new PrintWriter(shapes)).execute("som", "Shapes.som");
    indented(shapes.toString().lines().toList());

    say("Run with --help to list the other samples.");
  }

  private static DynObject proxyFor(DynObject counter, DynClass root) {
    return ClassBuilder.subclass(root, "Proxy")
        .classMethod(
            "resolveInstanceMethod:",
            Implementation.of(call -> asksFor(call, "name")
                && call.self(DynClass.class)
                    .methods()
                    .add("name", Implementation.of(name -> "a proxy"))))
        .method(
            "forwardingTargetForSelector:",
            Implementation.of(call -> asksFor(call, "next") ? counter : null))
        .method("methodSignatureForSelector:", Implementation.of(call -> Signature.objects(0)))
        .method("forwardInvocation:", Implementation.of(call -> {
          Invocation invocation = call.argument(0, Invocation.class);
          invocation.setResult("cannot " + invocation.selector());
          return null;
        }))
        .register()
        .newInstance();
  }

  private static boolean asksFor(Call hook, String selector) {
    return hook.argument(0, Selector.class).name().equals(selector);
  }

  private void indented(List<String> lines) {
    lines.forEach(line -> say("   " + line));
  }
}
