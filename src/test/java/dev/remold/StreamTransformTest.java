package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import dev.remold.spi.StreamRecord;
import dev.remold.spi.StreamTransform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract of record-stream transforms, which is the same for Java and Python. */
class StreamTransformTest {
    private static final Environment ENVIRONMENT = Environment.standard()
            .withStreamTransform(
                    "double",
                    records -> records.filter(each -> n(each) >= 0)
                            .map(each -> each.with(each.record().put("n", n(each) * 2))))
            .withStreamTransform(
                    "show_ids",
                    records -> records.map(
                            each -> each.with(each.record().put("at", each.datasetId() + "/" + each.recordId()))))
            .withStreamTransform(
                    "route",
                    records -> records.map(each ->
                            new StreamRecord(each.record().path("to").asText(), each.recordId(), each.record())));

    @TempDir
    Path folder;

    private Path in;
    private Path out;

    @BeforeEach
    void writeDatasets() throws IOException {
        in = Files.createDirectory(folder.resolve("shop"));
        out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(in.resolve("a.jsonl"), "{\"n\":2}\n{\"n\":-1}\n");
        Files.writeString(in.resolve("b.jsonl"), "{\"n\":5}\n");
    }

    private static int n(StreamRecord each) {
        return each.record().path("n").asInt();
    }

    private static MokshaTransformation rules(String... types) {
        MokshaTransformation rules = MokshaTransformation.create(ENVIRONMENT);
        for (String type : types) {
            rules = rules.add(MokshaRule.of(type));
        }
        return rules;
    }

    private static CollectionTransformation collection(MokshaTransformation rules) {
        return CollectionTransformation.builder().pre(rules).build();
    }

    private static MokshaTransformation only(StreamTransform transform) {
        return MokshaTransformation.create(Environment.standard().withStreamTransform("own", transform))
                .add(MokshaRule.of("own"));
    }

    private static ProjectTransformation project(String datasets, String... types) {
        return ProjectTransformation.builder().stream(List.of(datasets.split(",")), rules(types))
                .build();
    }

    private Map<String, String> written() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> entries = Files.list(out)) {
            for (Path file : entries.toList()) {
                files.put(file.getFileName().toString(), Files.readString(file).replace('"', '\''));
            }
        }
        return files;
    }

    @Test
    void filtersAndChangesTwoDatasetsAndKeepsTheirIds() throws IOException {
        ProjectTransformation project = project("a,b", "double", "show_ids");
        ProjectSummary summary = project.run(in, out, RunOptions.defaults().unmatched(RunOptions.Unmatched.FAIL));
        assertThat(written()).isEqualTo(Map.of("a.jsonl", "{'n':4,'at':'a/1'}\n", "b.jsonl", "{'n':10,'at':'b/1'}\n"));
        assertThat(summary.collections()).map(Summary::read).containsExactly(2L, 1L);
        assertThat(ProjectTransformation.fromYaml(project.toYaml(), ENVIRONMENT))
                .isEqualTo(project);
        assertThat(project.explain()).contains("stream of a, b:", "stream rule 2 (show_ids)");
    }

    @Test
    void readsDatasetsInTheDeclaredOrderAfterTheirOwnRulesAndRoutesTheResults() throws IOException {
        Files.writeString(in.resolve("c.csv"), "to\nall\n");
        Files.writeString(in.resolve("d.json"), "{\"to\":\"d\"}");
        project("b,a,c,d", "show_ids", "route").toBuilder()
                .add(collection(rules().jq(".[] |= {to: \"all\"}")).toBuilder()
                        .address("shop", "a")
                        .build())
                .add(collection(rules().jq("[.[] | {to: \"a\"}]")).toBuilder()
                        .address("shop", "b")
                        .build())
                .build()
                .run(in, out);
        assertThat(written())
                .isEqualTo(Map.of(
                        "a.jsonl", "{'to':'a','at':'b/1'}\n",
                        "all.jsonl", "{'to':'all','at':'a/1'}\n{'to':'all','at':'a/2'}\n{'to':'all','at':'c/1'}\n",
                        "b.jsonl", "",
                        "c.csv", "",
                        "d.json", "[{'to':'d','at':'d/1'}]"));
    }

    @ParameterizedTest
    @CsvSource({"../up, cannot be a file's name", "'', cannot be a file's name", "A, differs only in case"})
    void refusesADatasetIdThatIsNoSafeFileName(String id, String message) throws IOException {
        Files.writeString(in.resolve("a.jsonl"), "{\"to\":\"" + id + "\"}\n");
        assertThatThrownBy(() -> project("a", "route").run(in, out)).hasMessageContaining(message);
        assertThat(written()).isEmpty();
    }

    @Test
    void doesNotReplaceAnInputThatItDidNotRead() throws IOException {
        Files.writeString(in.resolve("a.jsonl"), "{\"to\":\"b\"}\n");
        assertThatThrownBy(() -> project("a", "route").run(in, in)).hasMessageContaining("would replace the input");
    }

    @Test
    void neverPassesAStreamOver() {
        assertThatThrownBy(() -> project("a,x", "double").run(in, out)).hasMessageContaining("\"x\"");
        assertThatThrownBy(() -> project("a", "double").get(new CollectionAddress("shop", "a")))
                .hasMessageContaining("cannot be run alone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {datasets: [a, a], rules: [{type: double}]}            | each named once
            {datasets: [], rules: [{type: double}]}                | one dataset or more
            {rules: [{type: double}]}                              | datasets
            {datasets: [a], rules: [{type: jq, expression: .}]}    | only record-stream transforms
            """)
    void checksAStreamOnLoading(String stream, String message) {
        assertThatThrownBy(() ->
                        ProjectTransformation.fromYaml("meta: {type: tikray-project}\nstream: " + stream, ENVIRONMENT))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll(message, "line 2");
    }

    @Test
    void namesACollectionAfterItsAddressOrFile() throws IOException {
        CollectionTransformation rules = collection(rules("double", "show_ids"));
        assertThat(rules.applyToJson("[{\"n\":-1},{\"n\":1}]")).isEqualTo("[{\"n\":2,\"at\":\"input/2\"}]");
        assertThat(rules.toBuilder().address("shop", "x").build().applyToJson("{\"n\":1}"))
                .isEqualTo("{\"n\":2,\"at\":\"x/1\"}");
        rules.run(in.resolve("b.jsonl"), out);
        assertThat(written()).containsValue("{'n':10,'at':'b/1'}\n");
    }

    @Test
    void aCollectionHasOneOutput() {
        assertThatThrownBy(() -> collection(rules("route")).applyToJson("[{\"to\":\"x\"},{\"to\":\"y\"}]"))
                .hasMessageContainingAll("\"x\" and \"y\"", "stream of a project");
        assertThatThrownBy(() -> collection(rules("double")).applyToJson("[{},1]"))
                .hasMessageContainingAll("expected an object", "record 2");
    }

    @Test
    void copiesEachResultAsItIsGivenAndLeavesTheInputAlone() {
        JsonNode input = JavaValues.toTree(List.of(Map.of("n", 0)));
        MokshaTransformation rules = only(records -> records.flatMap(each ->
                IntStream.of(1, 2).mapToObj(n -> each.with(each.record().put("n", n)))));
        assertThat(rules.apply(input)).hasToString("[{\"n\":1},{\"n\":2}]");
        assertThat(input).hasToString("[{\"n\":0}]");
    }

    @Test
    void readsOnlyAsFarAsTheResultIsUsed() {
        AtomicInteger read = new AtomicInteger();
        Stream<JsonNode> results =
                collection(rules("double")).apply(Stream.generate(() -> Map.of("n", read.incrementAndGet())));
        assertThat(results.limit(3).map(each -> each.path("n").asInt()).toList())
                .containsExactly(2, 4, 6);
        assertThat(read).hasValue(3);
    }

    @Test
    void keepsStateOverManyBatchesAndThreads() throws IOException {
        Path big = Files.writeString(
                folder.resolve("big.jsonl"),
                IntStream.range(0, 150_000).mapToObj(n -> "{\"n\":" + n + "}\n").collect(Collectors.joining()));
        collection(only(records -> records.skip(1)
                        .limit(120_000)
                        .sorted(Comparator.comparing(StreamTransformTest::n).reversed())
                        .limit(2)))
                .run(big, out, RunOptions.defaults().threads(4));
        assertThat(written()).containsValue("{'n':120000}\n{'n':119999}\n");
    }

    @Test
    void aFailureNamesTheLastRecordAndIsNeverSetAside() {
        CollectionTransformation rules = collection(only(records -> records.filter(each -> 1 / (n(each) + 1) >= 0)));
        RunOptions options = RunOptions.defaults().rejects(folder.resolve("rejects.jsonl"));
        assertThatThrownBy(() -> rules.run(in.resolve("a.jsonl"), out, options))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("/ by zero", "\"2\" of the dataset \"a\"", "a.jsonl, line 2", "{\"n\":-1}");
    }

    @Test
    void aLaterRuleSetsAsideOnlyTheRecordThatAResultStemsFrom() throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        RunOptions options = RunOptions.defaults().rejects(rejects);
        String check = ".[] |= if .n < 0 then error(\"negative\") else . end";
        collection(rules("show_ids").jq(check)).run(in.resolve("a.jsonl"), out, options);
        assertThat(Files.readAllLines(rejects)).singleElement().asString().contains("negative", "-1");

        MokshaTransformation sorting = only(records -> records.sorted(Comparator.comparing(StreamTransformTest::n)));
        assertThatThrownBy(() -> collection(sorting.jq(check)).run(in.resolve("a.jsonl"), out, options))
                .hasMessageContaining("negative");
    }
}
