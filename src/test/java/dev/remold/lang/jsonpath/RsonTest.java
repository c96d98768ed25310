package dev.remold.lang.jsonpath;

import static dev.remold.lang.QueryHarness.outcome;
import static dev.remold.lang.QueryHarness.pick;
import static dev.remold.lang.QueryHarness.streamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Ordering;
import dev.remold.lang.Outputs;
import dev.remold.lang.QueryHarness;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RsonTest {
    @Test
    void passesTheComplianceSuiteAndRefusesItsFilters() throws IOException {
        JsonNode tests = Json.parse(Files.readString(QueryHarness.suite("jsonpath-cts.json")))
                .get("tests");
        Map<String, Integer> counts = new TreeMap<>();
        for (JsonNode test : tests) {
            counts.merge(verdict(test), 1, Integer::sum);
        }
        assertThat(counts).isEqualTo(Map.of("matched", 167, "invalid", 154, "filter", 382));
    }

    private static String verdict(JsonNode test) {
        String query = test.get("selector").asText();
        try {
            JsonNode matches = streamed(Rson.compile(query, Outputs.ALL), test.path("document"));
            JsonNode allowed = test.has("result") ? JsonArray.wrap(test.get("result")) : test.path("results");
            return allowed.valueStream().anyMatch(each -> Ordering.equal(each, matches)) ? "matched" : query;
        } catch (RuleException e) {
            if (e.getMessage().contains("type: jsonpath") && query.contains("?")) {
                return "filter";
            }
            return test.has("invalid_selector") ? "invalid" : query;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            $.a['b'] => ONE => {"a":{"b":1.50}} => 1.50
            $.a.b => ONE => [1] => null
            $ => ONE => [1,null] => [1,null]
            $ => ALL => [1] => [[1]]
            $.a => ALL => {"a":null} => [null]
            $.a => ALL => {} => []
            $[*] => ONE => [1,null] => 1
            $[*] => ONE => [null,2] => error
            $[*] => FIRST => [1,2] => 1
            $..a => ALL => [{"b":{"a":1},"a":2}] => [2,1]
            $[::-2,0] => ALL => [1,2,3] => [3,1,1]
            """)
    void evaluates(String query, Outputs outputs, String input, String result) {
        assertThat(outcome(() -> streamed(Rson.compile(query, outputs), Json.parse(input))))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            $[?@.a] => type: jsonpath
            $.a.length() => type: jsonpath
            records => starts at the root
            $.first-name => ['my key']
            $[01] => leading zeros
            $['a => never closed
            """)
    void refusesOnLoading(String query, String message) {
        assertThatThrownBy(() -> Rson.compile(query, Outputs.ONE))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll(message, "^");
    }

    @Test
    void streamsWhatItCan() {
        assertThat(QueryHarness.kinds(Rson.compile("$.a.b", Outputs.ONE))).isEqualTo("Member Member");
        assertThat(QueryHarness.kinds(Rson.compile("$.a[*].x", Outputs.ALL))).isEqualTo("Member PerRecord");
        assertThat(QueryHarness.kinds(Rson.compile("$..x", Outputs.ALL))).isEqualTo("PerRecord");
    }

    @Test
    void plannedStepsEqualTheUnsplitQuery() {
        Random random = new Random(11);
        for (int i = 0; i < 10_000; i++) {
            String query = Stream.generate(() -> pick(random, ".a", ".b", ".*", "..a", "..*", "[1:]", "[0,'a']"))
                    .limit(random.nextInt(4))
                    .collect(Collectors.joining("", "$", ""));
            JsonNode document = QueryHarness.document(random);
            List<JsonNode> matches = Segment.matches(RsonParser.parse(query), document);
            assertThat(Json.write(streamed(Rson.compile(query, Outputs.ALL), document)))
                    .as(query)
                    .isEqualTo(Json.write(JsonArray.copyOf(matches)));
            assertThat(Json.write(streamed(Rson.compile(query, Outputs.FIRST), document)))
                    .as(query)
                    .isEqualTo(matches.isEmpty() ? "null" : Json.write(matches.get(0)));
        }
    }
}
