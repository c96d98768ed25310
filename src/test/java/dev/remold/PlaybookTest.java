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
}
