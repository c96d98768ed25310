package dev.remold.examples.locus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.spi.Batching;
import dev.remold.spi.Message;
import dev.remold.spi.Transform;
import dev.remold.spi.TransformType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Names a locus after its accession number and the initials of its genus and species, such as {@code 12345AG}. */
public final class LocusNameConcat implements TransformType {
    private static final List<String> INPUT_KEYS = List.of("input_field1", "input_field2", "input_field3");

    @Override
    public String name() {
        return "locus_name_concat";
    }

    @Override
    public String description() {
        return "Adds a column that holds one field, followed by the initials of two others in upper case.";
    }

    @Override
    public String schema() {
        return """
                {"required": ["input_field1", "input_field2", "input_field3", "output_title"],
                 "properties": {
                   "input_field1": {"type": "string", "description": "The column that is taken whole."},
                   "input_field2": {"type": "string", "description": "The column of the first initial."},
                   "input_field3": {"type": "string", "description": "The column of the second initial."},
                   "output_title": {"type": "string", "description": "The name of the new column."}}}""";
    }

    @Override
    public Map<String, String> aliases() {
        return Map.of("output_field", "output_title");
    }

    @Override
    public List<Message> clean(ObjectNode config, JsonNode root) {
        List<String> fields = inputFields(config);
        List<Message> messages = new ArrayList<>();
        for (String key : INPUT_KEYS) {
            if (Collections.frequency(fields, config.path(key).asText()) > 1) {
                messages.add(Message.error("Duplicate input field", key));
            }
        }
        return messages;
    }

    @Override
    public Batching batching() {
        return Batching.EACH_ROW;
    }

    @Override
    public Transform create(JsonNode config, JsonNode root) {
        return new LocusNamer(inputFields(config), config.path("output_title").asText());
    }

    private static List<String> inputFields(JsonNode config) {
        List<String> fields = new ArrayList<>();
        for (String key : INPUT_KEYS) {
            fields.add(config.path(key).asText());
        }
        return fields;
    }
}
