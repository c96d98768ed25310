package dev.remold.playbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonWriter;
import dev.remold.spi.DataException;
import java.util.List;

/**
 * Delimited text, as a playbook writes it: a missing key is an empty cell, and null is {@code null}.
 *
 * @param header a first line, or empty
 */
record TableEncoding(List<String> columns, char separator, String header, boolean namesColumns) implements Encoding {
    @Override
    public void writeHead(JsonWriter lines) {
        if (!header.isEmpty()) {
            bytes(header + "\n", lines);
        }
        if (namesColumns) {
            for (int i = 0; i < columns.size(); i++) {
                cell(i, columns.get(i), lines);
            }
            lines.writeByte('\n');
        }
    }

    @Override
    public void write(JsonNode record, JsonWriter line) {
        if (!record.isObject()) {
            throw new DataException("a row of a table must be an object, found " + Json.describe(record));
        }
        for (int i = 0; i < columns.size(); i++) {
            JsonNode value = record.get(columns.get(i));
            cell(i, value == null ? "" : value.isTextual() ? value.textValue() : Json.write(value), line);
        }
    }

    private void cell(int column, String text, JsonWriter line) {
        if (column > 0) {
            line.writeByte(separator);
        }
        bytes(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text, line);
    }

    private boolean needsQuotes(String text) {
        if (text.isEmpty()) {
            return columns.size() == 1; // Readers skip a blank line.
        }
        return Character.isWhitespace(text.charAt(0))
                || Character.isSpaceChar(text.charAt(0))
                || text.indexOf(separator) >= 0
                || text.indexOf('"') >= 0
                || text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0;
    }

    private static void bytes(String text, JsonWriter line) {
        byte[] bytes = text.getBytes(UTF_8);
        line.raw(bytes, 0, bytes.length);
    }
}
