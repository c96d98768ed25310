package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Comparison;
import dev.remold.convert.Items;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The rules that put values together or take them apart. */
final class Builders {
    private Builders() {}

    static Template object(Site site) {
        if (!site.has("fields")) {
            Template key = site.at("key").compile();
            Template value = site.at("value").compile();
            return scope -> put(JsonObject.builder(), key.evaluate(scope), value.evaluate(scope))
                    .build();
        }
        Map<String, Site> fields = site.at("fields").members();
        List<String> names = List.copyOf(fields.keySet());
        List<Template> values = fields.values().stream().map(Site::compile).toList();
        return scope -> {
            JsonObject.Builder object = JsonObject.builder();
            for (int i = 0; i < names.size(); i++) {
                JsonNode value = values.get(i).evaluate(scope);
                if (!value.isMissingNode()) {
                    object.add(names.get(i), value);
                }
            }
            return object.build();
        };
    }

    /** Adds a member, unless either half is nothing. */
    static JsonObject.Builder put(JsonObject.Builder object, JsonNode key, JsonNode value) {
        return key.isMissingNode() || value.isMissingNode() ? object : object.put(Values.key(key), value);
    }

    static Template zip(Site site) {
        Template items = site.at("items").compileArray();
        return scope -> {
            List<JsonArray> columns = Values.array(items.evaluate(scope)).asList().stream()
                    .map(each -> Items.of(Values.sequence(each)))
                    .toList();
            JsonNode[] rows = new JsonNode
                    [columns.stream().mapToInt(JsonArray::size).min().orElse(0)];
            for (int i = 0; i < rows.length; i++) {
                JsonNode[] row = new JsonNode[columns.size()];
                for (int column = 0; column < row.length; column++) {
                    row[column] = columns.get(column).value(i);
                }
                rows[i] = JsonArray.wrap(row);
            }
            return JsonArray.wrap(rows);
        };
    }

    static Template join(Site site) {
        Template items = site.at("items").compileArray();
        Template separator = site.has("sep") ? site.at("sep").compile() : new Template.Constant(TextNode.valueOf(""));
        Template fallback = site.at("default").compile();
        return scope -> {
            List<JsonNode> parts = alike(Values.array(items.evaluate(scope)));
            if (parts.isEmpty()) {
                return fallback.evaluate(scope);
            }
            if (parts.get(0).isTextual()) {
                StringJoiner text = new StringJoiner(Values.text(separator.evaluate(scope)));
                parts.forEach(part -> text.add(part.textValue()));
                return TextNode.valueOf(text.toString());
            }
            if (parts.get(0).isArray()) {
                return concatenated(parts);
            }
            JsonObject.Builder merged = JsonObject.builder();
            parts.forEach(part -> merged.putAll(JsonObject.of(part)));
            return merged.build();
        };
    }

    /** The items that have content, which must be all strings, all arrays or all objects. */
    private static List<JsonNode> alike(JsonArray items) {
        List<JsonNode> parts = new ArrayList<>(items.size());
        for (JsonNode item : items.asList()) {
            if (!item.isMissingNode()) {
                parts.add(item);
                if (item.getNodeType() != parts.get(0).getNodeType() || !(item.isTextual() || item.isContainerNode())) {
                    throw new DataException(
                            "expected only strings, only arrays or only objects to join, found " + Json.describe(item),
                            "make it text first, with the function str or with format");
                }
            }
        }
        return parts;
    }

    static JsonArray concatenated(List<JsonNode> arrays) {
        List<JsonNode> all = new ArrayList<>();
        arrays.forEach(each -> all.addAll(Values.array(each).asList()));
        return JsonArray.copyOf(all);
    }

    static Template split(Site site) {
        Template separator = site.at("sep").compile();
        return scope -> split(scope.current, separator.evaluate(scope));
    }

    private static JsonNode split(JsonNode value, JsonNode separator) {
        if (value.isMissingNode()) {
            return value;
        }
        if (value.isTextual()) {
            if (Values.text(separator).isEmpty()) {
                throw Values.mismatch("a separator that is not empty", separator);
            }
            return Items.strings(PythonText.split(value.textValue(), separator.textValue(), -1));
        }
        if (!value.isArray()) {
            throw Values.mismatch("a string or an array", value);
        }
        JsonArray run = separator.isArray() ? JsonArray.of(separator) : JsonArray.wrap(separator);
        if (run.isEmpty() || separator.isMissingNode()) {
            throw Values.mismatch("a separator that is not empty", separator);
        }
        JsonArray array = JsonArray.of(value);
        List<JsonNode> pieces = new ArrayList<>();
        int start = 0;
        for (int end = run.size(); end <= array.size(); end++) {
            int from = end - run.size();
            if (from >= start && Comparison.equal(array.slice(from, end), run)) {
                pieces.add(array.slice(start, from));
                start = end;
            }
        }
        pieces.add(array.slice(start, array.size()));
        return JsonArray.copyOf(pieces);
    }
}
