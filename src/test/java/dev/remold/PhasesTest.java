package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhasesTest {
    private static final RunOptions OPTIONS = RunOptions.defaults().jsonLines();

    private static CollectionTransformation rules(String type, String expression) {
        return CollectionTransformation.fromYaml(
                "meta: {type: tikray-collection, version: 1}\npre: {rules: [{type: %s, expression: '%s'}]}"
                        .formatted(type, expression));
    }

    /** Three partitions in each phase. A key's first byte is its type, so its ranges are those of the types. */
    private static Summary runInParts(CollectionTransformation rules, List<String> records, ByteArrayOutputStream out) {
        Phases phases = Phases.of(rules, "in", OPTIONS);
        List<List<byte[]>> inputs = IntStream.range(0, 3)
                .mapToObj(i -> records.subList(i * records.size() / 3, (i + 1) * records.size() / 3).stream()
                        .map(text -> text.getBytes(UTF_8))
                        .toList())
                .toList();
        List<List<Partition.Counts>> counts = new ArrayList<>();
        for (int phase = 0; phase < phases.count(); phase++) {
            List<List<byte[]>> next = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            counts.add(new ArrayList<>());
            for (List<byte[]> input : inputs) {
                try (Partition part = phase == 0
                        ? phases.readRecords(input.iterator(), null)
                        : phases.gather(phase, input.iterator(), null)) {
                    if (phase == phases.count() - 1) {
                        part.writeTo(out, "out");
                    } else {
                        part.parcels(3, key -> key[0] / 3)
                                .forEachRemaining(
                                        parcel -> next.get(parcel.partition()).add(parcel.content()));
                    }
                    counts.get(phase).add(part.counts());
                }
            }
            inputs = next;
        }
        return phases.summarize("out", counts);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map(select(.n > 9) | .k, .n)",
                "sort_by(.k)",
                "unique_by(.k) | map(.n)",
                "group_by(.k) | map({k: .[0].k, all: map(.n)}) | sort_by(.all | length)",
                "map(.k = nan) | group_by(.k) | map(.[0])"
            })
    void partsGiveTheResultAndCountsOfOneRun(String expression) {
        Random random = new Random(1);
        List<String> keys = List.of("null", "true", "1", "1.0", "-2e3", "\"a\"", "\"é\"", "[1]", "{\"a\":1}");
        List<String> records = IntStream.range(0, 30_000)
                .mapToObj(n -> "{\"k\":" + keys.get(random.nextInt(keys.size())) + ",\"n\":" + n + "}")
                .toList();
        CollectionTransformation rules = rules("jq", expression);
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Source source =
                Source.of(new ByteArrayInputStream(String.join("\n", records).getBytes(UTF_8)), "in");
        Summary expected = rules.run(source, Target.of(whole, "out"), OPTIONS);

        ByteArrayOutputStream parts = new ByteArrayOutputStream();
        assertThat(runInParts(rules, records, parts)).isEqualTo(expected);
        assertThat(parts.toByteArray()).isEqualTo(whole.toByteArray());
    }

    @Test
    void keysOfTwoTypesAreRefusedAlthoughTheyNeverMeet() {
        List<String> records = List.of("{\"k\":1}", "{\"k\":2}", "{\"k\":\"a\"}");
        assertThatThrownBy(() -> runInParts(rules("jmes", "sort_by(@, &k)"), records, new ByteArrayOutputStream()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("pre rule 1 (jmes)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"length", ".[:5]", "reverse", "max_by(.n)", "transpose"})
    void aRuleThatNeedsAllRecordsIsRefusedByName(String expression) {
        assertThatThrownBy(() -> Phases.of(rules("jq", "map(.a) | " + expression), "in", OPTIONS))
                .isInstanceOf(RuleException.class)
                .hasMessageStartingWith("pre rule 1 (jq) cannot be distributed: `" + expression + "`");
    }

    @Test
    void onlyPlainJsonLinesAreDivisible() {
        Phases phases = Phases.of(rules("jq", "."), "in", RunOptions.defaults());
        byte[] lines = "{\"a\":1}\n{\"a\":2}\n{\"a".getBytes(UTF_8);
        assertThat(phases.isDivisible("s3a://b/export.json", lines)).isTrue();
        assertThat(phases.isDivisible("a.jsonl.gz", lines)).isFalse();
        assertThat(phases.isDivisible("a.csv", lines)).isFalse();
        assertThat(phases.isDivisible("a.json", "[\n{}\n,{".getBytes(UTF_8))).isFalse();
        assertThat(phases.isDivisible("a.json", "{\"a\":[\n{}".getBytes(UTF_8))).isFalse();
        assertThat(phases.isDivisible("a.jsonl", "{\"remold_reject\":1,\"text\":\"1\"}\n".getBytes(UTF_8)))
                .isFalse();
    }
}
