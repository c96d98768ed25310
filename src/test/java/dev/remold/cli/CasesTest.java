package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The model-written cases of {@code cases.jsonl}, through the command line. */
class CasesTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases.jsonl")).stream()
                .map(Json::parse)
                .map(each -> dynamicTest(each.get("name").asText(), () -> check(each)));
    }

    private void check(JsonNode each) throws IOException {
        Path own = Files.createTempDirectory(folder, "case");
        Path rules =
                Files.writeString(own.resolve("rules.yaml"), each.get("rules").asText());
        Path input = Files.writeString(
                own.resolve(each.get("input_name").asText()), each.get("input").asText());
        Path output = own.resolve(each.get("input_name").asText().replace("in.", "out."));

        Command run = Command.run("-t", rules, "-i", input, "-o", output);

        assertThat(run.status()).as(each.get("name") + run.err()).isEqualTo(each.has("error") ? 1 : 0);
        if (each.has("error")) {
            assertThat(output).doesNotExist();
            assertThat(run.err()).doesNotContain("Exception");
            each.get("error")
                    .forEach(part ->
                            assertThat(run.err().toLowerCase(Locale.ROOT)).contains(part.asText()));
        } else {
            assertThat(values(Files.readString(output)))
                    .as(each.get("name").asText())
                    .isEqualTo(values(each.get("output").asText()));
        }
    }

    /** Each line in one spelling that keeps key order, digits and the kind of each number. */
    private static List<String> values(String lines) {
        return lines.lines()
                .map(line -> Json.write(Trees.plain(Json.parse(line))))
                .toList();
    }
}
