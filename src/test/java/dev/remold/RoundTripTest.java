package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.json.RandomJson;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private static final List<String> TEXTS = List.of(
            "a",
            "no",
            "010",
            "null",
            "~",
            "",
            " ",
            "1e3",
            "2024-01-02",
            "<<",
            "=",
            "a: b",
            "#",
            "- x",
            "'",
            "\"",
            "\\",
            "é",
            "🙂",
            "\n",
            "\t",
            "\r",
            "\u0085",
            "\u2028",
            "\u00a0",
            "\ufeff",
            "\u0000",
            "*",
            "{",
            "---",
            "1:30",
            "0_",
            "y",
            "args",
            "rules");

    private static String text(Random random) {
        return Stream.generate(() -> TEXTS.get(random.nextInt(TEXTS.size())))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining());
    }

    private static String pointer(Random random) {
        return "/" + Pointer.escape(text(random));
    }

    private static JsonNode value(Random random) {
        return Json.parse(new RandomJson(random, false).value(2));
    }

    private static JsonNode template(Random random) {
        return JsonObject.empty()
                .with("z", value(random))
                .with(text(random), TextNode.valueOf(text(random)))
                .with(
                        "pick",
                        Json.parse(
                                "{\"$\":\"switch\",\"key\":1,\"cases\":[[1,\"number\"],[\"1\",\"text\"],[null,{\"b\":1,\"a\":[]}]]}"));
    }

    /** Applies a random choice of the changes. */
    private static <T> T some(Random random, T start, List<UnaryOperator<T>> changes) {
        T result = start;
        for (int i = random.nextInt(changes.size() + 2); i > 0; i--) {
            result = changes.get(random.nextInt(changes.size())).apply(result);
        }
        return result;
    }

    private static BucketTransformation bucket(Random random) {
        return some(
                        random,
                        BucketTransformation.builder(),
                        List.of(
                                bucket ->
                                        bucket.schema(SchemaDefinition.create().add(pointer(random), text(random))),
                                bucket -> bucket.names(some(
                                        random,
                                        FieldRenamer.create(),
                                        List.of(
                                                names -> names.add(text(random), text(random)),
                                                names -> names.addDisabled(text(random), text(random))))),
                                bucket -> bucket.values(some(
                                        random,
                                        ValueConverter.create(),
                                        List.of(
                                                values -> values.add(pointer(random), "builtins.int"),
                                                values -> values.add(
                                                        "",
                                                        "operator.methodcaller",
                                                        "get",
                                                        text(random),
                                                        value(random)),
                                                values -> values.add(ValueRule.of(text(random), text(random))
                                                        .args(value(random), null)
                                                        .option("z", 1)
                                                        .option("a", 2)
                                                        .disabled()),
                                                values -> values.add(ValueRule.of(pointer(random), "to_datetime")
                                                        .option("zone", "Europe/Berlin")
                                                        .option("order", "dmy")
                                                        .onError(ValueRule.OnError.KEEP))))),
                                bucket -> bucket.transon(TransonTransformation.create()
                                        .add(pointer(random), template(random))
                                        .addDisabled("x", Map.of("$", "nonsense")))))
                .build();
    }

    private static MokshaTransformation steps(Random random) {
        return some(
                random,
                MokshaTransformation.create(),
                List.of(
                        steps -> steps.jq("# note\nmap(\n  " + Json.write(TextNode.valueOf(text(random))) + ")"
                                + " \n".repeat(random.nextInt(3))),
                        steps -> steps.jmes("[?a == 'no']").rson("$.a").jsonPath("$[?(@.a)]"),
                        steps -> steps.transon(template(random)),
                        steps -> steps.add(MokshaRule.of("jq", ".[]").outputs(MokshaRule.Outputs.ALL)),
                        steps -> steps.add(MokshaRule.of(random.nextBoolean() ? "jq" : text(random), text(random))
                                .with("aside", value(random))
                                .disabled())));
    }

    private static CollectionTransformation.Builder collection(Random random) {
        return some(
                random,
                CollectionTransformation.builder(),
                List.of(
                        rules -> rules.pre(steps(random)),
                        rules -> rules.post(steps(random)),
                        rules -> rules.bucket(bucket(random)),
                        rules -> rules.treatment(some(
                                random,
                                Treatment.create(),
                                List.of(
                                        Treatment::ignoreComplexLists,
                                        Treatment::normalizeComplexLists,
                                        each -> each.ignoreField(text(random), text(random))
                                                .convertList(text(random)),
                                        each -> each.convertString(text(random)).pruneInvalidDate(text(random)),
                                        each -> each.convertDict(text(random), "wrapped"))))));
    }

    private static <T extends Transformation> void assertRoundTrips(
            T rules, Function<String, T> load, Function<Map<String, ?>, T> fromMap) {
        assertThat(load.apply(rules.toYaml()))
                .as(rules.toYaml())
                .isEqualTo(rules)
                .hasSameHashCodeAs(rules);
        assertThat(load.apply(rules.toJson())).isEqualTo(rules);
        assertThat(fromMap.apply(rules.toMap())).isEqualTo(rules);
    }

    @Property(seed = "10", tries = 400)
    void buckets(@ForAll Random random) {
        assertRoundTrips(bucket(random), BucketTransformation::fromYaml, BucketTransformation::fromMap);
    }

    @Property(seed = "11", tries = 400)
    void collections(@ForAll Random random) {
        assertRoundTrips(
                collection(random).build(), CollectionTransformation::fromYaml, CollectionTransformation::fromMap);
    }

    @Property(seed = "12", tries = 100)
    void projects(@ForAll Random random) {
        ProjectTransformation.Builder project = ProjectTransformation.builder();
        for (int i = random.nextInt(4); i > 0; i--) {
            project = project.add(collection(random)
                    .address(text(random), text(random) + "." + i)
                    .build());
        }
        assertRoundTrips(project.build(), ProjectTransformation::fromYaml, ProjectTransformation::fromMap);
    }

    @Test
    void writesKeysInTheOrderOfEachFormat() {
        CollectionTransformation rules = CollectionTransformation.fromYaml("""
                treatment: {ignore_field: [no], convert_list: []}
                post:
                pre: {rules: []}
                bucket:
                  transon: {rules: [{template: {z: null, a: []}, disabled: false, pointer: ""}]}
                meta: {generator: an editor, type: zyp-collection}
                """);

        assertThat(Json.write(Json.parse(rules.toJson()))).isEqualTo("""
                {"meta":{"type":"zyp-collection"},"pre":{},"bucket":{"meta":{"version":1,"type":"tikray-bucket"},\
                "transon":{"rules":[{"pointer":"","template":{"z":null,"a":[]}}]}},\
                "treatment":{"ignore_complex_lists":false,"ignore_field":["no"],"normalize_complex_lists":false}}""");
        assertThat(rules.toYaml()).isEqualTo("""
                bucket:
                  meta:
                    type: tikray-bucket
                    version: 1
                  transon:
                    rules:
                    - pointer: ''
                      template:
                        z: null
                        a: []
                meta:
                  type: zyp-collection
                pre: {}
                treatment:
                  ignore_complex_lists: false
                  ignore_field:
                  - 'no'
                  normalize_complex_lists: false
                """);
    }

    @Test
    void rulesThatGiveDifferentResultsDiffer() {
        Function<String, Rules> template = json -> MokshaTransformation.create().transon(Json.parse(json));
        assertThat(template.apply("{\"a\":1,\"b\":2}"))
                .isNotEqualTo(template.apply("{\"b\":2,\"a\":1}"))
                .isNotEqualTo(template.apply("{\"a\":1.0,\"b\":2}"));
    }
}
