package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.io.Limits;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Host;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final BucketTransformation BUCKET = BucketTransformation.builder()
            .names(FieldRenamer.create().add("_id", "id"))
            .values(ValueConverter.create().add("/id", "builtins.int"))
            .build();

    @TempDir
    Path folder;

    record Raw(String _id, BigDecimal price, java.time.LocalDate day) {}

    record Clean(long id, BigDecimal price, String day) {}

    private static CollectionTransformation jq(String expression) {
        return CollectionTransformation.builder()
                .pre(MokshaTransformation.create().jq(expression))
                .build();
    }

    @Test
    void resultsArePlainAndShareNothing() throws IOException {
        JsonNode input = MAPPER.readTree("[{\"_id\":\"1\",\"tags\":[]}]");
        JsonNode result = jq("map(., .)").toBuilder().bucket(BUCKET).build().apply(input);
        assertThat(result).isEqualTo(MAPPER.readTree("[{\"id\":1,\"tags\":[]},{\"id\":1,\"tags\":[]}]"));

        ((ArrayNode) result.get(0).get("tags")).add("changed");

        assertThat(result.get(1)).hasToString("{\"id\":1,\"tags\":[]}");
        assertThat(input).hasToString("[{\"_id\":\"1\",\"tags\":[]}]");
    }

    @Test
    void acceptsMapsAndPojosWithoutBendingThem() {
        BigDecimal price = new BigDecimal("0.123456789012345678900");
        assertThat(BUCKET.apply(Map.of("_id", "7"))).hasToString("{\"id\":7}");
        assertThat(BUCKET.apply(new Raw("7", price, java.time.LocalDate.of(2024, 3, 1)), Clean.class))
                .isEqualTo(new Clean(7, price, "2024-03-01"));
        assertThatThrownBy(() -> BUCKET.apply("{\"_id\":1}"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("applyToJson");
        assertThatThrownBy(() -> jq("1.5").apply(List.of(), Long.class)).isInstanceOf(DataException.class);
    }

    @Test
    void aLoneRecordStaysOneRecordThroughAllRulesOfABucket() {
        BucketTransformation rules = BucketTransformation.builder()
                .values(ValueConverter.create().add("", "builtins.list").add("", "builtins.len"))
                .build();
        assertThat(rules.asCollection().applyToJson("{\"abc\":1,\"d\":2}")).isEqualTo("2");
        assertThat(rules.apply(List.of("abc", "d", "e"))).hasToString("3");
    }

    @Test
    void streamsAreLazyAndCloseTheirInput() {
        AtomicInteger taken = new AtomicInteger();
        AtomicBoolean closed = new AtomicBoolean();
        Stream<Map<String, String>> endless = Stream.generate(() -> Map.of("_id", "" + taken.incrementAndGet()))
                .onClose(() -> closed.set(true));

        try (Stream<JsonNode> results = BUCKET.apply(endless)) {
            assertThat(taken).hasValue(0);
            assertThat(results.limit(2).toList()).hasToString("[{\"id\":1}, {\"id\":2}]");
        }
        assertThat(taken).hasValue(2);
        assertThat(closed).isTrue();
        assertThat(jq("add").apply(Stream.of(1, 2, 3)).toList()).hasToString("[6]");
    }

    @Test
    void aLambdaRunsAndIsSavedOnlyUnderAName() {
        Converter cents = value -> DecimalNode.valueOf(new BigDecimal(value.asText()).movePointLeft(2));
        BucketTransformation unnamed = BucketTransformation.builder()
                .values(ValueConverter.create().add("/p", cents))
                .build();
        Environment environment = Environment.standard().withConverter("cents", cents);
        BucketTransformation named = BucketTransformation.builder()
                .values(ValueConverter.create(environment).add("/p", "cents"))
                .build();

        assertThat(unnamed.apply(Map.of("p", 1999))).hasToString("{\"p\":19.99}");
        assertThatThrownBy(unnamed::toYaml)
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("converter on /p has no name");
        assertThat(BucketTransformation.fromYaml(named.toYaml(), environment)).isEqualTo(named);
        assertThatThrownBy(() -> BucketTransformation.fromYaml(named.toYaml()))
                .hasMessageContaining("unknown transformer \"cents\"");
        assertThatThrownBy(() -> named.apply(Map.of("p", "free")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("\"free\"", "/p", "values rule 1")
                .hasCauseInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> environment.withConverter("builtins.int", cents))
                .hasMessageContaining("already");
    }

    @Test
    void disabledRulesAreNeitherCompiledNorRun() {
        CollectionTransformation rules = CollectionTransformation.builder()
                .pre(MokshaTransformation.create().add(MokshaRule.of("jq", "((").disabled()))
                .bucket(BucketTransformation.builder()
                        .names(FieldRenamer.create().addDisabled("a", "b"))
                        .values(ValueConverter.create()
                                .add(ValueRule.of("a", "nonsense").disabled()))
                        .build())
                .build();
        assertThat(CollectionTransformation.fromYaml(rules.toYaml()).applyToJson("[{\"a\":1}]"))
                .isEqualTo("[{\"a\":1}]");
    }

    @Test
    void aProjectFindsItsCollectionsByAddress() {
        CollectionAddress files = CollectionAddress.parse("db.fs.files");
        CollectionTransformation collection =
                BUCKET.asCollection().toBuilder().address(files).build();
        ProjectTransformation project =
                ProjectTransformation.builder().add(collection).build();
        project.save(folder.resolve("project.json"));

        assertThat(files).isEqualTo(new CollectionAddress("db", "fs.files"));
        assertThat(ProjectTransformation.load(folder.resolve("project.json")).get(files))
                .isEqualTo(collection);
        assertThat(project.apply(files, List.of(Map.of("_id", "3")))).hasToString("[{\"id\":3}]");
        assertThatThrownBy(() -> project.get(CollectionAddress.of("db", "fs.file")))
                .hasMessageContaining("did you mean \"db.fs.files\"?");
        assertThatThrownBy(() -> project.toBuilder().add(collection).build()).hasMessageContaining("two collections");
    }

    @Test
    void exceptionsTellWhoMustAct() throws IOException {
        Path broken = Files.writeString(folder.resolve("in.json"), "[1,");
        assertThatThrownBy(() -> jq("nonsense")).isInstanceOf(RuleException.class);
        assertThatThrownBy(() -> jq(".").run(broken, folder.resolve("out.json")))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(() -> jq(".").run(folder.resolve("absent.json"), broken))
                .isInstanceOf(InputOutputException.class);
    }

    @Test
    void oneTransformationServesSixteenThreads() throws InterruptedException {
        CollectionTransformation rules = jq("map(.n = ({a: [1, 2]} | .a | length))").toBuilder()
                .bucket(BUCKET)
                .build();
        List<Callable<String>> calls = IntStream.range(0, 20_000)
                .<Callable<String>>mapToObj(i -> () -> rules.applyToJson("[{\"_id\":\"" + i + "\"}]"))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(16);
        List<Future<String>> results = threads.invokeAll(calls);
        threads.shutdown();
        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i)).succeedsWithin(Duration.ZERO).isEqualTo("[{\"id\":" + i + ",\"n\":2}]");
        }
    }

    @Test
    void aHostsOrderedStepSeesTheRecordsInOrderAndFinishes() throws IOException {
        Environment environment = Environment.standard().withStepType(new RunningTotal());
        CollectionTransformation rules = CollectionTransformation.fromYaml(
                "pre: {rules: [{type: running_total}, {type: jq, expression: 'map(-.)'}]}", environment);
        Path input = Files.writeString(folder.resolve("in.jsonl"), "1\n".repeat(5000));

        Summary summary = rules.run(
                input,
                folder.resolve("out.jsonl"),
                RunOptions.defaults().threads(4).limits(new Limits(10, 100, 64)));

        assertThat(Files.readAllLines(folder.resolve("out.jsonl")))
                .isEqualTo(IntStream.rangeClosed(1, 5001)
                        .mapToObj(i -> "-" + Math.min(i, 5000))
                        .toList());
        assertThat(summary.rules().get(0))
                .isEqualTo(new Summary.RuleCounts(
                        "pre rule 1 (running_total)", 5000, 5001, 0, 0, 0, 0, 0, 0, Map.of(), Map.of()));
    }

    private static final class RunningTotal implements StepType, Step.Ordered {
        @Override
        public String name() {
            return "running_total";
        }

        @Override
        public String description() {
            return "Gives the sum so far for each record, and once more at the end.";
        }

        @Override
        public String schema() {
            return "{\"type\":\"object\",\"additionalProperties\":false}";
        }

        @Override
        public List<Step> compile(JsonNode settings, Host host) {
            return List.of(this);
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            throw new DataException("expected an array");
        }

        @Override
        public String describe() {
            return name();
        }

        @Override
        public Pass start() {
            return new Pass() {
                private long total;

                @Override
                public void accept(JsonNode record, Output output) {
                    total += record.longValue();
                    finish(output);
                }

                @Override
                public void finish(Output output) {
                    output.emit(LongNode.valueOf(total));
                }
            };
        }
    }
}
