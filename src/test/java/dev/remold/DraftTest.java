package dev.remold;

import static dev.remold.ProfileTest.profile;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.ExtendedJson;
import dev.remold.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DraftTest {
    /** What each date of {@link MessyRecords} may become. */
    private static final Map<String, List<String>> DATES = Map.of(
            "2020-02-01", List.of("2020-02-01T00:00:00"),
            "13/02/2020", List.of("2020-02-13T00:00:00"),
            "02/13/2020", List.of("2020-02-13T00:00:00"),
            "Feb 1, 2020", List.of("2020-02-01T00:00:00"),
            "01/02/2020", List.of("2020-02-01T00:00:00", "2020-01-02T00:00:00"),
            "1970-01-01T00:00:01.500Z", List.of("1970-01-01T00:00:01.500000+00:00"));

    private static String settled(String dump) {
        return CollectionTransformation.fromYaml(profile(dump).suggestRules()).applyToJson(dump);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    [{"a":1},{"a":"n/a"}]                        | [{"a":"1"},{"a":"n/a"}]
                    [{"a":1},{"a":2},{"a":"n/a"}]                | [{"a":1},{"a":2},{"a":null,"a_text":"n/a"}]
                    [{"a":"1"},{"a":"2"},{"a":""}]               | [{"a":1},{"a":2},{"a":null}]
                    [{"a":1},{"a":2},{"a":"2b"}]                 | [{"a":"1"},{"a":"2"},{"a":"2b"}]
                    [{"a":1.5},{"a":"9007199254740993"}]         | [{"a":1.5},{"a":9007199254740993}]
                    [{"a":"12.50"},{"a":"3"},{"a":null}]         | [{"a":12.50},{"a":3},{"a":null}]
                    [{"a":"007"},{"a":8}]                        | [{"a":"007"},{"a":"8"}]
                    [{"a":"1.10"},{"a":"1.1"}]                   | [{"a":"1.10"},{"a":"1.1"}]
                    [{"a":"true"},{"a":false}]                   | [{"a":true},{"a":false}]
                    [{"a":"13/02/2020"},{"a":"01/02/2020"}]      | [{"a":"2020-02-13T00:00:00"},{"a":"2020-02-01T00:00:00"}]
                    [{"a":"02.13.2020"},{"a":"01.02.2020"}]      | [{"a":"2020-02-13T00:00:00"},{"a":"2020-01-02T00:00:00"}]
                    [{"a":"01/02/2020"},{"a":"03/04/2020"}]      | [{"a":"01/02/2020"},{"a":"03/04/2020"}]
                    [{"a":"13/02/2020"},{"a":"02/13/2020"}]      | [{"a":"13/02/2020"},{"a":"02/13/2020"}]
                    [{"a":[1]},{"a":2},{"a":null},{}]            | [{"a":[1]},{"a":[2]},{"a":null},{}]
                    [{"a":[1],"b":{"a":3}},{"a":2}]              | [{"a":[1],"b":{"a":3}},{"a":[2]}]
                    [{"a":[{"n":1}]},{"a":{"n":"x"}}]            | [{"a":[{"n":"1"}]},{"a":[{"n":"x"}]}]
                    [{"a":{"value":1}},{"a":2}]                  | [{"a":{"value":1}},{"a":{"value_2":2}}]
                    [{"id ":1},{"id":2}]                         | [{"id":1},{"id":2}]
                    [{"id ":1,"id":2,"ID":3,"":4}]               | [{"id_2":1,"id":2,"ID_3":3,"unnamed":4}]
                    [{"a":{"$numberLong":"5"}},{"a":"x"}]        | [{"a":"5"},{"a":"x"}]
                    [{"a":{"$oid":"x"},"b":{"$numberInt":"5"}}]  | [{"a":{"$oid":"x"},"b":{"$numberInt":"5"}}]
                    {"ok":true,"rows":[{"a":1},null,5]}          | [{"a":1},{"value":5}]
                    {"_id":1,"a":[[1],2]}                        | {"_id":1,"a":[[1],[2]]}
                    []                                           | []
                    """)
    void settles(String dump, String expected) {
        assertThat(settled(dump)).isEqualTo(expected);
    }

    @Test
    void prefersPlainRulesToJq() {
        assertThat(profile("[{\"a \":[1],\"b\":{},\"c\":[1,\"x\"]},{\"a \":1,\"b\":1}]")
                        .suggestRules())
                .contains("{old: 'a ', new: a}", "convert_list:", "{name: b, wrapper_name: value}", "each: /c/*")
                .doesNotContain("jq");
    }

    @Test
    void turnsAnObjectWithIdsForKeysIntoRecords() {
        String dump = IntStream.range(0, 60)
                .mapToObj(i -> "\"u" + i + "\":{\"n\":\"" + i + "\"}")
                .collect(joining(",", "{", "}"));
        assertThat(settled(dump)).startsWith("[{\"key\":\"u0\",\"value\":{\"n\":0}},");
    }

    @Test
    void keepsEveryValueAndLeavesNoConflictUnmentioned() {
        for (int seed = 0; seed < Integer.getInteger("seeds", 300); seed++) {
            String dump = new MessyRecords(seed).dump(12);
            check(
                    dump,
                    dump.startsWith("[") ? Json.parse(dump) : Json.parse(dump).path("the rows"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"grades", "products", "restaurant"})
    void settlesRealDumps(String name) throws IOException {
        Path file = Path.of("../shared/dumps", name + ".json");
        assumeTrue(Files.exists(file));
        String dump = Files.readString(file).lines().collect(joining(",", "[", "]"));
        check(dump, Json.parse(dump));
        assertThat(profile(settled(dump)).toTable()).contains(" 0 conflicts");
    }

    private static void check(String dump, JsonNode records) {
        String draft = profile(dump).suggestRules();
        String context = dump + "\n" + draft;
        assertThat(context).satisfies(unused -> {
            String result = CollectionTransformation.fromYaml(draft).applyToJson(dump);
            List<JsonNode> before = records.valueStream()
                    .map(ExtendedJson::toPlain)
                    .filter(record -> !record.isNull())
                    .toList();
            JsonNode after = Json.parse(result);
            assertThat(after).hasSameSizeAs(before);
            for (int i = 0; i < before.size(); i++) {
                checkKept(leaves(before.get(i), new ArrayList<>()), leaves(after.get(i), new ArrayList<>()));
            }
            checkSettled(profile(result));
        });
    }

    /** Only conflicts within text may remain, and a second draft must have no enabled rule for them. */
    private static void checkSettled(Profile result) {
        for (CollectionProfile.Field field : result.collections().get(0).fields()) {
            assertThat(field.conflicts().keySet())
                    .as(field.path())
                    .isSubsetOf("dates as text", "date text or other text", "number text or other text");
        }
        assertThat(result.suggestRules().lines().filter(line -> line.strip().startsWith("- ")))
                .allMatch(rule -> rule.contains("disabled: true"));
    }

    /** The scalars and empty containers, in order, with text that was moved aside back in its place. */
    private static List<JsonNode> leaves(JsonNode value, List<JsonNode> leaves) {
        if (value.isEmpty()) {
            leaves.add(value);
        }
        if (value.isArray()) {
            value.forEach(element -> leaves(element, leaves));
        }
        value.forEachEntry((key, member) -> {
            if (!key.endsWith("_text")) {
                leaves(member.isNull() && value.has(key + "_text") ? value.get(key + "_text") : member, leaves);
            }
        });
        return leaves;
    }

    private static void checkKept(List<JsonNode> before, List<JsonNode> after) {
        assertThat(after).hasSameSizeAs(before);
        for (int i = 0; i < before.size(); i++) {
            JsonNode was = before.get(i);
            JsonNode is = after.get(i);
            if (was.isNumber()) {
                assertThat(new BigDecimal(is.asText())).isEqualByComparingTo(was.decimalValue());
            } else if (is.isNull()) {
                assertThat(Json.write(was)).isIn("null", "\"\"");
            } else if (!DATES.getOrDefault(was.asText(), List.of()).contains(is.asText())) {
                assertThat(is.isTextual() ? is.textValue() : Json.write(is)).isEqualTo(Json.textForm(was));
                assertThat(was.isNull()).isFalse();
            }
        }
    }
}
