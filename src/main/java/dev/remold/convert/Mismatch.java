package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;

/** The failure for a value that is not what a converter takes. */
final class Mismatch {
    private Mismatch() {}

    static DataException of(String expected, JsonNode found) {
        return of(expected, found, "");
    }

    static DataException of(String expected, JsonNode found, String help) {
        String shown = found instanceof DateNode date ? date.describe() : Json.describe(found);
        return new DataException("expected " + expected + ", found " + shown, help);
    }

    /** The text of a string. A date is a value of its own here, and is refused like any other. */
    static String text(JsonNode value, String expected) {
        if (value instanceof DateNode) {
            throw of(expected, value, "make it text first, with builtins.str or the method isoformat");
        }
        if (!value.isTextual()) {
            throw of(expected, value);
        }
        return value.textValue();
    }
}
