package dev.msgsend.samples;

import dev.msgsend.DynMethod;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.agent.OpenMethods;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import dev.msgsend.objc.ObjcRuntime;
import example.shop.Till;
import net.bytebuddy.agent.ByteBuddyAgent;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Traces and mends a private method of a plain Java class, as that class's own calls see it. */
@Command(
    name = "java-patch",
    description = "Traces and mends a Java class that knows nothing of us.")
final class JavaPatch extends Sample {
  @Override
  public void run() {
    attach();
    ObjcRuntime objc = ObjcRuntime.create();
    Till till = new Till(100);

    say("1. With a coupon of 100, prices of 250 and 40 should come to 150.");
    say("   total " + till.total(250, 40));

    try (OpenMethods open = OpenMethods.open(objc, Till.class, "discounted")) {
      say("2. A patch traces the private method that the till calls.");
      MethodTable tracing = open.patch("discounted", Implementation.of(call -> {
        Object result = call.proceed();
        say("   " + call.selector() + " " + call.argument(0) + " -> " + result);
        return result;
      }));
      say("   total " + till.total(250, 40));

      say("3. A compiled method replaces it, behind the trace, and proceeds to the original.");
      DynMethod discounted = open.method("discounted");
      discounted.setImplementation(neverNegative(discounted));
      say("   total " + till.total(250, 40));

      say("4. The trace comes off, and the mend stays.");
      open.exclude(tracing);
      say("   total " + till.total(250, 40));
    }
    say("5. Closing restores the class.");
    say("   total " + till.total(250, 40));
  }

  private static Implementation neverNegative(DynMethod method) {
    String selector = method.selector().name();
    return BodyCompiler.of(method.table().runtime()).method(selector, method.signature(), body -> {
      Value price = body.superSend(selector, body.argument(0)).cast(int.class);
      body.answer(body.callStatic(Math.class, "max", body.constant(0), price));
    });
  }

  /** So that it runs like the other samples. A real program is started with -javaagent. */
  private static void attach() {
    try {
      ByteBuddyAgent.install();
    } catch (IllegalStateException refused) {
      throw new CommandLine.ParameterException(
          new CommandLine(new JavaPatch()),
          "This JVM lets no agent attach. Start it with -javaagent: and the path of"
              + " byte-buddy-agent.jar.",
          refused);
    }
  }
}
