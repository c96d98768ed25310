package dev.remold.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonWriter;
import dev.remold.json.OutputBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Writes rows of a text table into a growing buffer. A string is its text, and any other value its compact JSON, so
 * numbers keep their digits and no scanned value is decoded. Not thread-safe.
 */
public abstract sealed class CellWriter extends OutputBuffer permits CsvCells, PgCopyCells {
    final byte separator;
    private final JsonWriter json;

    CellWriter(char separator, int maxDepth) {
        this.separator = (byte) separator;
        this.json = new JsonWriter(maxDepth);
    }

    /** Writes one cell. */
    public final void cell(JsonNode value) {
        if (value.isNull()) {
            nullCell();
        } else if (value.isTextual()) {
            encode(value);
            string(json.buffer(), 1, json.size() - 1);
        } else {
            jsonCell(value);
        }
    }

    /** Writes one cell that holds the value as JSON, so a string has its quotes. */
    public final void jsonCell(JsonNode value) {
        encode(value);
        json(json.buffer(), json.size());
    }

    private void encode(JsonNode value) {
        json.truncate(0);
        json.write(value);
        reserve(2L * json.size() + 3);
    }

    /** Stands between two cells. */
    public final void separate() {
        reserve(1);
        buffer[size++] = separator;
    }

    public final void endRow() {
        writeByte('\n');
    }

    public abstract void nullCell();

    /** Writes the row of names, if the format has one. */
    void header(List<String> names) {}

    /** Writes the inside of a JSON string in output form. There is room for twice its bytes. */
    abstract void string(byte[] token, int start, int end);

    /** Writes compact JSON. There is room for twice its bytes. */
    abstract void json(byte[] text, int end);

    /** The position of the separator or line feed after a cell that this writer wrote. */
    abstract int cellEnd(byte[] rows, int start);

    /** Replaces the content with rows that were written earlier. */
    final void readFrom(InputStream rows, int length) throws IOException {
        truncate(0);
        reserve(length);
        size = rows.readNBytes(buffer, 0, length);
    }

    /** The byte that the escape at this backslash stands for. In output form only control characters have a code. */
    static byte unescape(byte[] token, int at) {
        return switch (token[at + 1]) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'u' -> (byte) (Character.digit(token[at + 4], 16) * 16 + Character.digit(token[at + 5], 16));
            default -> token[at + 1];
        };
    }

    static int escapeLength(byte[] token, int at) {
        return token[at + 1] == 'u' ? 6 : 2;
    }
}
