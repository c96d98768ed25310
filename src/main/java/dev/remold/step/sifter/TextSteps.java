package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.lang.template.FieldPath;
import dev.remold.lang.template.Pieces;
import dev.remold.spi.DataException;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** {@code split}, {@code fieldParse} and {@code jsonParse}, which take a string apart. */
final class TextSteps {
    private TextSteps() {}

    static Step split(Options options) {
        FieldPath field = options.path("field");
        String separator = options.text("sep");
        UnaryOperator<JsonNode> cut = value -> value.isTextual() ? pieces(value.textValue(), separator) : value;
        return ObjectStep.changing("split " + field, (record, output) -> {
            if (field.get(record) == null) {
                output.count(Event.UNMATCHED);
                return record;
            }
            return field.update(record, cut);
        });
    }

    private static JsonNode pieces(String text, String separator) {
        List<String> pieces = Pieces.of(text, separator);
        JsonNode[] items = new JsonNode[pieces.size()];
        for (int i = 0; i < items.length; i++) {
            items[i] = TextNode.valueOf(pieces.get(i));
        }
        return JsonArray.wrap(items);
    }

    static Step fieldParse(Options options) {
        String field = options.name("field");
        String separator = options.text("sep", ";");
        String assign = options.text("assign", "=");
        return ObjectStep.onText("fieldParse", field, field, (text, record, output) -> {
            Map<String, JsonNode> members = new LinkedHashMap<>();
            for (String piece : Pieces.of(text, separator)) {
                int at = piece.indexOf(assign);
                String key = at < 0 ? piece : piece.substring(0, at);
                JsonNode value = at < 0 ? BooleanNode.TRUE : TextNode.valueOf(piece.substring(at + assign.length()));
                if (!piece.isEmpty() && members.put(key, value) != null) {
                    output.pruned(field + "." + key);
                }
            }
            return JsonObject.wrap(
                    members.keySet().toArray(new String[0]), members.values().toArray(new JsonNode[0]));
        });
    }

    static Step jsonParse(Options options) {
        String field = options.name("field");
        return ObjectStep.onText("jsonParse", field, options.text("dest", field), (text, record, output) -> {
            try {
                return Json.parse(text);
            } catch (DataException e) {
                throw e.with(e.diagnostic()
                        .withPointer("/" + Pointer.escape(field))
                        .withHelp("repair the text, or filter such records out first"));
            }
        });
    }
}
