package dev.remold;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.remold");

    /** From the top down. The empty name is the root package. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "",
            "profile",
            "database",
            "playbook",
            "load",
            "run",
            "step",
            "spill",
            "io",
            "lang",
            "convert",
            "json",
            "optional",
            "spi");

    private static String pattern(String layer) {
        return layer.isEmpty() ? "dev.remold" : "dev.remold." + layer + "..";
    }

    private static String[] patterns(List<String> layers) {
        return layers.stream().map(ArchitectureTest::pattern).toArray(String[]::new);
    }

    @Test
    void eachPackageUsesOnlyThoseBelowIt() {
        noClasses().should().resideOutsideOfPackages(patterns(LAYERS)).check(CLASSES);
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(pattern(LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(patterns(LAYERS.subList(0, i)))
                    .check(CLASSES);
        }
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage(pattern("cli"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(patterns(LAYERS.subList(2, LAYERS.size() - 1)))
                .check(CLASSES);
    }

    @Test
    void languagesStandAlone() {
        slices().matching("dev.remold.lang.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }
}
