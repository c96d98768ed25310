package dev.remold.lang.jsonpath;

import static dev.remold.lang.QueryHarness.outcome;
import static dev.remold.lang.QueryHarness.pick;
import static dev.remold.lang.QueryHarness.streamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Ordering;
import dev.remold.lang.QueryHarness;
import dev.remold.spi.RuleException;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JaywayTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            $.a.b => {"a":{"b":1.50}} => 1.50
            $.a[3] => {"a":[1]} => null
            $.a[*].b => {} => []
            $[*] => 7 => []
            $ => null => null
            a.$oid => {"a":{"$oid":"x"}} => "x"
            $['it\\'s ]'][0] => {"it's ]":[1e2]} => 1e2
            $[?(@ > 9007199254740992)] => [9007199254740993,9007199254740992] => [9007199254740993]
            $[?(@ in [100000000000000000001])] => [100000000000000000001,1e20] => [100000000000000000001]
            $[?(@ == 1e+2)] => [100,1] => [100]
            $[?(@.a&&@.b)].a => [{"a":1,"b":null},{"a":2}] => [1]
            $[?(!@.b)].a => [{"a":1,"b":null},{"a":2}] => [2]
            $[?(@['x y']['a=b'] == 'f(x)]')].n => [{"x y":{"a=b":"f(x)]"},"n":1}] => [1]
            $[?(@.a == [1, {'b': 2.0}])].n => [{"a":[1.0,{"b":2}],"n":1},{"a":[1],"n":2}] => [1]
            $[?(@.t contains '$')].n => [{"t":["$",{}],"n":1},{"t":[],"n":2}] => [1]
            $[?(@ IN ['a', "b'"])] => ["a","b'","c"] => ["a","b'"]
            $[?(@ =~ /a[.)']\\/.*/i)] => ["A./","b"] => ["A./"]
            $[?(@.t.length() > 1)].t[0] => [{"t":[1,2]},{"t":[3]}] => [1]
            $[?(@.t[?(@ > 1)] empty false)].t => [{"t":[1,2]},{"t":[0]}] => [[1,2]]
            $[?(@ empty true)] => [{}] => error
            $.a[?(@ > $.least)] => {"a":[1,3],"least":2} => [3]
            $..[?(@.a != 1)].b => [{"a":2,"b":"x"},{"a":1,"b":"y"}] => ["x"]
            $[*]['a','b'] => [{"a":1.0,"c":2}] => [{"a":1.0}]
            $[0:-1] => [1,2,3] => [1,2]
            $.max() => [-2.50,-3] => -2.50
            $.sum() => [9007199254740993,null,1] => 9007199254740994
            $.sum() => [1,"2"] => error
            $.sum($.a[*].n, 4) => {"a":[{"n":1},{"n":2}]} => 7
            $..n.avg() => {"a":[{"n":1},{"n":2}]} => 1.5
            $..a.length() => {"x":{"a":[1,2]}} => 2
            $.x..a.length() => {"x":{"a":[1,2]}} => [2]
            $[*].length() => [[1,2],{"a":1},"s"] => [2,1,null]
            $.stddev() => [1,3] => 1.0
            $.keys() => {"b":1,"a":2} => ["b","a"]
            $.a.last() => {"a":[7]} => 7
            $.index(-2) => [7,8] => 7
            $.concat($.a, "-", $.b) => {"a":"x","b":2} => "x-2"
            """)
    void evaluates(String path, String input, String result) {
        assertThat(outcome(() -> streamed(Jayway.compile(path), Json.parse(input))))
                .isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            $[0:4:2] => ignores the step
            $[1:-1] => misreads a slice
            $.a[0]x => expected "." or "["
            $.a,b => ['my key']
            $.a.lenght() => did you mean "length"?
            $.a.append(1) => would change
            $.a.first().b => the end after a function
            $..[0].a.b => loses matches
            $[?@.a] => [?(condition)]
            $[?(@.a = 1)] => expected an operator
            $[?(@.a contans 1)] => did you mean "contains"?
            $[?(!@.a == 1)] => ignores a "!"
            $[?(@.a[?(@.b)])] => empty false
            $[?($.a)] => can stand alone
            $[?(@.a in 'x')] => the same answer
            $[?(@.a[*] == 1)] => the same answer
            $[?(@.a in ['$'])] => takes this string for a path
            $[?(@.a.max() < 0)] => inside a filter
            $[?(@.a =~ /(/)] => not a valid pattern
            $..[?(@ > 1)] => tests only objects
            $['\\d'] => unknown escape
            """)
    void refusesOnLoading(String path, String message) {
        assertThatThrownBy(() -> Jayway.compile(path))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll(message, "^");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "@[?(", "["})
    void refusesEndlessNesting(String opening) {
        assertThatThrownBy(() -> Jayway.compile("$[?(" + opening.repeat(50_000)))
                .hasMessageContaining("nests more than");
    }

    @Test
    void streamsWhatItCan() {
        assertThat(QueryHarness.kinds(Jayway.compile("$.a[?(@.b == '$')].c"))).isEqualTo("Member PerRecord");
        assertThat(QueryHarness.kinds(Jayway.compile("$.a[?(@.b == $.c)]"))).isEqualTo("Whole");
    }

    @Test
    void plannedStepsAgreeWithJaywayOnItsOwn() {
        Random random = new Random(13);
        int found = 0;
        for (int i = 0; i < 5000; i++) {
            String path = Stream.generate(() -> part(random))
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining("", "$", ""));
            JsonNode document = QueryHarness.document(random);
            if (document.isContainerNode()) {
                JsonNode expected = plainJayway(path, Json.write(document));
                JsonNode actual = streamed(Jayway.compile(path), document);
                assertThat(Ordering.equal(actual, expected))
                        .as("%s on %s gave %s, not %s", path, document, actual, expected)
                        .isTrue();
                found += actual.isEmpty() ? 0 : 1;
            }
        }
        assertThat(found).isGreaterThan(800);
    }

    @Test
    void shortcutsAgreeWithJayway() {
        Random random = new Random(14);
        String[] values = {
            "1",
            "1.0",
            "2",
            "-0.0",
            "0",
            "1e2",
            "9007199254740993",
            "9007199254740992",
            "\"1\"",
            "\"x\"",
            "\"\"",
            "\"$.a\"",
            "\"it's (,]\"",
            "\"\\\\ é\"",
            "\" x \"",
            "null",
            "true"
        };
        String[] members = {".a", ".b", ".a.b", "['a b']", "['a,b']", "['']", "['é\\'']", ".*"};
        for (int i = 0; i < 4000; i++) {
            Supplier<String> test = () -> "@" + pick(random, "", ".a", ".b", members[random.nextInt(7)]) + " "
                    + pick(random, "==", "!=", "<", "<=", ">", ">=") + " " + values[random.nextInt(15)];
            String filter = "?(" + test.get()
                    + pick(random, "", " && " + test.get(), " || !(" + test.get() + ") && " + test.get()) + ")";
            String path =
                    "$[" + pick(random, "*", filter, filter, filter) + "]" + pick(random, "", pick(random, members));
            Supplier<String> value = () -> pick(random, values);
            String record = "{\"a\":%s,\"b\":%s,\"a b\":%s,\"a,b\":%<s,\"\":%<s,\"é'\":%<s}"
                    .formatted(
                            pick(random, value.get(), value.get(), "{\"b\":1}", "[{\"b\":1}]"),
                            value.get(),
                            value.get());
            JsonNode document = Json.parse("[" + record + "," + value.get() + ",[" + record + "],{}]");
            JaywayQuery query = new JaywayQuery(new JaywayParser(path).parse());
            assertThat(outcome(() -> streamed(Jayway.compile(path), document)))
                    .as("%s on %s", path, document)
                    .isEqualTo(outcome(() -> query.applyToDocument(document)));
        }
    }

    private static String part(Random random) {
        String test = pick(random, "@.a", "!@.b", "@.a > 0", "@ != 'a'", "@.b in [1, 'b']", "@.a == $.b", "@ size 3");
        return random.nextInt(3) == 0
                ? "[?(" + test + pick(random, "", " || @.c == null", " && !(@.c === true)") + ")]"
                : pick(random, ".a", ".b", "[*]", ".*", "..a", "[0]", "[-1]", "[1:]", "[:-1]", "[0,2]", "['a','c']");
    }

    private static JsonNode plainJayway(String path, String document) {
        try {
            Object result = JsonPath.read(document, path);
            return JaywayValues.toNode(result);
        } catch (InvalidPathException notFound) {
            return JsonPath.isPathDefinite(path) ? NullNode.instance : JsonArray.empty();
        }
    }
}
