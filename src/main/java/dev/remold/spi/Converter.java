package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;

/** Turns one value into another. Called from several threads at once. */
@FunctionalInterface
public interface Converter {
    /**
     * Converts a value, which may be a JSON null.
     *
     * @throws DataException when the value does not suit
     */
    JsonNode convert(JsonNode value);
}
