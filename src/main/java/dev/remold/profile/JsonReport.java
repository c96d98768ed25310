package dev.remold.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import java.util.List;
import java.util.stream.Collectors;

/** A description as JSON. What is invisible is escaped, as it often goes to a terminal. */
public final class JsonReport {
    private JsonReport() {}

    public static String of(List<Dump> dumps, boolean directory) {
        ObjectNode all = JsonNodeFactory.instance.objectNode();
        ArrayNode collections = all.putArray("collections");
        dumps.forEach(dump -> fill(collections.addObject(), dump));
        return Json.writePretty(directory ? all : collections.get(0))
                .lines()
                .map(Visible::escape)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static void fill(ObjectNode json, Dump dump) {
        json.put("input", dump.origin().input()).put("records", dump.records()).put("recordsAt", dump.recordsAt());
        dump.origin().leftOut().forEach(json.putArray("leftOut")::add);
        ArrayNode paths = json.putArray("paths");
        for (Row row : dump.rows()) {
            ObjectNode path = paths.addObject().put("path", row.path()).put("count", row.count());
            if (row.outOf() > 0) {
                path.put("missing", row.outOf() - row.count());
            }
            ObjectNode types = path.putObject("types");
            row.types().forEach(type -> fill(types.putObject(type.name()), type));
            ObjectNode conflicts = path.putObject("conflicts");
            row.conflicts().forEach(conflict -> conflicts.put(conflict.name(), conflict.detail()));
            if (!row.note().isEmpty()) {
                path.put("note", row.note());
            }
        }
    }

    private static void fill(ObjectNode json, Row.Type type) {
        json.put("count", type.count());
        if (!type.min().isEmpty()) {
            json.set("min", bound(type.min()));
            json.set("max", bound(type.max()));
        }
        if (type.longest() >= 0) {
            json.put("shortest", type.shortest()).put("longest", type.longest());
        }
        if (!type.examples().isEmpty()) {
            json.putArray("examples").addAll(type.examples());
        }
    }

    private static JsonNode bound(String text) {
        return text.matches("\\d{4}-.*") ? TextNode.valueOf(text) : NumberLiteral.of(text);
    }
}
