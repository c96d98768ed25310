package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.List;

/** Takes what a step makes of a document that is one object. */
final class Collected implements Output {
    private final List<JsonNode> records = new ArrayList<>();

    JsonArray all() {
        return JsonArray.copyOf(records);
    }

    @Override
    public void emit(JsonNode record) {
        records.add(record);
    }

    @Override
    public void count(Event event) {}

    @Override
    public Place place() {
        return Place.UNKNOWN;
    }
}
