package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.RandomJson;
import dev.remold.json.Trees;
import dev.remold.lang.QueryHarness;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Results, places and faults must not depend on the layout, the batch size, the thread count, the memory or the interface. */
class StreamingTest {
    private static final List<String> STEPS = List.of(
            "{type: jq, expression: '.[] |= select(. != null)'}",
            "{type: jq, expression: 'map(objects | .n = length)'}",
            "{type: jq, expression: '[.[] | ., [.]]'}",
            "{type: jq, expression: 'map({a: .})'}",
            "{type: jq, expression: '.[1:30]'}",
            "{type: jq, expression: '.[2:]'}",
            "{type: jq, expression: 'sort_by(type)'}",
            "{type: jq, expression: 'group_by(type) | map(.[0], length)'}",
            "{type: jq, expression: 'unique'}",
            "{type: jq, expression: 'reverse'}",
            "{type: jq, expression: '.[-3:]'}",
            "{type: jq, expression: '.[2:-2]'}",
            "{type: jq, expression: '.[-20:15]'}",
            "{type: jq, expression: 'sort_by(.id?)'}",
            "{type: jq, expression: 'unique_by(.id? | type)'}",
            "{type: jq, expression: 'map([nan, 0.1 + 0.2, 3 / 2, .][length % 4]?) | group_by(.)'}",
            "{type: jq, expression: 'group_by(type) | map({id: .[-1].id?, n: (map(.a? | length) | add)})'}",
            "{type: jq, expression: 'min_by(.id?) | [.]'}",
            "{type: jmes, expression: 'sort_by(@, &to_string(id))'}",
            "{type: jmes, expression: 'sort_by(@, &id)'}",
            "{type: jmes, expression: '[::-3]'}",
            "{type: jmes, expression: 'max_by(@, &type(id)) | to_array(@)'}",
            "{type: jmes, expression: 'avg([*].to_number(id)) | to_array(@)'}",
            "{type: jq, expression: 'length | [.]'}",
            "{type: jq, expression: 'max_by(tojson) | [.]'}",
            "{type: jq, expression: '.[] | .a?, .b?', outputs: all}",
            "{type: jq, expression: 'map(.a)'}",
            "{type: jmes, expression: '[?a]'}",
            "{type: jmes, expression: '[*].{a: a, b: id}'}",
            "{type: jmes, expression: '[]'}",
            "{type: jmes, expression: '[:7]'}",
            "{type: rson, expression: '$[*].a', outputs: all}",
            "{type: jsonpath, expression: '$[?(@.a)]'}",
            "{type: transon, expression: {$: map, item: {a: {$: this}}}}");
    private static final List<String> RECORD_RULES = List.of(
            "",
            "bucket: {values: {rules: [{pointer: /a, transformer: builtins.str}]}}",
            "bucket: {values: {rules: [{pointer: '', transformer: builtins.len, on_error: keep}]}}",
            "bucket: {names: {rules: [{old: a, new: z}]}}",
            "treatment: {ignore_field: [b], convert_list: [a]}");

    private static String run(CollectionTransformation rules, String input, RunOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        rules.run(
                Source.of(new ByteArrayInputStream(input.getBytes(UTF_8)), "in"),
                Target.of(out, "out"),
                options.to(Format.JSON));
        return out.toString(UTF_8);
    }

    private static RunOptions anyOptions(Random random) {
        return RunOptions.defaults()
                .threads(1 + random.nextInt(5))
                .limits(new Limits(1000, 1 << 20, 1 + random.nextInt(2 << random.nextInt(12)))
                        .withMemory(random.nextInt(1 << random.nextInt(20))));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String orFailure(Supplier<String> result) {
        try {
            return result.get();
        } catch (DataException e) {
            return "fails";
        }
    }

    /** Every step applied to the whole document, with no runner. */
    private static String whole(CollectionTransformation rules, String document) {
        JsonNode value = Json.parse(document);
        for (Stage stage : rules.plan.stages()) {
            value = stage.inBucket()
                    ? new Execution(new Plan(List.of(stage)), 1, Limits.DEFAULT).applyLazily(value)
                    : stage.step().applyToDocument(value);
        }
        return Json.write(value);
    }

    @Property(seed = "7", tries = 1500)
    void streamedAndWholeExecutionAgree(@ForAll Random random) {
        RandomJson json = new RandomJson(random, random.nextBoolean());
        boolean objects = random.nextBoolean();
        List<String> records = Stream.generate(
                        () -> objects ? "{\"id\":" + json.value(2) + ",\"a\":[{\"id\":1},{\"id\":2}]}" : json.value(3))
                .limit(random.nextInt(60))
                .toList();
        String array =
                "[" + json.space() + String.join(json.space() + "," + json.space(), records) + json.space() + "]";
        Supplier<String> steps = () -> Stream.generate(() -> pick(random, STEPS))
                .limit(random.nextInt(3))
                .collect(Collectors.joining(", "));
        String rest = steps.get() + "]}\npost: {rules: [" + steps.get() + "]}\n" + pick(random, RECORD_RULES);
        CollectionTransformation rules = CollectionTransformation.fromYaml("pre: {rules: [" + rest);
        CollectionTransformation unwrapping = CollectionTransformation.fromYaml("pre: {rules: ["
                + pick(
                        random,
                        List.of(
                                "{type: jq, expression: .x.y}, ",
                                "{type: jmes, expression: x.y}, ",
                                "{type: rson, expression: $.x.y}, "))
                + rest);
        String wrapped = "{\"y\":" + json.value(4) + ",\"x\":" + json.space() + "{\"y\":" + array + ",\"x\":"
                + json.value(4) + "},\"z\":" + array + "}";
        String expected = orFailure(() -> whole(rules, array));

        assertThat(orFailure(() -> rules.applyToJson(array))).isEqualTo(expected);
        assertThat(orFailure(() -> run(rules, array, anyOptions(random)))).isEqualTo(expected);
        assertThat(orFailure(() -> run(
                        rules, String.join("\n", records), anyOptions(random).from(Format.JSONL))))
                .isEqualTo(expected);
        assertThat(orFailure(() -> run(unwrapping, wrapped, anyOptions(random))))
                .isEqualTo(expected);
        assertThat(orFailure(() -> rules.apply(Trees.plain(Json.parse(array)).valueStream())
                        .toList()
                        .toString()))
                .isEqualTo(orFailure(() -> rules.apply(Trees.plain(Json.parse(array)))
                        .valueStream()
                        .toList()
                        .toString()));
    }

    /** Expressions for a group of records that read some of their fields, with {@code R} for one such field. */
    private static final List<String> OF_GROUP = List.of(
            "length",
            ".[0] | R",
            "map(R)",
            ".[1:] | map(R)",
            "map(select(R) | R)",
            "[.[] | R]",
            "max_by(R) | R",
            "sort_by(R) | reverse | .[0] | R",
            "group_by(R) | map(map(R))",
            "unique_by(R) | length",
            "map(R // R)",
            "try (map(R) | add) catch .",
            ".[0] as $x | map([$x.a?, R])",
            "map(if R then R else R end)",
            "reduce (.[] | R) as $x ([]; [$x] + .)",
            "map(R == R)");

    private static final List<String> OF_RECORD = List.of(
            ".a?",
            ".b?",
            ".a?.b?",
            ".c?.a?.c?",
            "(.a? | try length)",
            "[.b?[]?]",
            "(.c? | try keys)",
            ".a?[0]?.b?",
            "(try .b.c catch .)",
            "(.a? | [.[]?.a?])",
            "(.c? | not)",
            "{x: .a?.a?}",
            "(.b? | try sort_by(.a) catch .)");

    private static final List<String> JMES_OF_RECORD = List.of(
            "a",
            "a.b",
            "c.a.c",
            "(a || b.c)",
            "(!b)",
            "a.*",
            "b[0].a",
            "b[*].a",
            "type(c)",
            "(a == b.a)",
            "a.[b]",
            "c[?a].b");

    @Property(seed = "10", tries = 600)
    void keepingOnlyTheFieldsThatAreReadChangesNoResult(@ForAll Random random) {
        boolean jq = random.nextInt(3) > 0;
        String shape = jq
                ? "group_by(R | type) | map([(" + pick(random, OF_GROUP) + "), (" + pick(random, OF_GROUP) + ")])"
                : pick(
                        random,
                        List.of(
                                "reverse(@)[?R].[R, R]",
                                "sort_by(reverse(@), &type(R))[*].{x: R}",
                                "[::-1] | max_by(@, &type(R)) | [R]"));
        String expression =
                Pattern.compile("R").matcher(shape).replaceAll(found -> pick(random, jq ? OF_RECORD : JMES_OF_RECORD));
        CollectionTransformation rules = CollectionTransformation.fromYaml(
                "pre: {rules: [{type: " + (jq ? "jq" : "jmes") + ", expression: '" + expression + "'}]}");
        String array = Stream.generate(() -> Json.write(QueryHarness.document(random)))
                .limit(random.nextInt(30))
                .collect(Collectors.joining(",", "[", "]"));

        assertThat(run(rules, array, anyOptions(random).allowNull()))
                .as(expression)
                .isEqualTo(whole(rules, array));
    }

    @Property(seed = "8", tries = 3000)
    void damagedInputIsRefusedAtTheSamePlaceOrReadAlike(@ForAll Random random) {
        RandomJson json = new RandomJson(random, true);
        String array = Stream.generate(() -> json.value(2))
                .limit(random.nextInt(12))
                .collect(Collectors.joining("," + json.space(), "[", "]"));
        StringBuilder text =
                new StringBuilder(("{\"p\":" + json.value(3) + ",\"rows\":" + array + ",\"q\":" + json.value(3) + "}")
                        .replaceAll("\\P{ASCII}", "x"));
        int at = random.nextInt(text.length());
        text.replace(
                at,
                random.nextInt(8) == 0 ? text.length() : at + 1,
                pick(random, List.of(",", "]", "}", "\"", "[", "x", " 1")));
        CollectionTransformation rules =
                CollectionTransformation.fromYaml("pre: {rules: [{type: jmes, expression: rows}]}");
        Function<RunOptions, String> outcome = options -> {
            try {
                return run(rules, text.toString(), options.from(Format.JSON).allowNull());
            } catch (DataException e) {
                return "fails: " + e.diagnostic().place();
            }
        };

        String streamed = outcome.apply(anyOptions(random));
        assertThat(streamed).as(text.toString()).isEqualTo(outcome.apply(RunOptions.defaults()));
        assertThat(streamed.replaceFirst("^fails: .*", "fails"))
                .isEqualTo(orFailure(() -> rules.applyToJson(text.toString())));
    }

    @Property(seed = "9", tries = 300)
    void theFirstBadRecordIsTheOneReported(@ForAll Random random, @ForAll boolean lines) {
        int bad = random.nextInt(200);
        String input = IntStream.range(0, 200)
                .mapToObj(i -> "{\n \"n\": \"" + (i == bad || (i > bad && i % 3 == 0) ? "x" : "") + i + "\"\n}")
                .collect(Collectors.joining(lines ? "\n" : ",\n", lines ? "\n" : "[\n", lines ? "" : "]"));
        CollectionTransformation rules = CollectionTransformation.fromYaml(
                "pre: {rules: [{type: jq, expression: '.[0:500]'}]}\nbucket: {values: {rules: [{pointer: /n, transformer: builtins.int}]}}");

        Diagnostic found = catchThrowableOfType(DataException.class, () -> run(rules, input, anyOptions(random)))
                .diagnostic();

        assertThat(found.place()).isEqualTo(new Place("in", 2 + 3L * bad, 0, bad + 1));
        assertThat(found.pointer()).isEqualTo("/n");
        assertThat(found.message()).contains("\"x" + bad + "\"");
    }

    @Test
    void aRecordIsReadUpToTheLimitAndRefusedBeyondIt() {
        CollectionTransformation rules = CollectionTransformation.builder().build();
        RunOptions options = RunOptions.defaults().maxRecordMegabytes(1);
        String fits = "[1,\"" + "x".repeat(999_998) + "\",2]";

        assertThat(run(rules, fits, options)).isEqualTo(fits);
        assertThatThrownBy(() -> run(rules, fits.replace("\",", "x\","), options))
                .hasMessageContaining("larger than 1 MB")
                .hasMessageContaining("record 2");
        assertThatThrownBy(() -> run(rules, "[\"" + "x".repeat(5_000_000), options))
                .hasMessageContaining("--max-record-mb");
    }

    @Test
    void keysThatAreIdsDoNotDisturbHeldRecords() {
        String input = IntStream.range(0, 30_000)
                .mapToObj(i -> "{\"id" + i + "\":{\"n\":" + i + "}}")
                .collect(Collectors.joining(",", "[", "]"));
        CollectionTransformation rules = CollectionTransformation.fromYaml(
                "pre: {rules: [{type: jq, expression: '[.] | .[0] | reverse | reverse | map(with_entries(.))'}]}");
        assertThat(run(rules, input, RunOptions.defaults().threads(3))).isEqualTo(input);
    }

    @Test
    void aRepeatedWrapperKeyIsAnError() {
        CollectionTransformation rules =
                CollectionTransformation.fromYaml("pre: {rules: [{type: jq, expression: .rows}]}");
        assertThatThrownBy(() -> run(rules, "{\"rows\":[1],\"rows\":[2]}", RunOptions.defaults()))
                .hasMessageContaining("\"rows\" comes a second time");
    }
}
