package dev.remold.lang.jq;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.lang.Outputs;
import dev.remold.lang.QueryHarness;
import dev.remold.spi.DataException;
import dev.remold.spi.Step;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static List<Step> plan(String program, Outputs outputs) {
        return Jq.compile(program, outputs, Programs.NOTHING);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            .                                        => PerRecord
            .[] |= (.a += 1)                         => PerRecord
            .[].a |= tostring                        => PerRecord
            (.[] | select(.a) | .b) = 1              => PerRecord
            del(.[].a, .[].b)                        => PerRecord
            map_values(.a)                           => PerRecord
            .page.rows | map(select(.a)) | [.[].b[]] => Member Member PerRecord PerRecord
            [.rows[] | .a]                           => Member PerRecord
            def f(g): map(g); {a: 1} as $t | f($t)   => PerRecord
            .[2:5]                                   => Ordered
            map(.a) | add                            => PerRecord Ordered Fold
            group_by(.a) | map(length)               => Sorting PerRecord
            length                                   => Fold
            .[0]                                     => Fold
            .[].a = length                           => Whole
            .[-2:]                                   => Fold
            .[:-2]                                   => Positional
            reverse                                  => Positional
            .[1.5:]                                  => Whole
            {rows: .}                                => Whole
            """)
    void stagesGetTheKindThatNeedsLeastMemory(String program, String kinds) {
        assertThat(QueryHarness.kinds(plan(program, Outputs.ONE))).isEqualTo(kinds);
    }

    @Test
    void allOutputsStream() {
        assertThat(QueryHarness.kinds(plan(".rows[] | .a", Outputs.ALL))).isEqualTo("Member PerRecord");
    }

    @Test
    void plannedStepsGiveWhatTheWholeProgramGives() {
        Random random = new Random(7);
        RandomProgram generator = new RandomProgram(random);
        int succeeded = 0;
        for (int i = 0; i < 6000; i++) {
            StringJoiner program = new StringJoiner(" | ");
            for (int stage = random.nextInt(3); stage >= 0; stage--) {
                program.add(QueryHarness.pick(
                                random,
                                "map(F)",
                                ".[] |= F",
                                ".[]?.a? |= F",
                                "del(.[].a?, .[].b?)",
                                ".a",
                                ".[1:3]",
                                ".[-1]",
                                "length",
                                "sort_by(F)",
                                "group_by(F)",
                                "unique_by(F)",
                                "max_by(F)",
                                "min_by(F)",
                                "add",
                                ".[]",
                                "map(nan)",
                                "reduce (.[] | F) as $x ([]; . + [$x])",
                                "F")
                        .replace("F", "(try (" + generator.program().replace("{(", "{(tostring | [.] | ") + "))"));
            }
            JsonNode input = Json.parse(generator.value(3));
            for (Outputs outputs : Outputs.values()) {
                String expected = QueryHarness.outcome(() -> whole(program.toString(), outputs, input));
                assertThat(QueryHarness.outcome(() -> QueryHarness.streamed(plan(program.toString(), outputs), input)))
                        .as("%s | %s, outputs %s", input, program, outputs)
                        .isEqualTo(expected);
                succeeded += expected.equals("error") ? 0 : 1;
            }
        }
        assertThat(succeeded).isGreaterThan(4000);
    }

    private static JsonNode whole(String program, Outputs outputs, JsonNode input) {
        List<JsonNode> all = Programs.outputs(outputs == Outputs.FIRST ? "first(" + program + ")" : program, input);
        if (outputs == Outputs.ALL) {
            return JsonArray.copyOf(all);
        }
        if (all.isEmpty() || !all.subList(1, all.size()).stream().allMatch(JsonNode::isNull)) {
            throw new DataException("not one output");
        }
        return all.get(0);
    }
}
