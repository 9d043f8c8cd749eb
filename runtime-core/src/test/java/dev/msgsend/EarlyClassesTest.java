package dev.msgsend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EarlyClassesTest {
  @Test
  void everyClassWithAStaticInitializerIsInitializedWithTheFirstRuntime() throws Exception {
    Path classes = Path.of(
        DynRuntime.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> withInitializer = new ArrayList<>();
    for (String each : List.of(
        "", ".args", ".cases", ".site", ".variants", ".internal", ".layout", ".link", ".spi")) {
      String packageName = "dev.msgsend" + each;
      try (Stream<Path> files = Files.list(classes.resolve(packageName.replace('.', '/')))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (Files.readString(file, ISO_8859_1).contains("<clinit>")) {
            String name = packageName + "." + file.getFileName().toString().replace(".class", "");
            withInitializer.add(Class.forName(name, false, DynRuntime.class.getClassLoader()));
          }
        }
      }
    }
    withInitializer.remove(Class.forName(
        "dev.msgsend.internal.ThunkTemplate",
        false,
        DynRuntime.class.getClassLoader())); // A copy that fails is made again.

    assertThat(EarlyClasses.all()).containsExactlyInAnyOrderElementsOf(withInitializer);
  }
}
