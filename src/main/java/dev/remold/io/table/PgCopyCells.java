package dev.remold.io.table;

import dev.remold.spi.DataException;

/** Cells in the text form of PostgreSQL's {@code COPY}: tabs between them, backslash escapes, and {@code \N} for null. */
public final class PgCopyCells extends CellWriter {
    public PgCopyCells(int maxDepth) {
        super('\t', maxDepth);
    }

    @Override
    public void nullCell() {
        reserve(2);
        buffer[size++] = '\\';
        buffer[size++] = 'N';
    }

    /** JSON's escapes of one letter, and that of the backslash, mean the same to PostgreSQL. */
    @Override
    void string(byte[] token, int start, int end) {
        int run = start;
        for (int at = start; at < end; at++) {
            if (token[at] != '\\') {
                continue;
            }
            int after = at + escapeLength(token, at);
            if (token[at + 1] == '"' || token[at + 1] == 'u') {
                raw(token, run, at);
                buffer[size++] = checked(unescape(token, at));
                run = after;
            }
            at = after - 1;
        }
        raw(token, run, end);
    }

    private static byte checked(byte character) {
        if (character == 0) {
            throw new DataException(
                    "PostgreSQL cannot hold the NUL character (\\u0000) in text", "remove or replace it in a rule");
        }
        return character;
    }

    @Override
    void json(byte[] text, int end) {
        int run = 0;
        for (int at = 0; at < end; at++) {
            if (text[at] == '\\') {
                raw(text, run, at + 1);
                run = at;
            }
        }
        raw(text, run, end);
    }

    @Override
    int cellEnd(byte[] rows, int start) {
        int at = start;
        while (rows[at] != '\t' && rows[at] != '\n') {
            at++;
        }
        return at;
    }
}
