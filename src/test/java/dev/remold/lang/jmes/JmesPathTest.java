package dev.remold.lang.jmes;

import static dev.remold.lang.QueryHarness.outcome;
import static dev.remold.lang.QueryHarness.pick;
import static dev.remold.lang.QueryHarness.streamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Ordering;
import dev.remold.lang.QueryHarness;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JmesPathTest {
    private static JsonNode run(String expression, String input) {
        return streamed(JmesPath.compile(expression), Json.parse(input));
    }

    @Test
    void passesTheComplianceSuite() throws IOException {
        List<String> failed = new ArrayList<>();
        int count = 0;
        try (Stream<Path> files = Files.list(QueryHarness.suite("jmespath"))) {
            for (Path file : files.toList()) {
                for (JsonNode group : Json.parse(Files.readString(file))) {
                    for (JsonNode test : group.get("cases")) {
                        count++;
                        if (!passes(test, group.get("given"))) {
                            failed.add(Json.write(test));
                        }
                    }
                }
            }
        }
        assertThat(failed).isEmpty();
        assertThat(count).isEqualTo(892);
    }

    private static boolean passes(JsonNode test, JsonNode given) {
        try {
            JsonNode result = streamed(JmesPath.compile(test.get("expression").asText()), given);
            return test.has("result") && Ordering.equal(result, test.get("result"));
        } catch (RuleException e) {
            return test.has("error");
        } catch (DataException e) {
            return test.path("error").asText().equals("invalid-type");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            [?@ > `9007199254740992`] => [9007199254740993,9007199254740992] => [9007199254740993]
            [?@ == `1`] => [1.0,true,"1",1] => [1.0,1]
            sum(@) => [9223372036854775807,1,100000000000000000000] => 109223372036854775808
            sum(@) => [1,0.5] => 1.5
            avg(@) => [1,3] => 2.0
            max(@) => [1e2,100,7] => 1e2
            [*].abs(@) => [-1.50,-9223372036854775808,2.0] => [1.5,9223372036854775808,2.0]
            [*].ceil(@) => [1.0000000000000000001,-0.5] => [2,0]
            length(@) => "a😀" => 2
            reverse(@) => "a😀" => "😀a"
            sort(@) => ["😀","ﬁ"] => ["ﬁ","😀"]
            sort_by(@, &a)[*].b => [{"a":2,"b":1},{"a":1.0,"b":2},{"a":1,"b":3}] => [2,3,1]
            [?@ < '2021'] => ["2020-05",3,"2022"] => ["2020-05"]
            map(&to_number(@), @) => [" +007",".5","5.","1_0","-1E2","1.50"] => [7,0.5,5.0,10,-100.0,1.5]
            map(&to_number(@), @) => ["nan","","-",".","1e","1_","0x1"] => [null,null,null,null,null,null,null]
            to_number(@) => "0.12345678901234567890123" => 0.12345678901234567890123
            [?a == `x`].b => [{"a":"x","b":1.10}] => [1.10]
            a.*.b.c => {"a":{"x":{"b":{"c":1}}}} => [1]
            [*].{x: a}.x => [{"a":1}] => [1]
            [99999999999999999999] => [1] => null
            [::-99999999999999999999] => [1,2] => [2]
            """)
    void evaluates(String expression, String input, String result) {
        assertThat(Json.write(run(expression, input))).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            [?lenght(a)] => did you mean "length"?
            length(a, b) => takes 1 argument, found 2
            sort_by(@, a) => needs "&" before argument 2
            abs(&a) => takes no argument that starts with
            [?a > 20] => backticks
            [?a = b] => compare with "=="
            [?!a.b] => !(a.b)
            [::0] => cannot be 0
            `[1,` => not valid JSON
            first-name => double quotes
            """)
    void refusesOnLoading(String expression, String message) {
        assertThatThrownBy(() -> JmesPath.compile(expression))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll(message, "^");
    }

    @Test
    void reportsEveryWrongCall() {
        RuleException failure = catchThrowableOfType(RuleException.class, () -> JmesPath.compile("[foo(a), abs()]"));
        assertThat(failure.diagnostics())
                .extracting(each -> each.excerpt().start())
                .containsExactly(1, 9);
    }

    @Test
    void pointsAtTheCallThatGotAWrongValue() {
        assertThatThrownBy(() -> run("[?starts_with(a, 'x')]", "[{\"a\":36}]"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("starts_with() expected a string, found the number 36", "^^^");
        assertThat(outcome(() -> run("sum(@)", "[1e308,1e308]"))).isEqualTo("error");
        assertThat(outcome(() -> run("to_number(@)", "\"1e-99999999999\""))).isEqualTo("error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "[", "!", "a[*].", "abs(", "a==", "{a:", "*.", "[?"})
    void refusesEndlessNesting(String opening) {
        assertThatThrownBy(() -> JmesPath.compile(opening.repeat(50_000))).hasMessageContaining("nests more than");
    }

    @Test
    void takesLongFlatExpressions() {
        assertThat(run("b||".repeat(5000) + "a" + "|@".repeat(5000), "{\"a\":1}")
                        .intValue())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            a.b[?c].{d: d} => Member Member PerRecord
            [].x | map(&y, @) => PerRecord PerRecord PerRecord
            [:10].x => Ordered PerRecord
            length(a[?b]) => Member PerRecord Fold
            [?a] | [0] => PerRecord Fold
            sort_by(a, &b)[-2:] => Member Sorting Fold PerRecord
            max_by(@, &b) => Fold
            sum([*].a) => PerRecord Ordered Fold
            [::-2] => Positional PerRecord
            """)
    void streamsWhatItCan(String expression, String kinds) {
        assertThat(QueryHarness.kinds(JmesPath.compile(expression))).isEqualTo(kinds);
    }

    @Test
    void plannedStepsEqualTheUnsplitExpression() {
        Random random = new Random(7);
        int found = 0;
        for (int i = 0; i < 20_000; i++) {
            String expression = expression(random, 2);
            JsonNode document = QueryHarness.document(random);
            String expected = outcome(() -> Parser.parse(expression).evaluate(document));
            assertThat(outcome(() -> streamed(JmesPath.compile(expression), document)))
                    .as("%s on %s", expression, document)
                    .isEqualTo(expected);
            found += expected.length() > "error".length() ? 1 : 0;
        }
        assertThat(found).isGreaterThan(2000);
    }

    private static String expression(Random random, int depth) {
        if (depth == 0) {
            return pick(random, "a", "b", "@", "`1`", "'a'");
        }
        StringBuilder text = new StringBuilder(
                pick(random, "a", "@", "[*]", "[]", "[?%]", "*", "map(&%, %)", "length(%)", "to_array(%)", "(% || %)"));
        for (int i = random.nextInt(3); i > 0; i--) {
            text.append(
                    random.nextBoolean()
                            ? pick(random, ".a", ".b", ".*", ".{x: %}", ".[%, %]", " | %", " | length(@)", "[?% != %]")
                            : pick(
                                    random, "[*]", "[]", "[0]", "[2]", "[-1]", "[-3]", "[1:]", "[:2]", "[::2]",
                                    "[-2:]"));
        }
        for (int at = text.indexOf("%"); at >= 0; at = text.indexOf("%")) {
            text.replace(at, at + 1, expression(random, random.nextInt(depth)));
        }
        return text.toString();
    }
}
