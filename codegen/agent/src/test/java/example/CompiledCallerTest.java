package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.agent.OpenMethods;
import dev.msgsend.objc.ObjcRuntime;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A caller that the JIT has compiled, with the method inlined, follows every change. */
class CompiledCallerTest {
  static final class Gauge {
    int read() {
      return 1;
    }
  }

  /** The JIT compiles in the foreground, so its log is in step with what this prints. */
  public static final class Program {
    static int caller(Gauge gauge) {
      return gauge.read();
    }

    static void step(String name) {
      Gauge gauge = new Gauge();
      int first = caller(gauge);
      for (int i = 0; i < 30_000; i++) {
        if (caller(gauge) != first) {
          throw new AssertionError(name);
        }
      }
      System.out.println("== " + name + " " + first);
    }

    public static void main(String[] arguments) throws Exception {
      step("plain");
      try (OpenMethods open = OpenMethods.open(ObjcRuntime.create(), Gauge.class, "read")) {
        step("open");
        MethodTable patch = open.patch("read", Implementation.of(call -> 1 + (int) call.proceed()));
        step("swizzled");
        open.exclude(patch);
        step("undone");

        FutureTask<Object> spinning = new FutureTask<>(() -> {
          Gauge gauge = new Gauge();
          long calls = 0;
          while (caller(gauge) == 1) {
            calls++;
          }
          return calls;
        });
        Thread spinner = new Thread(spinning);
        spinner.setDaemon(true); // It would never end if it missed the change.
        spinner.start();
        step("spinning");
        open.method("read").setImplementation(Implementation.of(call -> 3));
        spinning.get(1, TimeUnit.MINUTES);
        step("replaced");
      }
      step("closed");
    }
  }

  @Test
  void itFollowsASwizzleAndItsUndoing() throws Exception {
    String[] steps = Jvm.run(
            Program.class,
            Jvm.agentOption(),
            "-XX:+DisableAttachMechanism",
            "-Xbatch",
            "-XX:-TieredCompilation",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=compileonly,example.*::caller",
            "-XX:CompileCommand=compileonly,example.*::read",
            "-XX:CompileCommand=compileonly,java.lang.invoke.*::*",
            "-XX:+PrintCompilation")
        .split("== ", -1);
    assertThat(steps)
        .extracting(step -> step.lines().findFirst().orElse(""))
        .endsWith(
            "plain 1", "open 1", "swizzled 2", "undone 1", "spinning 1", "replaced 3", "closed 1");
    int versions = 0;
    for (int i = 0; i < steps.length - 1; i++) {
      for (String line :
          steps[i].lines().filter(each -> each.contains("::caller")).toList()) {
        versions += line.contains("made not entrant") ? -1 : line.contains("made ") ? 0 : 1;
      }
      assertThat(versions)
          .as("compiled versions of the caller after step %s", i)
          .isPositive();
    }
  }
}
