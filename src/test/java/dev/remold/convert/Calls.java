package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;

/** Runs converters on JSON text. */
final class Calls {
    static final String ERROR = "error: ";

    private Calls() {}

    /** A converter whose settings are YAML: a list of args, a mapping of options, or null for neither. */
    static Converter converter(String name, String settings) {
        JsonNode given = YamlReader.parse(settings == null ? "" : settings);
        return Converters.find(name)
                .create(given.isArray() ? given : JsonArray.empty(), given.isObject() ? given : JsonObject.empty());
    }

    static JsonNode date(String text) {
        return converter("to_datetime", null).convert(new TextNode(text));
    }

    /** Checks the result against JSON text, or the failure against {@code error: } and a part of its message. */
    static void check(Converter converter, JsonNode input, String expected) {
        if (expected.startsWith(ERROR)) {
            assertThatThrownBy(() -> converter.convert(input))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining(expected.substring(ERROR.length()));
        } else {
            assertThat(Json.write(converter.convert(input))).isEqualTo(expected);
        }
    }
}
