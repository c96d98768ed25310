package dev.remold.io.sql;

import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;

/** A window on a dump, which keeps the current token and, when asked, all from a mark. */
class DumpBytes {
    private static final int CHUNK = 128 * 1024;

    byte[] bytes;

    /** Where the current token starts. */
    int start;

    /** Where it ends. */
    int at;

    int limit;

    /** Where the bytes that must be kept start, or -1. */
    int mark = -1;

    private final InputStream in;
    private final String name;
    private final int maxKept;
    private boolean ended;
    private long line = 1;
    private int counted;

    DumpBytes(InputStream in, String name, Limits limits) {
        this.in = in;
        this.name = name;
        this.maxKept = limits.maxRecordBytes();
        this.bytes = new byte[Math.min(CHUNK, limits.batchBytes())];
    }

    /** Turns to a part of an array, and reads no stream any more. */
    final void reset(byte[] part, int from, int to) {
        bytes = part;
        start = from;
        at = from;
        counted = from;
        limit = to;
        ended = true;
    }

    /** The byte so far after {@link #at}, or -1 at the end. Positions may move. */
    final int peek(int ahead) {
        return at + ahead < limit || load(ahead) ? bytes[at + ahead] & 0xFF : -1;
    }

    /** Whether this ASCII text is at {@link #at}. */
    final boolean isAhead(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Goes to the next of either byte, and gives it; or to the end, and gives -1. */
    final int find(int one, int other) {
        while (peek(0) >= 0) {
            byte[] window = bytes;
            for (int i = at, end = limit; i < end; i++) {
                if (window[i] == one || window[i] == other) {
                    at = i;
                    return window[i];
                }
            }
            at = limit;
        }
        return -1;
    }

    /** Makes the rest of the line the token. False if the input ends before a line end does. */
    final boolean restOfLine() {
        start = at;
        return find('\n', '\r') >= 0;
    }

    final void skipLineEnd() {
        at += peek(0) == '\r' ? 1 : 0;
        at += peek(0) == '\n' ? 1 : 0;
    }

    private boolean load(int ahead) {
        while (!ended && at + ahead >= limit) {
            if (limit == bytes.length) {
                makeRoom();
            }
            try {
                int count = in.read(bytes, limit, Math.min(CHUNK, bytes.length - limit));
                ended = count < 0;
                limit += Math.max(0, count);
            } catch (IOException e) {
                throw IoFailures.reading(name, e);
            }
        }
        return at + ahead < limit;
    }

    private void makeRoom() {
        int from = mark < 0 ? start : mark;
        int kept = limit - from;
        if (kept > maxKept) {
            throw refusal(
                    "a row or value is larger than " + maxKept / 1_000_000 + " MB",
                    "look for a quote that is not closed, or raise --max-record-mb");
        }
        line();
        byte[] next = kept * 2L >= bytes.length ? new byte[(int) Math.min(bytes.length * 2L, maxKept + 1L)] : bytes;
        System.arraycopy(bytes, from, next, 0, kept);
        bytes = next;
        start -= from;
        at -= from;
        counted -= from;
        limit = kept;
        mark = mark < 0 ? -1 : 0;
    }

    /** The line of the mark, or else of the current token. */
    final long line() {
        int to = mark < 0 ? start : mark;
        int ends = 0;
        for (int i = counted; i < to; i++) {
            ends += bytes[i] == '\n' ? 1 : 0;
        }
        counted = Math.max(counted, to);
        line += ends;
        return line;
    }

    final DataException refusal(String message, String help) {
        return DataException.fatal(
                Diagnostic.of(message).withPlace(new Place(name, line(), 0, 0)).withHelp(help));
    }

    final DataException endsInside(String what) {
        return refusal(
                "the dump ends inside " + what,
                "check that the file is whole, and that its quotes and brackets pair up");
    }
}
