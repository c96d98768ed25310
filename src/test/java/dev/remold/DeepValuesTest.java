package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules are loaded, and applied to values in memory, on the caller's stack. */
class DeepValuesTest {
    private static JsonNode nested(int levels) {
        JsonNode value = TextNode.valueOf("x");
        for (int i = 0; i < levels; i++) {
            value = JsonNodeFactory.instance.objectNode().set("a", value);
        }
        return value;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "post: {rules: [{type: jq, expression: 'walk(.) | tojson | fromjson | prune_null | . * .'}]}",
                "post: {rules: [{type: jq, expression: '[..][0] | (.. | strings) |= .'}]}",
                "post: {rules: [{type: mongo}]}",
                "treatment: {ignore_field: [b], normalize_complex_lists: true}",
                "bucket: {names: {rules: [{style: snake_case, in: /**}]}, values: {rules: [{each: /**, transformer: trim}]}}"
            })
    void theUsualStackHoldsAThousandLevels(String yaml) {
        CollectionTransformation rules = CollectionTransformation.fromYaml(yaml);
        String text = Json.write(nested(1000));

        assertThat(Json.write(rules.apply(nested(1000)))).isEqualTo(text);
        assertThat(rules.applyToJson(text)).isEqualTo(text);
        assertThatThrownBy(() -> rules.applyToJson("[" + text + "]")).hasMessageContaining("more than 1000 levels");
        assertThatThrownBy(() -> rules.apply(nested(200_000)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("nested");
    }

    @Test
    void rulesThatAreTooDeepForTheStackAreRefused() {
        String rules = "pre: {rules: [{type: transon, expression: %s}]}";
        CollectionTransformation.fromYaml(rules.formatted(Json.write(nested(2)))); // Initialises the classes.
        String deep = rules.formatted(Json.write(nested(990)));
        FutureTask<Rules> loading = new FutureTask<>(() -> CollectionTransformation.fromYaml(deep));
        new Thread(null, loading, "small", 200_000).start();

        assertThatThrownBy(loading::get)
                .cause()
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("larger stack");
    }

    /** The index of the input is searched only near the top. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            post: {rules: [{type: mongo}]}                                          | {"$numberInt":"7"} | 7
            post: {rules: [{type: jq, expression: prune_null}]}                     | [null,7]           | [7]
            post: {rules: [{type: jq, expression: tojson}, {type: jq, expression: fromjson}]} | 1e2 | 1E+2
            bucket: {values: {rules: [{each: /**/n, transformer: builtins.int}]}}   | {"n":"7"}          | {"n":7}
            """)
    void aWalkFindsItsValueAtEveryLevel(String yaml, String value, String result) {
        CollectionTransformation rules = CollectionTransformation.fromYaml(yaml);
        for (int levels = 1; levels < 20; levels++) {
            String around = "{\"other\":[\"x\",{}],\"a\":".repeat(levels) + "%s" + "}".repeat(levels);
            assertThat(rules.applyToJson(around.formatted(value))).isEqualTo(around.formatted(result));
        }
    }
}
