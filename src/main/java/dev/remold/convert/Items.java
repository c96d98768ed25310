package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.Arrays;
import java.util.List;

/** Arrays, objects and strings as sequences: of elements, of keys and of characters. */
public final class Items {
    private static final String EXPECTED = "a string, an array or an object";

    private Items() {}

    public static JsonNode size(JsonNode value) {
        return new LongNode(value.isContainerNode() ? value.size() : PythonText.length(Mismatch.text(value, EXPECTED)));
    }

    public static JsonArray of(JsonNode value) {
        if (value.isArray()) {
            return JsonArray.of(value);
        }
        if (value.isObject()) {
            return strings(Arrays.asList(JsonObject.of(value).names()));
        }
        String text = Mismatch.text(value, EXPECTED);
        JsonNode[] characters = new JsonNode[PythonText.length(text)];
        for (int i = 0, at = 0; i < characters.length; i++, at = text.offsetByCodePoints(at, 1)) {
            characters[i] = new TextNode(Character.toString(text.codePointAt(at)));
        }
        return JsonArray.wrap(characters);
    }

    public static JsonArray strings(List<String> texts) {
        JsonNode[] values = new JsonNode[texts.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = new TextNode(texts.get(i));
        }
        return JsonArray.wrap(values);
    }
}
