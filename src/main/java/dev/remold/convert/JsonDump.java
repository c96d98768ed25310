package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;

/** JSON text as Python writes it by default: a space after each separator, and nothing but ASCII. */
final class JsonDump {
    private JsonDump() {}

    static String of(JsonNode value) {
        StringBuilder out = new StringBuilder();
        append(value, out);
        return out.toString();
    }

    private static void append(JsonNode value, StringBuilder out) {
        if (value.isObject()) {
            JsonObject object = JsonObject.of(value);
            out.append('{');
            for (int i = 0; i < object.size(); i++) {
                quote(object.name(i), out.append(i == 0 ? "" : ", "));
                append(object.value(i), out.append(": "));
            }
            out.append('}');
        } else if (value.isArray()) {
            JsonArray array = JsonArray.of(value);
            out.append('[');
            for (int i = 0; i < array.size(); i++) {
                append(array.value(i), out.append(i == 0 ? "" : ", "));
            }
            out.append(']');
        } else if (value.isTextual()) {
            quote(value.textValue(), out);
        } else {
            out.append(Json.textForm(value));
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
                out.append(c);
                continue;
            }
            int named = "\"\\\b\f\n\r\t".indexOf(c);
            if (named >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(named));
            } else {
                out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            }
        }
        out.append('"');
    }
}
