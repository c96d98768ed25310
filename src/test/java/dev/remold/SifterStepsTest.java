package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlReader;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class SifterStepsTest {
    @TempDir
    Path folder;

    private CollectionTransformation load(Path in, String rules) throws IOException {
        return CollectionTransformation.load(
                Files.writeString(in.resolve("rules.yaml"), "pre: {rules: " + rules + "}"));
    }

    private Summary run(CollectionTransformation rules, Stream<?> records, RunOptions options) throws IOException {
        Path input = Files.write(
                folder.resolve("in.jsonl"), records.map(Object::toString).toList());
        return rules.run(input, folder.resolve("out.jsonl"), options.rejects(folder.resolve("rejects.jsonl")));
    }

    private JsonArray lines(String file) throws IOException {
        return Json.parseAll(Files.readString(folder.resolve(file)));
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return YamlReader.parse(Files.readString(Path.of("src/test/resources/steps.yaml")))
                .propertyStream()
                .map(each -> DynamicTest.dynamicTest(each.getKey(), () -> check(each.getValue())));
    }

    private void check(JsonNode example) throws IOException {
        Path home = Files.createTempDirectory(folder, "case");
        for (Map.Entry<String, JsonNode> file : example.path("files").properties()) {
            Path path = home.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            try (OutputStream plain = Files.newOutputStream(path);
                    OutputStream out = file.getKey().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
                out.write(Json.textForm(file.getValue()).getBytes(UTF_8));
            }
        }
        String rules = Json.write(example.path("rules"));
        if (example.has("refused")) {
            assertThatThrownBy(() -> load(home, rules))
                    .isInstanceOf(RuleException.class)
                    .hasMessageContaining(example.path("refused").asText());
            return;
        }
        CollectionTransformation loaded = load(home, rules);
        if (example.has("fails")) {
            assertThatThrownBy(() -> run(loaded, example.path("in").valueStream(), RunOptions.defaults()))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining(example.path("fails").asText());
            return;
        }
        Summary summary = run(loaded, example.path("in").valueStream(), RunOptions.defaults());
        assertThat(Json.write(lines("out.jsonl"))).isEqualTo(Json.write(example.path("out")));
        assertThat(lines("rejects.jsonl")
                        .valueStream()
                        .map(each -> each.path("line") + " " + each.path("text").asText()))
                .containsExactlyElementsOf(example.path("rejects")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        assertThat(summary.rules().get(summary.rules().size() - 1).pruned())
                .isEqualTo(example.path("pruned")
                        .propertyStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, each -> each.getValue().asLong())));
    }

    @Test
    void withoutRejectsABadRecordStopsTheRun() {
        MokshaTransformation rules = MokshaTransformation.create().step("fieldType", Map.of("n", "int"));
        assertThat(rules.apply(Json.parse("{\"n\":\"7\"}"))).hasToString("{\"n\":7}");
        assertThatThrownBy(() -> rules.apply(Json.parse("[{\"n\":\"x\"}]")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("64-bit integer", "/n", "fieldType");
        CollectionTransformation whole =
                CollectionTransformation.builder().pre(rules).build();
        assertThat(CollectionTransformation.fromYaml(whole.toYaml())).isEqualTo(whole);
    }

    @Test
    void noStepChangesTheRecordThatItIsGiven() throws IOException {
        Files.writeString(folder.resolve("i.jsonl"), "{\"c\":\"1\",\"s\":1,\"e\":2}");
        String text = "[{\"c\":\"1\",\"s\":1,\"e\":2,\"o\":{\"t\":\"a,b\"}}]";
        JsonNode shared = Trees.plain(Json.parse(text));
        for (String rule : List.of(
                "{type: hash, field: c, value: x}",
                "{type: split, field: o.t, sep: ','}",
                "{type: fieldProcess, field: o, mapping: {t: x}}",
                "{type: project, mapping: {$.o.t: x}}",
                "{type: intervalIntersect, field: c, match: c, start: s, end: e,"
                        + " json: {input: i.jsonl, match: c, start: s, end: e}}")) {
            assertThat(load(folder, "[" + rule + "]").apply(shared).toString()).isNotEqualTo(text);
            assertThat(shared).hasToString(text);
        }
    }

    @Test
    void randomUuidsDiffer() {
        JsonNode result = MokshaTransformation.create()
                .step("uuid", Map.of("field", "id"))
                .apply(Json.parse("[{},{}]"));
        assertThat(result.findValuesAsText("id"))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(id -> UUID.fromString(id).version() == 4);
    }

    @Test
    void rulesReadOnlyTheVisibleFilesOfTheirFolder() throws IOException {
        Path home = Files.createDirectory(folder.resolve("rules"));
        Path outside = Files.writeString(folder.resolve("t.tsv"), "k\tv\na\tb\n");
        Files.copy(outside, home.resolve(".hidden"));
        Files.createSymbolicLink(home.resolve("link.tsv"), outside);
        Files.writeString(home.resolve("s.yaml"), "{title: S, properties: {a: {$ref: ../t.tsv}}}");
        String lookup = "[{type: lookup, replace: x, tsv: {input: '%s', key: k, value: v}}]";
        for (String rules : List.of(
                lookup.formatted("../t.tsv"),
                lookup.formatted(outside),
                lookup.formatted(".hidden"),
                lookup.formatted("link.tsv"),
                "[{type: map, method: f, gpython: {$ref: ../t.tsv}}]",
                "[{type: objectValidate, schema: s.yaml, title: S}]")) {
            assertThatThrownBy(() -> load(home, rules)).hasMessageContainingAll("may not read", "--allow-read");
        }
        String yaml = "pre: {rules: " + lookup.formatted("t.tsv") + "}";
        assertThatThrownBy(() -> CollectionTransformation.fromYaml(yaml)).hasMessageContaining("may not read");
        assertThat(CollectionTransformation.fromYaml(
                                yaml, Environment.standard().withDataFolder(folder))
                        .applyToJson("[{\"x\":\"a\"}]"))
                .isEqualTo("[{\"x\":\"b\"}]");
    }

    @Test
    void resultsDependOnNeitherMemoryNorThreads() throws IOException {
        Files.write(
                folder.resolve("t.tsv"),
                IntStream.range(0, 3000)
                        .mapToObj(i -> i % 2000 + "\tv" + i % 700)
                        .toList());
        CollectionTransformation rules = load(folder, """
                [{type: lookup, replace: k, tsv: {input: t.tsv, header: [k, v], key: k, value: v}},
                 {type: distinct, value: "{{row.k}} {{row.n}}"}, {type: fieldType, n: int},
                 {type: reduce, field: k, method: f,
                  gpython: "def f(r, acc):\\n  return {'k': r['k'], 'n': acc.get('n', []) + [r['n']]}"}]""");
        Random random = new Random(2);
        List<String> input = Stream.generate(() -> "{\"k\":\"%d\",\"n\":\"%s\"}"
                        .formatted(random.nextInt(2200), "1234x".charAt(random.nextInt(5))))
                .limit(2500)
                .toList();
        run(rules, input.stream(), RunOptions.defaults().threads(1));
        String expected = lines("out.jsonl") + "" + lines("rejects.jsonl");
        assertThat(lines("out.jsonl").size()).isGreaterThan(700);
        CollectionTransformation again = CollectionTransformation.load(folder.resolve("rules.yaml"));
        for (int threads : new int[] {1, 4}) {
            run(
                    again,
                    input.stream(),
                    RunOptions.defaults().threads(threads).limits(new Limits(100, 1000, 900).withMemory(4000)));
            assertThat(lines("out.jsonl") + "" + lines("rejects.jsonl")).isEqualTo(expected);
        }
    }

    @Test
    void codeSeesRecordsInOrderAndAFailedCallLeavesNoTraceInAGroup() throws IOException {
        Files.writeString(folder.resolve("code.py"), """
                seen = []
                def number(row):
                  seen.append(1)
                  return dict(row, n=len(seen))
                def add(row, acc):
                  acc['ns'].append(row['n'])
                  if row['n'] == 1500: raise ValueError()
                  return acc
                """);
        CollectionTransformation rules = load(folder, """
                [{type: map, method: number, gpython: {$ref: code.py}},
                 {type: reduce, field: k, init: {ns: []}, method: add, gpython: {$ref: code.py}}]""");
        run(
                rules,
                Stream.generate(() -> "{\"k\":\"a\"}").limit(2500),
                RunOptions.defaults().threads(4).limits(new Limits(100, 100_000, 3000)));
        assertThat(lines("out.jsonl").at("/0/ns").valueStream().map(JsonNode::asInt))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 2500)
                        .filter(n -> n != 1500)
                        .boxed()
                        .toList());
        assertThat(lines("rejects.jsonl").findValuesAsText("line")).containsExactly("1500");
    }

    @Test
    void intervalsAreThoseThatASearchOfAllFinds() throws IOException {
        Random random = new Random(3);
        List<JsonNode> rows = new ArrayList<>();
        for (int start = 0; start < 300; start += random.nextInt(4)) {
            rows.add(Json.parse("{\"c\":\"1\",\"s\":%d,\"e\":%d}".formatted(start, start + random.nextInt(40))));
        }
        Files.write(folder.resolve("i.jsonl"), rows.stream().map(Json::write).toList());
        JsonNode results = load(folder, """
                [{type: intervalIntersect, field: hits, match: c, start: s, end: e,
                  json: {input: i.jsonl, match: c, start: s, end: e}}]""").apply(JsonArray.copyOf(rows));
        for (JsonNode result : results) {
            assertThat(result.path("hits").valueStream().map(Json::write))
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .filter(row -> row.path("s").asInt()
                                            <= result.path("e").asInt()
                                    && row.path("e").asInt() >= result.path("s").asInt())
                            .map(Json::write)
                            .toList());
        }
    }

    @Test
    void prunedNamesAreBoundedAndReported() throws IOException {
        Files.writeString(folder.resolve("s.yaml"), "title: S");
        Summary summary = run(
                load(folder, "[{type: objectValidate, schema: s.yaml, title: S}]"),
                IntStream.range(0, 5000).mapToObj(i -> "{\"a\":1,\"k" + i + "\":1}"),
                RunOptions.defaults().report(folder.resolve("report.json")));
        assertThat(summary.rules().get(0).pruned())
                .hasSize(1001)
                .containsEntry("a", 5000L)
                .containsEntry("(others)", 4001L);
        assertThat(lines("report.json").at("/0/inputs/0/rules/0/pruned/a").asInt())
                .isEqualTo(5000);
    }
}
