package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.Batch;
import dev.remold.spi.Batching;
import dev.remold.spi.DataException;
import dev.remold.spi.Marker;
import dev.remold.spi.Markers;
import dev.remold.spi.Message;
import dev.remold.spi.RuleException;
import dev.remold.spi.Transform;
import dev.remold.spi.TransformType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformsTest {
    @TempDir
    Path folder;

    /** A type named {@code x} that is made of lambdas. */
    private record Type(
            String schema,
            Batching batching,
            BiFunction<ObjectNode, JsonNode, List<Message>> cleaner,
            BiFunction<JsonNode, JsonNode, Transform> factory)
            implements TransformType {
        @Override
        public String name() {
            return "x";
        }

        @Override
        public String description() {
            return "For tests.";
        }

        @Override
        public Map<String, String> aliases() {
            return schema.contains("\"size\"") ? Map.of("amount", "size") : Map.of();
        }

        @Override
        public List<Message> clean(ObjectNode config, JsonNode root) {
            return cleaner.apply(config, root);
        }

        @Override
        public Transform create(JsonNode config, JsonNode root) {
            return factory.apply(config, root);
        }
    }

    private static Environment running(Batching batching, Transform code) {
        return Environment.standard()
                .withTransform(new Type("{}", batching, (config, root) -> List.of(), (config, root) -> code));
    }

    /** Its transform writes its config and the root settings into each row. */
    private static Environment echoing(String schema, BiFunction<ObjectNode, JsonNode, List<Message>> cleaner) {
        return Environment.standard()
                .withTransform(new Type(
                        schema,
                        Batching.EACH_ROW,
                        cleaner,
                        (config, root) -> (batch, markers) ->
                                batch.withColumn("config", row -> config).withColumn("root", row -> root)));
    }

    private static Environment echoing(String schema) {
        return echoing(schema, (config, root) -> List.of());
    }

    private static CollectionTransformation rules(String rules, Environment environment) {
        return CollectionTransformation.fromYaml("pre: {rules: [" + rules + "]}", environment);
    }

    private static JsonNode echo(CollectionTransformation rules, String column) {
        return rules.apply(Json.parse("[{}]")).get(0).get(column);
    }

    private static List<String> mistakes(String block, Environment environment) {
        return catchThrowableOfType(RuleException.class, () -> RuleTester.ofRule(block, environment))
                .diagnostics()
                .stream()
                .map(each -> each.place().line() + " " + each.message())
                .toList();
    }

    private Path numbers(String name, int count) throws IOException {
        return Files.write(
                folder.resolve(name),
                IntStream.rangeClosed(1, count)
                        .mapToObj(n -> "{\"n\":" + n + "}")
                        .toList());
    }

    private static RunOptions smallBatches() {
        return RunOptions.defaults()
                .threads(4)
                .limits(new Limits(100, 1000, 64))
                .onMarker(marker -> {});
    }

    @Test
    void theTransformGetsDefaultsAndEditsButTheRulesAreSavedAsWritten() {
        Environment environment = echoing("""
                {"required": ["transform_type"], "$defs": {"unit": {"type": "string", "default": "m"}}, "properties": {
                  "size": {"type": "integer", "default": 3}, "code": {"type": "string"},
                  "tags": {"type": "array", "default": ["a"]}, "type": {"type": "string"},
                  "parts": {"type": "array", "items": {"properties": {"unit": {"$ref": "#/$defs/unit"}}}}}}""", (config, root) -> {
            config.put("edited", true);
            return List.of();
        });
        CollectionTransformation rules = rules(
                "{transform_type: x, type: own, code: 007, size: , tags: [], parts: [{}, {unit: s}]}", environment);

        assertThat(Json.write(echo(rules, "config"))).isEqualTo(Json.write(Json.parse("""
                {"code": "007", "parts": [{"unit": "m"}, {"unit": "s"}], "tags": [], "type": "own", "size": 3,
                 "transform_type": "x", "transform_name": "x", "filter_stream": ["*"], "edited": true}""")));
        assertThat(rules.toYaml()).doesNotContain("size", "edited", "filter_stream");
        assertThat(CollectionTransformation.fromYaml(rules.toYaml(), environment))
                .isEqualTo(rules);
    }

    @Test
    void theSchemaComesBeforeCleanAndEachMistakeHasItsLine() {
        Environment environment = echoing(
                "{\"properties\": {\"size\": {\"type\": \"integer\", \"maximum\": 9}, \"list\": {\"type\": \"array\"}}}",
                (config, root) -> List.of(Message.error("no", "list", 1), Message.error("nor", "size")));

        assertThat(mistakes("type: x\n\namount: 10", environment)).containsExactly("3 must have a maximum value of 9");
        assertThat(mistakes("type: x\nsise: 1", environment)).containsExactly("2 unknown key \"sise\"");
        assertThat(mistakes("type: x\namount: 1\nlist:\n- a\n- b", environment)).containsExactly("2 nor", "5 no");
        assertThat(mistakes("type: x\namount: 1\nsize: 1", environment))
                .containsExactly("2 \"amount\" and \"size\" are one setting");
        assertThat(mistakes("type: x\nfilter_stream: ['[a']", environment).get(0))
                .startsWith("2 the glob");
        assertThat(mistakes("type: x\nfilter_stream: a", environment).get(0)).startsWith("2 expected a list");
        assertThat(mistakes("transform_type: y", environment)).containsExactly("1 unknown transform type \"y\"");
        assertThat(rules("{transform_type: y, disabled: true}", environment).applyToJson("[1]"))
                .isEqualTo("[1]");
    }

    @Test
    void warningsDoNotStopTheLoading() {
        Environment environment = echoing(
                "{\"properties\": {\"size\": {\"type\": \"integer\"}}}",
                (config, root) -> List.of(Message.warning("small", "size")));
        CollectionTransformation rules = rules("{type: x,\n amount: 1}", environment);

        assertThat(rules.warnings())
                .extracting(each -> each.place().line() + " " + each.message())
                .containsExactly("2 \"amount\" is read as \"size\"", "2 small");
        assertThat(echo(rules, "config").get("size").asInt()).isEqualTo(1);
    }

    @Test
    void aFaultyPlugInIsNamed() {
        assertThat(mistakes("type: x", echoing("{")).get(0)).startsWith("1 the schema of x failed");
        assertThat(mistakes("type: x", echoing("{}", (config, root) -> null)).get(0))
                .startsWith("1 x failed");
        assertThatThrownBy(() -> echoing("{}").withTransform(new Type("{}", null, null, null)))
                .hasMessageContaining("already a rule type named \"x\"");
        assertThatThrownBy(() -> rules("{type: x}", running(Batching.EACH_ROW, (batch, markers) -> {
                            throw new NoClassDefFoundError("org/Lib");
                        }))
                        .applyToJson("[{}]"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("org/Lib", "put the jars");
    }

    @Test
    void rootSettingsAreTheSameFromYamlAndFromBuilders() {
        Environment environment = echoing("{}").withVariable("c", "host");
        CollectionTransformation collection = CollectionTransformation.builder()
                .address("d", "n")
                .pre(MokshaTransformation.create(environment).add(MokshaRule.of("x")))
                .settings(Map.of("b", "collection"))
                .build();
        ProjectTransformation built = ProjectTransformation.builder()
                .settings(new TreeMap<>(Map.of("a", "project", "b", "project", "c", "project")))
                .add(collection)
                .build();
        ProjectTransformation loaded = ProjectTransformation.fromYaml(built.toYaml(), environment);
        CollectionAddress address = CollectionAddress.of("d", "n");

        assertThat(loaded).isEqualTo(built);
        assertThat(List.of(
                        built.get(address),
                        loaded.get(address),
                        CollectionTransformation.fromYaml(loaded.get(address).toYaml(), environment)))
                .extracting(each -> Json.write(echo(each, "root")))
                .containsOnly("{\"a\":\"project\",\"b\":\"collection\",\"c\":\"host\"}");
    }

    @ParameterizedTest
    @CsvSource({
        "'*',true",
        "ord*,true",
        "shop.*,true",
        "order?,true",
        "[m-p]rders,true",
        "[!o]*,false",
        "order,false",
        "o.ders,false"
    })
    void filterStreamSelectsByGlob(String glob, boolean selected) {
        CollectionTransformation rules = rules("{type: x, filter_stream: [none, '" + glob + "']}", echoing("{}"));
        assertThat(echo(rules.toBuilder().address("shop", "orders").build(), "root") != null)
                .isEqualTo(selected);
    }

    @Test
    void withoutAnAddressTheFileNamesTheStream() throws IOException {
        CollectionTransformation rules = rules("{type: x, filter_stream: [a]}", echoing("{}"));
        Path out = folder.resolve("out.jsonl");

        rules.run(numbers("a.jsonl", 1), out);
        assertThat(out).content().contains("config");
        assertThat(rules.run(numbers("b.jsonl", 1), out).rules().get(0).rule()).endsWith("skipped by filter_stream");
        assertThat(out).hasContent("{\"n\":1}");
        assertThatThrownBy(() -> rules.applyToJson("[{}]")).hasMessageContaining("give the collection an address");
    }

    @Test
    void aTransformCannotChangeItsInputAtAnyDepth() {
        JsonNode input = Trees.plain(Json.parse("[{\"a\":{\"b\":[1]}}]"));
        for (Consumer<Batch> change : List.<Consumer<Batch>>of(
                batch -> batch.rows().set(0, NullNode.instance),
                batch -> ((ObjectNode) batch.rows().get(0)).put("c", 1),
                batch -> ((ArrayNode) batch.rows().get(0).at("/a/b")).add(2),
                batch -> batch.rows().get(0).withObject("/a").put("c", 1))) {
            CollectionTransformation rules = rules("{type: x}", running(Batching.EACH_ROW, (batch, markers) -> {
                change.accept(batch);
                return batch;
            }));
            assertThatThrownBy(() -> rules.apply(input)).hasMessageContaining("read-only");
        }
        assertThat(Json.write(input)).isEqualTo("[{\"a\":{\"b\":[1]}}]");
    }

    @Test
    void aValueThatIsReusedIsCopiedForEachRow() {
        ArrayNode seen = (ArrayNode) Trees.plain(Json.parse("[]"));
        Environment environment = running(
                Batching.inOrder(5),
                (batch, markers) -> batch.withColumn(
                                "seen", row -> seen.add(row.get("n").asInt()))
                        .withoutColumn("n"));
        assertThat(rules("{type: x}", environment).applyToJson("[{\"n\":1},{\"n\":2}]"))
                .isEqualTo("[{\"seen\":[1]},{\"seen\":[1,2]}]");
    }

    @Test
    void orderedBatchesHaveTheirSizeWhateverTheThreads() throws IOException {
        Environment environment = running(Batching.inOrder(100), (batch, markers) -> {
            assertThat(batch.columns()).containsExactly("n");
            return batch.withRows(List.of(
                    batch.rows().get(batch.rows().size() - 1), batch.rows().get(0)));
        });
        Path out = folder.resolve("out.csv");

        rules("{type: x}", environment).run(numbers("in.jsonl", 250), out, smallBatches());

        assertThat(Files.readAllLines(out)).containsExactly("n", "100", "1", "200", "101", "250", "201");
    }

    @Test
    void aBadRowIsSetAsideButABadBatchIsNeverLost() throws IOException {
        Transform picky = (batch, markers) -> {
            if (batch.rows().stream().anyMatch(row -> row.get("n").asInt() == 7)) {
                throw new DataException("seven");
            }
            return batch;
        };
        Path in = numbers("in.jsonl", 20);
        Path out = folder.resolve("out.jsonl");
        RunOptions options = smallBatches().rejects(folder.resolve("bad.jsonl"));

        assertThat(rules("{type: x}", running(Batching.EACH_ROW, picky)).run(in, out, options))
                .extracting(Summary::written, Summary::rejected)
                .containsExactly(19L, 1L);
        assertThatThrownBy(() ->
                        rules("{type: x}", running(Batching.inOrder(5), picky)).run(in, out, options))
                .hasMessageStartingWith("in the batch of rows 6 to 10: seven");
        CollectionTransformation later = rules(
                "{type: x}, {type: jq, expression: 'map(if .n == 7 then error(\"later\") end)'}",
                running(Batching.inOrder(5), (batch, markers) -> batch));
        assertThatThrownBy(() -> later.run(in, out, options)).hasMessageContaining("later");
    }

    @Test
    void aLoneObjectIsOneRowAndOtherValuesAreRefused() {
        CollectionTransformation rules =
                rules("{type: x}", running(Batching.EACH_ROW, (batch, markers) -> batch.withoutColumn("a")));
        assertThat(rules.applyToJson("{\"a\":1,\"b\":1.50}")).isEqualTo("{\"b\":1.50}");
        assertThatThrownBy(() -> rules.applyToJson("[1]")).hasMessageContaining("a row must be an object");
    }

    /** Warns of each row from 50 on, marks an error from 200 on, and fails at 300. */
    private static Batch mark(Batch batch, Markers markers) {
        int n = batch.rows().get(0).get("n").asInt();
        markers.clear("k");
        if (n == 300) {
            throw new DataException("stop");
        } else if (n >= 200) {
            markers.error("k", "at " + n);
        } else if (n >= 50) {
            markers.warning("k", "at " + n);
        }
        return batch;
    }

    private static List<String> shown(List<Marker> markers) {
        return markers.stream()
                .map(each -> each.severity() + " " + each.transform() + " " + each.stream() + " " + each.text())
                .toList();
    }

    @Test
    void aTransformMayUseAThousandMarkerKeys() throws IOException {
        CollectionTransformation rules = rules("{type: x}", running(Batching.EACH_ROW, (batch, markers) -> {
            markers.warning("k" + batch.rows().get(0).path("n"), "odd");
            return batch;
        }));
        Path out = folder.resolve("out.jsonl");
        assertThat(rules.run(numbers("a.jsonl", 1000), out, smallBatches()).markers())
                .hasSize(1000);
        assertThatThrownBy(() -> rules.run(numbers("a.jsonl", 1001), out, smallBatches()))
                .hasMessageContaining("at most 1000 marker keys");
    }

    @Test
    void markersBelongToTheirRuleAndStreamAndStayUntilAGoodRun() throws IOException {
        Environment environment = running(Batching.EACH_ROW, TransformsTest::mark);
        CollectionTransformation rules =
                rules("{type: x}, {type: jq, expression: 'map(.n = 1)'}, {type: x}", environment);
        Path out = folder.resolve("out.jsonl");
        RunOptions options = smallBatches().state(folder.resolve("state"));
        StateDirectory state = StateDirectory.of(folder.resolve("state"));

        assertThat(shown(rules.run(numbers("a.jsonl", 199), out, options).markers()))
                .containsExactly("warning x a at 50");
        assertThatThrownBy(() -> rules.run(numbers("b.jsonl", 400), out, options))
                .hasMessageContaining("stop");
        assertThat(shown(state.markers())).containsExactly("error x b at 200", "warning x a at 50");

        rules.run(numbers("b.jsonl", 400), out, options.limit(10));
        Path broken = Files.writeString(folder.resolve("b.jsonl"), "{\"n\":1}\n{\"n\":300}\n");
        assertThatThrownBy(() -> rules.run(broken, out, options)).hasMessageContaining("stop");
        assertThat(state.markers()).hasSize(2);

        rules.run(numbers("b.jsonl", 10), out, options);
        assertThat(shown(state.markers())).containsExactly("warning x a at 50");
    }

    @Test
    void inOrderTheLastCallCounts() throws IOException {
        CollectionTransformation rules = rules("{type: x}", running(Batching.inOrder(1), TransformsTest::mark));
        RunOptions options = smallBatches().state(folder.resolve("state"));
        Path out = folder.resolve("out.jsonl");

        assertThat(shown(rules.run(numbers("a.jsonl", 60), out, options).markers()))
                .containsExactly("warning x a at 60");
        rules.run(Files.writeString(folder.resolve("a.jsonl"), "{\"n\":200}\n{\"n\":1}\n"), out, options);
        assertThat(StateDirectory.of(folder.resolve("state")).markers()).isEmpty();
    }

    @Test
    void runsThatShareAStateLoseNoMarker() throws IOException {
        CollectionTransformation rules = rules("{type: x}", running(Batching.EACH_ROW, TransformsTest::mark));
        List<Path> inputs = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            inputs.add(numbers(i + ".jsonl", 50));
        }
        inputs.parallelStream()
                .forEach(each -> rules.run(each, each, smallBatches().state(folder.resolve("state"))));
        assertThat(StateDirectory.of(folder.resolve("state")).markers()).hasSize(8);
    }
}
