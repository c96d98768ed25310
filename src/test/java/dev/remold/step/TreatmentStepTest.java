package dev.remold.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlReader;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Trees;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreatmentStepTest {
    private static TreatmentStep compile(String yaml) {
        return TreatmentStep.compile(YamlReader.parse("{" + yaml + "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ignore_field: [a, c] | [[{"a":1,"b":{"a":2},"c":3}],5] | [[{"b":{}}],5]
            ignore_complex_lists: true | {"a":[{}],"b":[1,{}],"c":[{"$x":1}],"d":[{"y":1,"$x":1}]} | {"b":[1,{}],"c":[{"$x":1}]}
            convert_list: [v] | [{"v":null},{"v":[1]},{"v":{"v":1}}] | [{"v":[null]},{"v":[1]},{"v":[{"v":[1]}]}]
            convert_string: [v] | [{"v":null},{"v":true},{"v":[1.50]},{"v":1e-5}] | [{"v":null},{"v":"true"},{"v":"[1.50]"},{"v":"1e-05"}]
            convert_dict: [{name: v, wrapper_name: w}] | [{"v":null},{"v":[{"v":1}]},{"v":{}}] | [{"v":{"w":null}},{"v":{"w":[{"v":{"w":1}}]}},{"v":{}}]
            convert_dict: [{name: v, wrapper_name: w}, {name: v, wrapper_name: x}] | {"v":1} | {"v":{"w":1}}
            prune_invalid_date: [a, b, c, d] | {"a":"2021-11-09","b":{"date":"x"},"c":{"date":1},"d":{}} | {"c":{"date":1},"d":{}}
            normalize_complex_lists: true | {"l":[{"a":1},7,{"a":"x"},{"a":null},{"a":[true]}]} | {"l":[{"a":"1"},7,{"a":"x"},{"a":null},{"a":"[true]"}]}
            normalize_complex_lists: true | {"l":[{"a":1,"b":1},{"a":2.50},{"a":true},{"a":[1]}]} | {"l":[{"a":1.0,"b":1},{"a":2.50},{"a":true},{"a":[1]}]}
            normalize_complex_lists: true | {"l":[{"a":0.5},{"a":9007199254740993},{"a":1152921504606846976}]} | {"l":[{"a":0.5},{"a":9007199254740993},{"a":1152921504606846976}]}
            normalize_complex_lists: true | [{"a":1},{"a":"x","l":[[{"a":1},{"a":"x"}]]}] | [{"a":1},{"a":"x","l":[[{"a":1},{"a":"x"}]]}]
            convert_list: [v], convert_string: [v] | {"v":1} | {"v":"[1]"}
            convert_list: [v], ignore_complex_lists: true | {"v":{"a":1}} | {"v":[{"a":1}]}
            convert_string: [w], convert_dict: [{name: v, wrapper_name: w}] | {"v":1} | {"v":{"w":"1"}}
            prune_invalid_date: [v], convert_dict: [{name: v, wrapper_name: date}] | [{"v":1},{"v":"x"}] | [{"v":{"date":1}},{}]
            ignore_field: [b], convert_dict: [{name: a, wrapper_name: b}, {name: b, wrapper_name: a}] | {"a":1} | {"a":{}}
            ignore_field: [a] | "a" | "a"
            """)
    void treats(String settings, String input, String expected) {
        TreatmentStep step = compile(settings);
        assertThat(Json.write(step.applyToDocument(Json.parse(input)))).isEqualTo(expected);

        JsonNode plain = Trees.plain(Json.parse(input));
        JsonNode before = plain.deepCopy();
        assertThat(Json.write(step.applyToDocument(plain))).isEqualTo(expected.replace(".50", ".5"));
        assertThat(plain).isEqualTo(before);
    }

    @Test
    void whatDoesNotChangeIsNotCopied() {
        TreatmentStep step = compile("ignore_field: [x], convert_list: [l], normalize_complex_lists: true");
        JsonNode untouched = Json.parse("{\"l\":[{\"a\":1},{\"a\":true}],\"o\":{\"p\":[]}}");
        assertThat((Object) step.applyToDocument(untouched)).isSameAs(untouched);

        JsonNode outer = JsonObject.empty().with("x", untouched).with("kept", untouched);
        assertThat((Object) step.applyToDocument(outer).get("kept")).isSameAs(untouched);
    }

    @Test
    void refusesEveryWrappingThatWouldNotEnd() {
        RuleException refusal = catchThrowableOfType(RuleException.class, () -> compile("""
                convert_dict: [{name: into, wrapper_name: a}, {name: a, wrapper_name: b},
                  {name: b, wrapper_name: a}, {name: same, wrapper_name: same}]"""));
        assertThat(refusal.diagnostics().stream().map(Diagnostic::setting))
                .containsExactly(List.of("convert_dict", 1), List.of("convert_dict", 2), List.of("convert_dict", 3));
        assertThat(refusal).hasMessageContaining("without end");
    }
}
