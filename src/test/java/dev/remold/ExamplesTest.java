package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cookbook, as {@code remold test rules-examples} runs it. */
class ExamplesTest {
    private static final Path COOKBOOK = Path.of("rules-examples");

    @TestFactory
    Stream<DynamicTest> eachRecipeGivesItsSnapshotWithoutWarnings() throws IOException {
        String index = Files.readString(COOKBOOK.resolve("README.md"));
        return SnapshotTests.run(COOKBOOK, Environment.standard(), SnapshotMode.CHECK).stream()
                .map(result -> dynamicTest(result.path().toString(), () -> {
                    result.assertPassed();
                    assertThat(result.details()).isEmpty();
                    assertThat(index).contains(result.path().getName(1) + "/");
                }));
    }
}
