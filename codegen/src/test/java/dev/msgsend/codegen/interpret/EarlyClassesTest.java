package dev.msgsend.codegen.interpret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.codegen.support.Flag;
import dev.msgsend.codegen.support.Headroom;
import dev.msgsend.codegen.support.Reserve;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EarlyClassesTest {
  @Test
  void everyClassThatARunningBodyMayInitializeIsListed() throws Exception {
    Path classes = Path.of(
        AdaptiveBody.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> member : List.of(Interpreter.class, Headroom.class)) {
      String packageName = member.getPackageName();
      try (Stream<Path> files = Files.list(classes.resolve(packageName.replace('.', '/')))) {
        for (Path file : files.toList()) {
          if (Files.readString(file, ISO_8859_1).contains("<clinit>")) {
            String name = packageName + "." + file.getFileName().toString().replace(".class", "");
            found.add(Class.forName(name, false, member.getClassLoader()));
          }
        }
      }
    }
    // Filling the table of a switch takes less stack than loading its class has just done.
    found.removeIf(Class::isSynthetic);
    found.remove(AdaptiveBody.class); // It initializes the others.
    found.remove(Reserve.class); // Recording or compiling the code that needs it comes first.
    found.remove(Flag.class); // Only a new runtime or a compilation makes one.
    assertThat(EarlyClasses.all()).containsExactlyInAnyOrderElementsOf(found);
  }
}
