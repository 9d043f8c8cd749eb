package dev.msgsend.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.msgsend.DynRuntime;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may use those before it and none after, which leaves no room for a cycle. */
  private static final List<String> ROWS = List.of(
      "dev.msgsend.internal",
      "dev.msgsend",
      "dev.msgsend.link",
      "dev.msgsend.objc",
      "dev.msgsend.host");

  private static final JavaClasses LIBRARY = new ClassFileImporter()
      .importUrl(DynRuntime.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void eachPackageUsesOnlyTheRowsAboveIt() {
    assertThat(LIBRARY.stream().map(type -> type.getPackageName()).distinct())
        .containsExactlyInAnyOrderElementsOf(ROWS);
    for (int row = 0; row < ROWS.size() - 1; row++) {
      noClasses()
          .that()
          .resideInAPackage(ROWS.get(row))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(ROWS.subList(row + 1, ROWS.size()).toArray(String[]::new))
          .check(LIBRARY);
    }
  }

  @Test
  void thereIsNoStaticVariableOrThreadLocal() {
    fields().that().areStatic().should().beFinal().check(LIBRARY);
    noClasses()
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ThreadLocal.class)
        .check(LIBRARY);
  }
}
