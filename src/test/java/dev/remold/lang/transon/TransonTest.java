package dev.remold.lang.transon;

import static dev.remold.lang.QueryHarness.outcome;
import static dev.remold.lang.QueryHarness.pick;
import static dev.remold.lang.QueryHarness.streamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.convert.YamlReader;
import dev.remold.json.Json;
import dev.remold.lang.QueryHarness;
import dev.remold.spi.Converter;
import dev.remold.spi.RuleException;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransonTest {
    private static JsonNode template(String yaml) {
        return YamlReader.toJson(YamlReader.compose(yaml, 1000), true);
    }

    private static String run(JsonNode template, String input) {
        return outcome(() -> Transon.converter(template, "template").convert(Json.parse(input)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {$: attr, names: [a, -1, 0]} => {"a":["x","\uD83D\uDE00z"]} => "\uD83D\uDE00"
            {$: attr, name: a, default: 1} => {"a":null} => null
            {$: attr, names: [a, b], default: 1} => {"a":null} => error
            {$: attr, name: 0, default: 1} => {"0":2} => 1
            {x: [{$: attr, name: a}]} => {} => error
            {$: object, fields: {$: 1, b: {$: attr, name: b}}} => {} => {"$":1}
            {$: map, key: {$: item}, value: {$: index}} => [1.5,null,1.5] => {"1.5":2,"null":1}
            {$: map, items: [{$: item}, {$: get, name: x}]} => [1,2] => [1,2]
            {$: map, item: {$: item}} => {"a":1} => error
            {$: chain, funcs: [{$: attr, name: a}, {$: attr, name: b}, {$: parent}]} => {"a":{"b":1}} => {"b":1}
            [{$: chain, funcs: [{$: set, name: a}, 5, {$: set, name: b}]}, {$: get, name: a}, {$: get, name: b, default: 0}] => 1 => [5,1,0]
            {$: split, sep: [0, 0]} => [1,0,0,0,2,0,0] => [[1],[0,2],[]]
            {$: zip, items: [ab, {$: this}]} => {"x":1,"y":2,"z":3} => [["a","x"],["b","y"]]
            {$: switch, key: {$: this}, cases: {1: number, "1": text}} => 1.0 => "number"
            {$: switch, key: {$: this}, cases: {1: number, "1": text}} => "1" => "text"
            {$: expr, op: '==', values: [[{$: get, name: a}], [{$: get, name: b}]]} => 0 => true
            {$: expr, op: '<', value: {$: get, name: a}} => 0 => error
            {$: expr, op: mul, value: 9223372036854775807} => 2 => 18446744073709551614
            {$: expr, op: mod, value: -30000000000} => 7 => -29999999993
            {$: expr, op: mod, value: 2.5} => -1 => 1.5
            {$: expr, op: div, value: true} => 4 => 4.0
            {$: expr, op: mul, value: 1.0e+308} => 10 => error
            {$: expr, op: mul, value: 99999999999} => "ab" => error
            {$: call, name: unique} => [1,true,1.0,"1",null,null] => [1,"1",null]
            {$: call, name: sum} => [0.1,0.2,0.3] => 0.6000000000000001
            {$: call, name: sorted} => [1,true] => error
            {$: call, name: min, values: [{$: this}, null]} => [] => null
            {$: call, name: slice, values: [{$: this}, -2, null]} => "a\uD83D\uDE00c" => "\uD83D\uDE00c"
            {$: call, name: b64decode} => "YQ" => error
            {$: call, name: b64decode} => "/w==" => error
            {$: call, name: uuid5, values: [dns, {$: this}]} => "python.org" => "886313e1-3b8a-5372-9b90-0c9aee199e5d"
            {$: call, name: from_epoch} => -0.5 => "1970-01-01T00:00:00Z"
            {$: call, name: from_epoch} => 1e15 => error
            {$: call, name: to_epoch, values: [{$: this}, '%Y-%m-%d %z']} => "1970-1-2 +01:00" => 82800
            {$: call, name: regex_match, values: [{$: this}, '(?x) (a) # (c \\n']} => "ba" => ["a"]
            {$: call, name: regex_match, values: [{$: this}, '(?P<a_1>\\w)(x)?(?P=a_1)\\Z']} => "\u00E9\u00E9" => ["\u00E9",null]
            {$: call, name: regex_replace, values: [{$: this}, '', '-']} => "\uD83D\uDE00" => "-\uD83D\uDE00-"
            {$: call, name: regex_replace, values: [{$: this}, '^|a', '-']} => "aba" => "--b-"
            {$: format, pattern: '{a[0]!r:>5}{{{b}}}'} => {"a":["x"],"b":null} => "  'x'{null}"
            {$: format, pattern: '{:{}.1f}|{:#010_x}|{:08,d}'} => [2.25,5,255,1234] => "  2.2|0x000_00ff|0,001,234"
            {$: format, pattern: '{0:g} {0:.2} {0:.0%} {0:+.1E}'} => 1234567.0 => "1.23457e+06 1.2e+06 123456700% +1.2E+06"
            {$: format, pattern: '{}', value: [{$: attr, name: a}], default: none} => {} => "none"
            {$: format, pattern: '{:d}'} => 1.5 => error
            """)
    void evaluates(String template, String input, String result) {
        assertThat(run(template(template), input)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {a: [{$: atr, name: a}]} => template.a[0].$ => did you mean "attr"?
            {$: attr, name: a, defualt: 1} => template.defualt => did you mean "default"?
            {$: map, key: a} => template => is missing
            {$: map, item: 1, items: []} => template => together
            {$: map, items: 1} => template.items => expected a list
            {$: chain, funcs: [1, {$: call, name: uper}]} => template.funcs[1].name => did you mean "upper"?
            {$: chain, funcs: [{$: parent}]} => template.funcs[0] => no parent
            {$: index} => template => outside any map
            {$: set, name: item} => template.name => cannot be called
            {$: expr, op: plus, value: 1} => template.op => unknown operator
            {$: expr, op: +, values: []} => template.values => must not be empty
            {$: call, name: replace} => template => takes 3 arguments
            {$: call, name: regex_match, values: [a, '\\p{L}']} => template.values[1] => have no \\p
            {$: call, name: to_epoch, values: [a, '%b']} => template.values[1] => allows only
            {$: format, pattern: '{a.b}'} => template.pattern => not a field
            {$: format, pattern: '{} {0}'} => template.pattern => cannot be mixed
            {$: cond, cases: [{when: 1, than: 2}]} => template.cases[0].than => did you mean "then"?
            {$: include, name: a} => template => no other templates
            """)
    void refusesOnLoading(String template, String path, String message) {
        assertThatThrownBy(() -> Transon.converter(template(template), "template"))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll("setting: " + path, message);
    }

    @Test
    void reportsAllMistakesAtOnce() {
        RuleException failure =
                catchThrowableOfType(RuleException.class, () -> Transon.steps(template("[{$: a}, {$: key}]"), "t"));
        assertThat(failure.diagnostics()).hasSize(2);
    }

    @Test
    void aDataErrorNamesTheInnermostRule() {
        Converter converter =
                Transon.converter(template("{$: chain, funcs: [[1], {$: map, item: {$: call, name: upper}}]}"), "t");
        assertThatThrownBy(() -> converter.convert(NullNode.instance))
                .hasMessageContainingAll("t.funcs[1].item.call", "the number 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {$: filter, cond: {$: item}} => PerRecord
            {$: map, item: {$: index}} => Ordered
            {$: map, item: {$: parent}} => Whole
            {$: map, item: {$: map, item: [{$: parent}, {$: index}]}} => PerRecord
            {$: chain, funcs: [{$: attr, names: [a, b]}, {$: map, item: 1}, {$: call, name: sum}]} => Member Member PerRecord Whole
            {$: chain, funcs: [{$: set, name: a}, {$: map, item: 1}]} => Whole
            """)
    void streamsWhatItCan(String template, String kinds) {
        assertThat(QueryHarness.kinds(Transon.steps(template(template), "t"))).isEqualTo(kinds);
    }

    @Test
    void streamingNeverChangesTheResult() {
        Random random = new Random(5);
        int succeeded = 0;
        for (int i = 0; i < 4000; i++) {
            JsonNode template = template(Stream.generate(() -> step(random))
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining(", ", "{$: chain, funcs: [", "]}")));
            JsonNode document = QueryHarness.document(random);
            if (!template.at("/funcs/0/$").asText().equals("parent")) {
                String expected = run(template, Json.write(document));
                assertThat(outcome(() -> streamed(Transon.steps(template, "t"), document)))
                        .as("%s on %s", template, document)
                        .isEqualTo(expected);
                succeeded += expected.equals("error") ? 0 : 1;
            }
        }
        assertThat(succeeded).isGreaterThan(1000);
    }

    private static String step(Random random) {
        String body = pick(
                random,
                "{$: this}",
                "{$: index}",
                "{$: parent}",
                "{$: get, name: v}",
                "[{$: get, name: v}]",
                "{$: call, name: type}");
        return pick(
                        random,
                        "{$: map, item: %}",
                        "{$: map, items: [%, 1]}",
                        "{$: filter, cond: %}",
                        "{$: attr, name: a}",
                        "{$: set, name: v}",
                        "{$: parent}",
                        "{$: call, name: length}")
                .replace("%", body);
    }
}
