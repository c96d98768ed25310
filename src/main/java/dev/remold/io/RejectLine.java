package dev.remold.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.util.Arrays;
import java.util.List;

/**
 * One line of a rejects file. Every later version of Remold must read the lines that this one writes.
 *
 * @param collection the address of the rules, or empty
 * @param after the steps that the record had been through before it had this text
 */
public record RejectLine(RecordSource.Text text, Place place, String collection, List<String> after) {
    /** The first key of each line. Its value is the version of the format. */
    static final String MARK = "remold_reject";

    private static final int VERSION = 1;

    /** The line, with why the record was rejected. */
    public JsonNode toJson(Diagnostic failure) {
        JsonObject.Builder line = JsonObject.builder().put(MARK, IntNode.valueOf(VERSION));
        put(line, "collection", collection);
        put(line, "source", place.source());
        put(line, "line", place.line());
        put(line, "record", place.record());
        put(line, "rule", failure.rule());
        put(line, "field", failure.pointer());
        put(line, "cause", failure.message());
        if (!after.isEmpty()) {
            line.put(
                    "after",
                    JsonArray.copyOf(
                            after.stream().<JsonNode>map(TextNode::valueOf).toList()));
        }
        put(line, "format", text.format().equals("json") ? "" : text.format());
        String content = new String(text.bytes(), UTF_8);
        if (!Arrays.equals(content.getBytes(UTF_8), text.bytes())) {
            content = new String(text.bytes(), ISO_8859_1);
            put(line, "encoding", "latin-1");
        }
        return line.put("text", TextNode.valueOf(content)).build();
    }

    /** A written line whose place was counted within a part of the input, after this many lines and records. */
    public static byte[] moved(byte[] written, long lines, long records) {
        JsonObject old = JsonObject.of(Json.parse(written, Nesting.DEFAULT));
        JsonObject.Builder line = JsonObject.builder();
        for (int i = 0; i < old.size(); i++) {
            switch (old.name(i)) {
                case "line" -> put(line, "line", old.value(i).asLong() + lines);
                case "record" -> put(line, "record", old.value(i).asLong() + records);
                default -> line.put(old.name(i), old.value(i));
            }
        }
        return Json.toBytes(line.build());
    }

    private static void put(JsonObject.Builder line, String key, String value) {
        if (!value.isEmpty()) {
            line.put(key, TextNode.valueOf(value));
        }
    }

    private static void put(JsonObject.Builder line, String key, long value) {
        if (value > 0) {
            line.put(key, LongNode.valueOf(value));
        }
    }

    static RejectLine of(JsonNode line, Place where) {
        if (line.path(MARK).asInt() != VERSION || !line.path("text").isTextual()) {
            throw DataException.fatal(Diagnostic.of("this is not a rejected record of format " + VERSION)
                    .withPlace(where)
                    .withHelp("each line needs \"" + MARK + "\": " + VERSION
                            + " and a \"text\"; a later format needs a later Remold"));
        }
        byte[] bytes = line.path("text").asText().getBytes(line.has("encoding") ? ISO_8859_1 : UTF_8);
        if (line.has("encoding")
                && !new String(bytes, ISO_8859_1).equals(line.path("text").asText())) {
            throw DataException.fatal(Diagnostic.of("this text has characters beyond its encoding")
                    .withPlace(where)
                    .withHelp("after repairing the text, remove \"encoding\""));
        }
        return new RejectLine(
                new RecordSource.Text(bytes, line.path("format").asText("json")),
                new Place(
                        line.path("source").asText(),
                        line.path("line").asLong(),
                        0,
                        line.path("record").asLong()),
                line.path("collection").asText(),
                line.path("after").valueStream().map(JsonNode::asText).toList());
    }
}
