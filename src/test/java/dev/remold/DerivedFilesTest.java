package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.remold.convert.YamlNode;
import dev.remold.convert.YamlReader;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.load.EditorSchema;
import dev.remold.load.Registry;
import dev.remold.playbook.PlaybookSchema;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Example;
import dev.remold.spi.StepType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The schemas and the reference are derived from the registry. {@code -Dremold.update} writes them anew. */
class DerivedFilesTest {
    private static final Registry REGISTRY = Environment.standard().registry;

    private static void assertCurrent(String file, String content) throws IOException {
        if (System.getProperty("remold.update") != null) {
            Files.writeString(Path.of(file), content);
        }
        assertThat(Files.readString(Path.of(file)))
                .as("%s is stale; run ./mvnw test -Dtest=DerivedFilesTest -Dremold.update", file)
                .isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bucket", "collection", "project"})
    void schemasAreCurrent(String kind) throws IOException {
        assertCurrent("schema/" + kind + ".json", Json.writePretty(EditorSchema.of(kind, REGISTRY)) + "\n");
    }

    @Test
    void thePlaybookSchemaIsCurrent() throws IOException {
        assertCurrent("schema/playbook.json", Json.writePretty(PlaybookSchema.of(REGISTRY)) + "\n");
    }

    private static boolean editorAccepts(String kind, String yaml) {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Json.write(EditorSchema.of(kind, REGISTRY)));
        return schema.validate(Json.write(YamlReader.toJson(YamlReader.compose(yaml, 1000), true)), InputFormat.JSON)
                .isEmpty();
    }

    @Test
    void editorsAcceptTheRuleFilesThatRun() throws IOException {
        List<String> files = new ArrayList<>();
        for (File recipe : new File("rules-examples").listFiles(each -> new File(each, "rules.yaml").exists())) {
            files.add(Files.readString(recipe.toPath().resolve("rules.yaml")));
        }
        Files.readAllLines(Path.of("src/test/resources/cases.jsonl")).stream()
                .map(Json::parse)
                .filter(each -> each.has("output"))
                .forEach(each -> files.add(each.get("rules").asText()));
        assertThat(files)
                .allMatch(yaml -> editorAccepts(
                        YamlReader.compose(yaml, 1000).get("meta").get("type") instanceof YamlNode.Scalar type
                                ? type.text().replaceAll(".*-", "")
                                : "",
                        yaml));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "treatment: {ignore_fields: [a]}",
                "pre: {rules: [{type: xpath, expression: a}]}",
                "pre: {rules: [{type: jmes, expression: a, outputs: all}]}",
                "pre: {rules: [{type: jq}]}",
                "bucket: {values: {rules: [{pointer: /a, transformer: int}]}}",
                "bucket: {values: {rules: [{pointer: /a, transformer: to_datetime, options: {order: ymd}}]}}"
            })
    void editorsMarkMistakes(String rules) {
        assertThat(editorAccepts("collection", "meta: {type: tikray-collection}\n" + rules))
                .isFalse();
    }

    @Test
    void theReferenceIsCurrentAndItsExamplesHold() throws IOException {
        StringBuilder page = new StringBuilder("""
                # Rule types and converters

                This page is derived from the registry. [Rule files](rule-files.md) says where these go.

                ## Types of `pre` and `post` rules

                | `type` | What it does | Settings | Example |
                |---|---|---|---|
                """);
        for (StepType type : REGISTRY.stepTypes()) {
            if (type.example().isEmpty()) {
                row(page, "`" + type.name() + "`", type.description(), settings(type.schema()), "");
                continue;
            }
            Example example = type.example().orElseThrow();
            JsonNode rule = JsonObject.of(Json.parse(example.settings())).with("type", TextNode.valueOf(type.name()));
            assertThat(CollectionTransformation.fromJson("{\"pre\":{\"rules\":[" + rule + "]}}")
                            .applyToJson(example.input()))
                    .isEqualTo(example.output());
            row(page, "`" + type.name() + "`", type.description(), settings(type.schema()), shown(example));
        }
        page.append("\n## Converters\n\n| `transformer` | What it does | `options` | Example |\n|---|---|---|---|\n");
        for (ConverterType type : REGISTRY.converters()) {
            type.example()
                    .ifPresent(example -> assertThat(
                                    DocsTest.convert(type.name(), Json.parse(example.settings()), example.input()))
                            .isEqualTo(example.output()));
            row(
                    page,
                    "`" + String.join("`, `", Registry.names(type)) + "`",
                    type.description(),
                    settings(type.optionsSchema()),
                    type.example().map(DerivedFilesTest::shown).orElse(""));
        }
        assertCurrent("docs/reference.md", page.toString());
    }

    private static String settings(String schema) {
        return Json.parse(schema)
                .path("properties")
                .propertyStream()
                .map(each -> "`" + each.getKey() + "`: "
                        + each.getValue().path("description").asText())
                .collect(Collectors.joining("<br>"));
    }

    private static String shown(Example example) {
        return (example.settings().equals("{}") ? "" : "`" + example.settings() + "`<br>") + "`" + example.input()
                + "` gives `" + example.output() + "`";
    }

    private static void row(StringBuilder page, String... cells) {
        page.append(Stream.of(cells)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n")));
    }
}
