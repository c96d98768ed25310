package dev.remold.io.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.List;

/** Cells of CSV or TSV, in quotes where they need them. Null is an empty cell, and the empty string is {@code ""}. */
public final class CsvCells extends CellWriter {
    private final Formulas formulas;

    /** The bytes that put a cell in quotes. */
    private final boolean[] special = new boolean[256];

    public CsvCells(char separator, Formulas formulas, int maxDepth) {
        super(separator, maxDepth);
        this.formulas = formulas;
        // Many spreadsheets split a .csv file at semicolons, and would start a new cell, or a formula, there.
        for (char each : ((separator == '\t' ? "" : ";") + "\t\"\r\n" + separator).toCharArray()) {
            special[each] = true;
        }
    }

    @Override
    public void nullCell() {}

    @Override
    void header(List<String> names) {
        for (String name : names) {
            if (size > 0) {
                separate();
            }
            int start = size;
            cell(TextNode.valueOf(name));
            // A reader finds the separator in the header, and strips bare names.
            if (buffer[start] != '"'
                    && (!name.equals(name.strip()) || name.chars().anyMatch(each -> ",;|\uFEFF".indexOf(each) >= 0))) {
                quote(start);
            }
        }
        endRow();
    }

    @Override
    void string(byte[] token, int start, int end) {
        byte[] out = buffer;
        int first = size;
        int to = first;
        boolean quoted = start == end || token[start] == ' ' || token[end - 1] == ' ';
        for (int at = start; at < end; at++) {
            byte next = token[at];
            if (next == '\\') {
                next = unescape(token, at);
                at += escapeLength(token, at) - 1;
                if (next == '"') {
                    out[to++] = '"';
                }
            }
            quoted |= special[next & 0xFF];
            out[to++] = next;
        }
        size = to;
        if (formulas != Formulas.KEEP && Formulas.isFormula(out, first, to)) {
            mark(first);
        }
        // Alone on a line, \. would end the data for PostgreSQL.
        if (quoted || (to - first == 2 && out[first] == '\\' && out[first + 1] == '.')) {
            quote(first);
        }
    }

    private void mark(int start) {
        if (formulas == Formulas.REFUSE) {
            String text = new String(buffer, start, size - start, UTF_8).replace("\"\"", "\"");
            throw DataException.fatal(
                    Diagnostic.of("a spreadsheet would run " + Json.describe(TextNode.valueOf(text)) + " as a formula")
                            .withHelp("pass --cells exact to write it as it is, for a database or a program, "
                                    + "or --cells spreadsheet to keep it text with a leading apostrophe"));
        }
        insert(start, '\'');
    }

    private void quote(int start) {
        insert(start, '"');
        buffer[size++] = '"';
    }

    private void insert(int at, char ascii) {
        System.arraycopy(buffer, at, buffer, at + 1, size++ - at);
        buffer[at] = (byte) ascii;
    }

    @Override
    void json(byte[] text, int end) {
        if (text[0] != '{' && text[0] != '[' && text[0] != '"') {
            raw(text, 0, end);
            return;
        }
        byte[] out = buffer;
        int to = size;
        out[to++] = '"';
        for (int at = 0; at < end; at++) {
            // Without a branch, as quotes are frequent and irregular.
            byte next = text[at];
            out[to] = next;
            out[to + 1] = '"';
            to += 1 + ((((next ^ '"') & 0xFF) - 1) >>> 31);
        }
        out[to++] = '"';
        size = to;
    }

    @Override
    int cellEnd(byte[] rows, int start) {
        int at = start;
        boolean quoted = false;
        for (byte next = rows[at]; quoted || (next != separator && next != '\n'); next = rows[++at]) {
            quoted ^= next == '"';
        }
        return at;
    }
}
