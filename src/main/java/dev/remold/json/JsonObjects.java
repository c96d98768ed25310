package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;

/** Views of objects that several languages have. */
public final class JsonObjects {
    private JsonObjects() {}

    /** The names as an array of strings, in order. */
    public static JsonArray keys(JsonObject object) {
        JsonNode[] keys = new JsonNode[object.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = TextNode.valueOf(object.name(i));
        }
        return JsonArray.wrap(keys);
    }
}
