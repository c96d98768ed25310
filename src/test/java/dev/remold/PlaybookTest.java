package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.remold.convert.YamlReader;
import dev.remold.io.InputFile;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.playbook.PlaybookSchema;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class PlaybookTest {
    @TempDir
    Path folder;

    @Test
    void aBuiltPlaybookRunsAndRoundTrips() throws IOException {
        Playbook playbook = Playbook.builder()
                .name("n")
                .parameter("wanted", null)
                .input("in", PlaybookEntry.embedded(List.of(Map.of("k", "yes"), Map.of("k", "007"))))
                .pipeline(
                        "kept",
                        "in",
                        PlaybookEntry.filter("k", "{{params.wanted}}"),
                        PlaybookEntry.project(Map.of("n", 1)),
                        PlaybookEntry.jq("map(.n += 1)"))
                .output("table", "kept", PlaybookEntry.table("t.tsv", "k", "n"))
                .build();
        assertThat(Playbook.fromYaml(playbook.toYaml())).isEqualTo(playbook);
        PlaybookSummary summary = playbook.run(
                PlaybookOptions.defaults().parameter("wanted", "007").outdir(folder));
        assertThat(summary.files()).isEqualTo(Map.of(folder.resolve("t.tsv"), 1L));
        assertThat(Files.readString(folder.resolve("t.tsv"))).isEqualTo("k\tn\n007\t2\n");
        assertThatThrownBy(() -> playbook.toBuilder().pipeline("p", "none").build())
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("\"none\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"g1/playbook.yaml", "g2/playbook.yaml", "programs/terms.yaml"})
    void theExamplesRoundTripAndSuitTheEditorSchema(String name) throws IOException {
        Path file = Path.of("rules-examples/playbook-" + name);
        Playbook playbook = Playbook.load(file);
        assertThat(Playbook.fromYaml(playbook.toYaml())).isEqualTo(playbook);
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(Json.write(PlaybookSchema.of(Environment.standard().registry)))
                        .validate(Json.write(YamlReader.parse(Files.readString(file))), InputFormat.JSON))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomGraphsGiveTheSameFilesOnOneAndEightThreads(int seed) throws IOException {
        Random random = new Random(seed);
        for (int part = 0; part < 3; part++) {
            StringBuilder rows = new StringBuilder("k\tv\n");
            random.ints(part * 400L, 0, 1000)
                    .forEach(n -> rows.append("k" + n % 7 + "\t" + (n % 97 == 0 ? "x" : "") + n + "\n"));
            Files.writeString(folder.resolve(part + ".tsv"), rows);
        }
        Playbook.Builder graph = Playbook.builder()
                .folder(folder)
                .input("s0", PlaybookEntry.glob("*.tsv", PlaybookEntry.of("table")))
                .input("s1", PlaybookEntry.table("2.tsv"));
        for (int stream = 2; stream < 9; stream++) {
            PlaybookEntry[] steps = new PlaybookEntry[random.nextInt(5)];
            int earlier = stream;
            Arrays.setAll(steps, unused -> randomStep(random, earlier));
            graph = graph.pipeline("s" + stream, "s" + random.nextInt(stream), steps)
                    .output("o" + stream, "s" + stream, PlaybookEntry.json(random.nextInt(4) + ".json"));
        }
        Playbook playbook = graph.build();
        assertThat(results(playbook, 8, 64)).as(playbook.toYaml()).isEqualTo(results(playbook, 1, 100_000));
    }

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    private static PlaybookEntry randomStep(Random random, int earlier) {
        return switch (random.nextInt(9)) {
            case 0 -> PlaybookEntry.filter("k", "k" + random.nextInt(7)).with("check", "not");
            case 1 -> PlaybookEntry.distinct("{{row.v}}");
            case 2 -> PlaybookEntry.of("fieldType").with("v", "int");
            case 3 -> PlaybookEntry.emit("{{row.k}}").with("useName", true);
            case 4 -> PlaybookEntry.jq("sort_by(.k)");
            case 5 -> PlaybookEntry.project(Map.of("w", "{{row.w}}{{row.v}}"));
            case 6 -> PlaybookEntry.jq("map(., .)");
            default ->
                PlaybookEntry.of("lookup")
                        .with("pipeline", Map.of("from", "s" + random.nextInt(earlier), "key", "k"))
                        .with("lookup", "{{row.k}}")
                        .with("copy", Map.of("last", "v"));
        };
    }

    private Map<Path, String> results(Playbook playbook, int threads, int batchBytes) throws IOException {
        Path outdir = folder.resolve("out" + threads);
        PlaybookSummary summary = playbook.run(
                PlaybookOptions.defaults().outdir(outdir),
                RunOptions.defaults().threads(threads).limits(new Limits(100, 100_000, batchBytes)));
        Map<Path, String> results = new HashMap<>();
        for (Path file : Stream.concat(summary.files().keySet().stream(), summary.rejects().stream())
                .toList()) {
            try (InputStream in = InputFile.open(file, bytes -> {})) {
                results.put(outdir.relativize(file), new String(in.readAllBytes(), UTF_8));
            }
        }
        assertThat(results.values()).anyMatch(text -> !text.isEmpty());
        return results;
    }

    @Test
    void transposesThroughTheDisk() throws IOException {
        StringBuilder table = new StringBuilder();
        for (int row = 0; row < 300; row++) {
            table.append("r" + row + "\ta" + row + "\té" + row + "\n");
        }
        Files.writeString(folder.resolve("t.tsv"), table);
        Playbook playbook = Playbook.builder()
                .folder(folder)
                .input("in", PlaybookEntry.of("transpose").with("path", "t.tsv"))
                .output("o", "in", PlaybookEntry.table("o.tsv", "r0", "r150", "r299"))
                .build();
        assertThat(results(playbook, 2, 16).values())
                .containsExactly("r0\tr150\tr299\na0\ta150\ta299\né0\té150\té299\n");
    }

    @Test
    void recordsThatWaitOnDiskKeepTheirDates() throws IOException {
        Files.writeString(folder.resolve("t.tsv"), "k\tat\n" + "x\t9 Nov 2021 8:05 +0100\n".repeat(300));
        String rule = "meta: {type: tikray-collection}\nbucket: {values: {rules: [{pointer: /at, transformer: %s}]}}";
        Files.writeString(folder.resolve("read.yaml"), rule.formatted("to_datetime"));
        Files.writeString(
                folder.resolve("write.yaml"), rule.formatted("operator.methodcaller, args: [strftime, '%j %H%z']"));
        Playbook playbook = Playbook.builder()
                .folder(folder)
                .input("in", PlaybookEntry.table("t.tsv"))
                .pipeline("dated", "in", PlaybookEntry.rules("read.yaml"))
                .pipeline(
                        "late",
                        "dated",
                        PlaybookEntry.of("lookup")
                                .with("pipeline", Map.of("from", "dated", "key", "k"))
                                .with("lookup", "{{row.k}}")
                                .with("copy", Map.of("same", "k")),
                        PlaybookEntry.rules("write.yaml"))
                .output("o", "late", PlaybookEntry.table("o.tsv", "at", "same"))
                .build();

        // Far more batches than a queue holds come before the lookup's table has ended.
        assertThat(results(playbook, 2, 64).values()).containsExactly("at\tsame\n" + "313 08+0100\tx\n".repeat(300));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGraphCountsUndeclaredFieldsAsPruned(boolean clean) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("schemas")).resolve("a.yaml"), """
                title: A
                links: [{rel: to, href: x, templatePointers: {id: /to}}]
                properties: {id: {type: string}, to: {type: string}, kept: {type: integer}}
                """);
        PlaybookSummary summary = Playbook.builder()
                .name("p")
                .folder(folder)
                .input(
                        "in",
                        PlaybookEntry.embedded(List.of(
                                Map.of("id", "a", "to", "b", "kept", 1, "x", 1), Map.of("id", "b", "x", 2, "y", 3))))
                .pipeline(
                        "g",
                        "in",
                        PlaybookEntry.of("graphBuild")
                                .with("schema", "schemas")
                                .with("title", "A")
                                .with("clean", clean))
                .build()
                .run(PlaybookOptions.defaults().outdir(folder));

        assertThat(summary.inputs().get(0).rules().stream().flatMap(rule -> rule.pruned().entrySet().stream()))
                .containsExactlyInAnyOrder(Map.entry("x", 2L), Map.entry("y", 1L));
    }

    @Test
    void aSchemaOrScriptMayHave16Megabytes() throws IOException {
        String schema = "{\"title\": \"A\", \"properties\": {\"id\": {}}}";
        Path file = Files.writeString(folder.resolve("a.json"), schema + " ".repeat(16_000_000 - schema.length()));
        Playbook.Builder start = Playbook.builder().folder(folder).input("in", PlaybookEntry.embedded(List.of()));
        Playbook validating = start.pipeline(
                        "p",
                        "in",
                        PlaybookEntry.of("objectValidate")
                                .with("schema", "a.json")
                                .with("title", "A"))
                .build();
        validating.check(PlaybookOptions.defaults());

        Files.writeString(file, " ", StandardOpenOption.APPEND);
        Playbook mapping = start.pipeline(
                        "p",
                        "in",
                        PlaybookEntry.of("map").with("method", "f").with("gpython", Map.of("$ref", "a.json")))
                .build();
        for (Playbook playbook : List.of(validating, mapping)) {
            assertThatThrownBy(() -> playbook.check(PlaybookOptions.defaults()))
                    .isInstanceOf(RuleException.class)
                    .hasMessageContaining("at most 16 MB");
        }
    }
}
