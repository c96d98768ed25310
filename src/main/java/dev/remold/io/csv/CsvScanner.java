package dev.remold.io.csv;

import dev.remold.io.Feed;
import dev.remold.io.Utf8;
import java.util.Arrays;

/** Finds the rows and cells in a chunk of bytes, without decoding any. Not thread-safe. */
final class CsvScanner {
    /** What is wrong with a row's quotes. */
    enum Flaw {
        NONE,
        TEXT_AFTER_QUOTE,
        UNCLOSED
    }

    /** What a quote means that neither opens nor closes a cell and is not doubled. */
    enum Quotes {
        /** Text in a file with tabs, and otherwise a flaw. */
        BY_SEPARATOR,
        FLAW,
        TEXT
    }

    static final int NO_COMMENT = Integer.MIN_VALUE;

    // The ints of a row.
    private static final int FIRST_CELL = 0;
    private static final int START = 1;
    private static final int LINES_BEFORE = 2;
    private static final int WIDTH = 3;

    private final byte separator;
    private final boolean padded;
    private final Quotes strayQuotes;
    private final int comment;
    private byte[] bytes = new byte[0];
    private int limit;

    /** The start and end of each cell's text. A quoted cell's start is inverted, and so is its end if it has quotes. */
    private int[] cells = new int[64];

    /** After the last row comes an entry that tells where the scan stopped. */
    private int[] rows = new int[16 * WIDTH];

    private Flaw[] flaws = new Flaw[16];

    private int size;
    private int used;
    private int lines;
    private Flaw flaw = Flaw.NONE;

    /** @param padded whether spaces after a separator are layout */
    CsvScanner(char separator, boolean padded) {
        this(separator, padded, Quotes.BY_SEPARATOR, NO_COMMENT);
    }

    /** @param comment starts a line in which quotes mean nothing */
    CsvScanner(char separator, boolean padded, Quotes strayQuotes, int comment) {
        this.separator = (byte) separator;
        this.padded = padded;
        this.strayQuotes = strayQuotes;
        this.comment = comment;
    }

    /** Scans up to {@code most} complete rows. */
    void scan(Feed.Chunk chunk, int from, int most, boolean skipsBlankLines) {
        bytes = chunk.bytes;
        limit = chunk.limit;
        bytes[limit] = '\n';
        size = 0;
        used = 0;
        lines = 0;
        int at = from;
        for (begin(at); at < limit && size < most; begin(at)) {
            int end = row(at);
            if (!chunk.last && end >= limit - (bytes[end] == '\r' ? 1 : 0)) {
                return;
            }
            at = Math.min(limit, end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
            lines++;
            int first = rows[size * WIDTH + FIRST_CELL];
            if (skipsBlankLines && used == first + 2 && isBlank(first)) {
                used = first;
            } else {
                flaws[size++] = flaw;
            }
        }
    }

    private void begin(int at) {
        if (size == flaws.length) {
            flaws = Arrays.copyOf(flaws, size * 2);
            rows = Arrays.copyOf(rows, rows.length * 2);
        }
        rows[size * WIDTH + FIRST_CELL] = used;
        rows[size * WIDTH + START] = at;
        rows[size * WIDTH + LINES_BEFORE] = lines;
        flaw = Flaw.NONE;
    }

    /** Gives the position of the row's line end. */
    private int row(int start) {
        byte[] in = bytes;
        int at = start;
        boolean quotesCount = in[at] != comment;
        while (true) {
            at = in[at] == '"' && quotesCount ? quoted(at) : plain(at);
            if (in[at] != separator) {
                return at;
            }
            at = padded ? skipSpaces(at + 1) : at + 1;
        }
    }

    private int plain(int start) {
        byte[] in = bytes;
        int at = start;
        for (byte next = in[at]; next != separator && next != '\n' && next != '\r'; next = in[at]) {
            at++;
        }
        addCell(start, at);
        return at;
    }

    private int quoted(int opening) {
        byte[] in = bytes;
        int linesBefore = lines;
        boolean hasQuotes = false;
        int at = opening + 1;
        for (; at < limit; at++) {
            if (in[at] == '"') {
                if (in[at + 1] != '"') {
                    break;
                }
                hasQuotes = true;
                at++;
            } else if (in[at] == '\n') {
                lines++;
            }
        }
        if (at == limit) {
            flaw = Flaw.UNCLOSED;
            addCell(opening, limit);
            return limit;
        }
        int after = skipSpaces(at + 1);
        if (endsCell(in[after])) {
            addCell(~(opening + 1), hasQuotes ? ~at : at);
            return after;
        }
        if (strayQuotes == Quotes.TEXT) {
            return lazilyQuoted(opening, at, linesBefore);
        }
        lines = linesBefore;
        int end = plain(opening);
        // Many programs write TSV without quoting, so there `"Weird Al" Yankovic` is just text.
        if (separator != '\t' || end < at || strayQuotes == Quotes.FLAW) {
            flaw = Flaw.TEXT_AFTER_QUOTE;
        }
        return end;
    }

    /** Goes on after a stray quote. A cell that does not close on that line was not in quotes after all. */
    private int lazilyQuoted(int opening, int stray, int linesBefore) {
        byte[] in = bytes;
        boolean paired = true;
        for (int at = stray + 1; in[at] != '\n' && in[at] != '\r'; at++) {
            if (in[at] == separator && paired && in[at + 1] == '"') {
                break; // The next cell opens.
            }
            if (in[at] == '"' && endsCell(in[at + 1])) {
                addCell(~(opening + 1), ~at);
                return at + 1;
            }
            paired ^= in[at] == '"';
        }
        lines = linesBefore;
        return plain(opening);
    }

    private boolean endsCell(byte next) {
        return next == separator || next == '\n' || next == '\r';
    }

    private int skipSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ' && separator != ' ') {
            at++;
        }
        return at;
    }

    private void addCell(int start, int end) {
        if (used == cells.length) {
            cells = Arrays.copyOf(cells, used * 2);
        }
        cells[used++] = start;
        cells[used++] = end;
    }

    private boolean isBlank(int cell) {
        return cells[cell] >= 0 && skipSpaces(cells[cell]) >= cells[cell + 1];
    }

    int size() {
        return size;
    }

    /** Where a row starts; for {@link #size}, where the scan stopped. */
    int start(int row) {
        return rows[row * WIDTH + START];
    }

    /** The line ends before {@link #start}. */
    int linesBefore(int row) {
        return rows[row * WIDTH + LINES_BEFORE];
    }

    boolean isComment(int row) {
        return bytes[start(row)] == comment;
    }

    Flaw flaw(int row) {
        return flaws[row];
    }

    int width(int row) {
        return (rows[(row + 1) * WIDTH + FIRST_CELL] - rows[row * WIDTH + FIRST_CELL]) / 2;
    }

    private int cell(int row, int column) {
        return rows[row * WIDTH + FIRST_CELL] + 2 * column;
    }

    /** Whether the cell has nothing in it, not even quotes. */
    boolean isEmpty(int row, int column) {
        int cell = cell(row, column);
        return cells[cell] == cells[cell + 1] && cells[cell] >= 0;
    }

    /** Whether the row has nothing but separators. */
    boolean isEmpty(int row) {
        int column = width(row);
        while (column > 0 && isEmpty(row, column - 1)) {
            column--;
        }
        return column == 0;
    }

    /** Whether the cell has nothing but spaces, or is {@code ""}. */
    boolean lacksText(int row, int column) {
        int cell = cell(row, column);
        return isBlank(cell) || ~cells[cell] == cells[cell + 1];
    }

    boolean isQuoted(int row, int column) {
        return cells[cell(row, column)] < 0;
    }

    boolean startsWithSpace(int row, int column) {
        return !isQuoted(row, column) && bytes[cells[cell(row, column)]] == ' ';
    }

    /** How many of the row's cells have text. */
    int filled(int row) {
        int count = 0;
        for (int column = 0; column < width(row); column++) {
            count += lacksText(row, column) ? 0 : 1;
        }
        return count;
    }

    String text(int row, int column) {
        int cell = cell(row, column);
        int start = cells[cell] < 0 ? ~cells[cell] : cells[cell];
        int end = cells[cell + 1];
        return end >= 0 ? Utf8.decode(bytes, start, end) : unquote(start, ~end);
    }

    private String unquote(int start, int end) {
        byte[] text = new byte[end - start];
        int length = 0;
        for (int at = start; at < end; at += bytes[at] == '"' && bytes[at + 1] == '"' ? 2 : 1) {
            text[length++] = bytes[at];
        }
        return Utf8.decode(text, 0, length);
    }

    /** The row as the input has it, without its line end. */
    byte[] original(int row) {
        int end = start(row + 1);
        while (end > start(row) && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r')) {
            end--;
        }
        return Arrays.copyOfRange(bytes, start(row), end);
    }
}
