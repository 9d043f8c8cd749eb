package dev.msgsend.codegen;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.msgsend.Binding;
import dev.msgsend.DynObject;
import dev.msgsend.Message;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds both libraries to the package table of the architecture page, which it reads. */
class ArchitectureTest {
  private static final Pattern PACKAGE = Pattern.compile("`(dev\\.msgsend[a-z.]*)`");
  private static final JavaClasses LIBRARY =
      new ClassFileImporter().importUrls(List.of(origin(DynObject.class), origin(Body.class)));

  /** The packages of each row, from the top. */
  private static List<List<String>> rows;

  @BeforeAll
  static void readTheTable() throws IOException {
    rows = Files.readAllLines(Path.of("../docs/architecture.md")).stream()
        .dropWhile(line -> !line.startsWith("| Module | Package |"))
        .takeWhile(line -> line.startsWith("|"))
        .map(line -> PACKAGE
            .matcher(line.split("\\|", -1)[2])
            .results()
            .map(name -> name.group(1))
            .toList())
        .filter(row -> !row.isEmpty())
        .toList();
  }

  private static URL origin(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static String[] packagesIn(int firstRow, int endRow) {
    return rows.subList(firstRow, endRow).stream().flatMap(List::stream).toArray(String[]::new);
  }

  @Test
  void thePackagesAreThoseOfTheTable() {
    assertThat(LIBRARY.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrder(packagesIn(0, rows.size()));
  }

  @Test
  void objectiveCNeedsNothingOfTheModelThatAnotherLanguageLacks() {
    noClasses()
        .that()
        .resideInAPackage("dev.msgsend.objc")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.msgsend.spi", "dev.msgsend.java", "dev.msgsend.marshal")
        .check(LIBRARY);
  }

  @Test
  void aPackageUsesNoRowBelowIt() {
    for (int row = 0; row < rows.size() - 1; row++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesIn(row, row + 1))
          // The manual shows Message.bind, which is one call up into the package of call sites.
          .and()
          .doNotBelongToAnyOf(Message.class, Binding.class)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesIn(row + 1, rows.size()))
          .check(LIBRARY);
    }
  }

  @Test
  void theModelsPackageCommentMapsEachOfItsFiles() throws IOException {
    String map =
        Files.readString(Path.of("../runtime-core/src/main/java/dev/msgsend/package-info.java"));
    assertThat(LIBRARY.stream()
            .filter(type -> type.getPackageName().equals("dev.msgsend") && type.isTopLevelClass())
            .map(type -> type.getSimpleName()))
        .isNotEmpty()
        .isSubsetOf(List.of(map.concat(" package-info").split("[^\\w-]+")));
  }
}
