package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.agent.ByteBuddyAgent;

/** Runs a program in a JVM of its own. */
final class Jvm {
  private Jvm() {}

  static String agentOption() throws Exception {
    return "-javaagent:"
        + Path.of(ByteBuddyAgent.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .toURI());
  }

  static String run(Class<?> main, String... options) throws Exception {
    List<String> command = new ArrayList<>(List.of(options));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
