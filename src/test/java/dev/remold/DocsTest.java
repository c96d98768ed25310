package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.RemoldException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the examples in {@code docs/}. One form is three fenced blocks: {@code yaml rules}, {@code json input}, and
 * {@code json output} or {@code text error}. The other is a table headed by a rule type or converter, Input and Result.
 */
class DocsTest {
    private static final Pattern BLOCKS = Pattern.compile(
            "```yaml rules\n(.*?)```\\s*```json input\n(.*?)```\\s*```(json output|text error)\n(.*?)```",
            Pattern.DOTALL);
    private static final Pattern TABLE =
            Pattern.compile("^\\| `?([\\w.]+)`? \\| Input \\| Result \\|.*\n.*\n((?:\\|.*\n)++)", Pattern.MULTILINE);

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (File page : new File("docs").listFiles((unused, name) -> name.endsWith(".md"))) {
            String text = Files.readString(page.toPath());
            assertThat(BLOCKS.matcher(text).results().count())
                    .as("complete examples in %s", page)
                    .isEqualTo(text.lines().filter("```yaml rules"::equals).count());
            BLOCKS.matcher(text)
                    .results()
                    .forEach(example -> tests.add(dynamicTest(
                            page + ": " + example.group(1),
                            () -> check(
                                    () -> CollectionTransformation.fromYaml(example.group(1))
                                            .applyToJson(example.group(2)),
                                    example.group(3).equals("text error"),
                                    example.group(4)))));
            TABLE.matcher(text)
                    .results()
                    .forEach(table -> table.group(2)
                            .lines()
                            .forEach(row ->
                                    tests.add(dynamicTest(page + ": " + row, () -> checkRow(table.group(1), row)))));
        }
        return tests;
    }

    private static void checkRow(String name, String row) {
        List<String> cells = Stream.of(row.split("(?<!\\\\)\\|"))
                .skip(1)
                .map(cell -> cell.strip().replaceAll("^(`+) ?(.*?) ?\\1$", "$2").replace("\\|", "|"))
                .toList();
        Supplier<String> result = Environment.standard().registry.stepType(name) == null
                ? () -> convert(
                        name,
                        Json.parse(cells.get(0).isEmpty() ? "{}" : "{\"options\":" + cells.get(0) + "}"),
                        cells.get(1))
                : () -> CollectionTransformation.builder()
                        .pre(MokshaTransformation.create().add(MokshaRule.of(name, cells.get(0))))
                        .build()
                        .applyToJson(cells.get(1));
        boolean fails = cells.get(2).equals("error");
        check(result, fails, fails ? "" : cells.get(2));
    }

    private static void check(Supplier<String> result, boolean fails, String expected) {
        if (fails) {
            assertThatThrownBy(result::get).isInstanceOf(RemoldException.class).hasMessageContaining(expected.strip());
        } else {
            assertThat(result.get()).isEqualTo(Json.write(Json.parse(expected)));
        }
    }

    static String convert(String transformer, JsonNode settings, String input) {
        JsonNode rule = JsonObject.of(settings)
                .with("pointer", TextNode.valueOf(""))
                .with("transformer", TextNode.valueOf(transformer));
        String result = BucketTransformation.fromJson("{\"values\":{\"rules\":[" + rule + "]}}")
                .asCollection()
                .applyToJson("[" + input + "]");
        return result.substring(1, result.length() - 1);
    }

    @Test
    void linksLeadToFiles() throws IOException {
        List<File> pages = new ArrayList<>(List.of(new File("docs").listFiles((unused, name) -> name.endsWith(".md"))));
        pages.add(new File("README.md").getAbsoluteFile());
        pages.add(new File("CONTRIBUTING.md").getAbsoluteFile());
        for (File page : pages) {
            Pattern.compile("\\]\\(([\\w./-]+)[#)]")
                    .matcher(Files.readString(page.toPath()).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
                    .results()
                    .forEach(link -> assertThat(new File(page.getParentFile(), link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }
}
