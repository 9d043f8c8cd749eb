package dev.msgsend.samples;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The samples run on the class path, where nothing else keeps them out of the libraries' insides.
 */
class ExportedApiTest {
  private static final Pattern EXPORTED_TO_ALL = Pattern.compile("exports ([\\w.]+);");

  @Test
  void theSamplesUseOnlyWhatTheModulesExport() throws IOException {
    List<String> allowed = new ArrayList<>(List.of("dev.msgsend.samples.."));
    for (String module : List.of("runtime-core", "codegen", "codegen/agent", "codegen/tools")) {
      EXPORTED_TO_ALL
          .matcher(Files.readString(Path.of("..", module, "src/main/java/module-info.java")))
          .results()
          .forEach(export -> allowed.add(export.group(1)));
    }
    noClasses()
        .should()
        .dependOnClassesThat(resideInAPackage("dev.msgsend..")
            .and(resideOutsideOfPackages(allowed.toArray(String[]::new))))
        .check(new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation()));
  }
}
