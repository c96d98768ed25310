package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.Place;

/** A record and where it was in the input, which can wait on disk as one value. */
public record Placed(JsonNode record, Place place) {
    public JsonNode toJson() {
        return JsonArray.wrap(
                record,
                TextNode.valueOf(place.source()),
                LongNode.valueOf(place.line()),
                LongNode.valueOf(place.record()));
    }

    /** Reads what {@link #toJson} gave. */
    public static Placed of(JsonNode json) {
        return new Placed(
                recordOf(json),
                new Place(
                        json.path(1).asText(),
                        json.path(2).asLong(),
                        0,
                        json.path(3).asLong()));
    }

    public static JsonNode recordOf(JsonNode json) {
        return json.path(0);
    }
}
