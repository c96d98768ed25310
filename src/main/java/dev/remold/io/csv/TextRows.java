package dev.remold.io.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Batch;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows of a table whose layout is given, as a playbook gives it. Unlike {@link CsvRecords} it guesses nothing: every
 * cell is a string, nothing is trimmed, and a short row is filled with empty strings.
 */
public final class TextRows extends SerialSource {
    private static final JsonNode EMPTY = TextNode.valueOf("");
    private static final int HEAD_BYTES = 16 * 1024;

    private final Feed feed;
    private final TextLayout layout;
    private final Limits limits;
    private final String[] names;

    /** The names as they are written, repeats too. */
    final List<String> header;

    private final boolean asArrays;
    private final List<String> warnings = new ArrayList<>();
    private long nextLine = 1;

    /** Whether the table has begun. Comments above it are never in doubt. */
    private boolean begun;

    /** Reads the header. The caller closes the stream. */
    public TextRows(InputStream in, String name, TextLayout layout, Limits limits) {
        this(in, name, layout, limits, false);
    }

    /** @param asArrays whether a record is only its cells */
    TextRows(InputStream in, String name, TextLayout layout, Limits limits, boolean asArrays) {
        super(name);
        this.asArrays = asArrays;
        this.feed = new Feed(in, name);
        this.layout = layout;
        this.limits = limits;
        this.header = readHead();
        this.names = distinct(header);
        checkHeader();
    }

    private void checkHeader() {
        int unnamed = Collections.frequency(header, "");
        if (header.size() == 1 && header.get(0).matches("(?s).*[,;\t|].*")) {
            doubt(
                    layout.doubtsSeparator(),
                    "has one column, with a separator in its name",
                    "set sep to the file's separator");
        } else if (header.lastIndexOf("") > 0) {
            doubt(
                    layout.doubtsHeader() && unnamed > 1 && 2 * unnamed >= header.size(),
                    "has columns without names",
                    "set rowSkip to the number of rows above the header");
        }
    }

    private void doubt(boolean stops, String doubt, String help) {
        if (stops) {
            throw at(new DataException("the table " + doubt, help), nextLine - 1);
        }
        warn(doubt + "; " + help);
    }

    /** What looks wrong is read all the same, as the layout is the user's. */
    private void warn(String doubt) {
        warnings.add(name() + " " + doubt);
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** The keys of each record. None for a file without rows. */
    public List<String> columns() {
        return List.of(names);
    }

    /** Numbers the repeats of a name: {@code x}, {@code x_1}, {@code x_2}. */
    static String[] distinct(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Map<String, Integer> repeats = new HashMap<>();
        String[] names = written.toArray(new String[0]);
        for (int i = 0; i < names.length; i++) {
            String name = names[i];
            if (repeats.putIfAbsent(name, 0) != null) {
                do {
                    names[i] = name + "_" + repeats.merge(name, 1, Integer::sum);
                } while (!taken.add(names[i]));
            }
        }
        return names;
    }

    private CsvScanner newScanner() {
        return new CsvScanner(
                layout.separator(),
                false,
                layout.lazyQuotes() ? CsvScanner.Quotes.TEXT : CsvScanner.Quotes.FLAW,
                layout.comment() == null ? CsvScanner.NO_COMMENT : layout.comment());
    }

    private List<String> readHead() {
        Feed.Chunk chunk = new Feed.Chunk();
        feed.fill(chunk, HEAD_BYTES);
        int position = Preamble.byteOrderMark(chunk, name());
        CsvScanner rows = newScanner();
        List<String> found = layout.columns();
        for (int skipped = 0; skipped < layout.skipRows() || found.isEmpty(); ) {
            rows.scan(chunk, position, 1, true);
            if (rows.size() == 1 && !rows.isComment(0) && skipped++ >= layout.skipRows()) {
                found = namesIn(rows);
                begun = true;
            } else if (rows.size() == 1 && rows.flaw(0) == CsvScanner.Flaw.UNCLOSED) {
                throw at(Columns.misquoted(rows.flaw(0)), nextLine + rows.linesBefore(0));
            }
            position = rows.start(rows.size());
            nextLine += rows.linesBefore(rows.size());
            if (rows.size() == 0) {
                if (chunk.last) {
                    break;
                }
                checkSize(chunk.limit - position, nextLine);
                feed.putBack(chunk, position);
                feed.fill(chunk, HEAD_BYTES);
                position = 0;
            }
        }
        feed.putBack(chunk, position);
        return found;
    }

    private List<String> namesIn(CsvScanner rows) {
        try {
            checkQuotes(rows, 0);
            return Arrays.stream(cells(rows, 0, 0, rows.width(0)))
                    .map(JsonNode::textValue)
                    .toList();
        } catch (DataException e) {
            throw at(e, nextLine + rows.linesBefore(0));
        }
    }

    private void checkSize(int bytes, long line) {
        if (bytes > limits.maxRecordBytes()) {
            throw at(CsvRecords.oversized(limits), line);
        }
    }

    private DataException at(DataException failure, long line) {
        return DataException.fatal(failure.diagnostic().withPlace(new Place(name(), line, 0, 0)));
    }

    private static void checkQuotes(CsvScanner rows, int row) {
        if (rows.flaw(row) == CsvScanner.Flaw.UNCLOSED) {
            throw Columns.misquoted(rows.flaw(row));
        }
        if (rows.flaw(row) != CsvScanner.Flaw.NONE) {
            throw strayQuote();
        }
    }

    private static DataException strayQuote() {
        return new DataException(
                "this row has a stray quote",
                "set lazyQuotes: true to read it as text, or put the cell in quotes and double those inside");
    }

    private JsonNode[] cells(CsvScanner rows, int row, int from, int to) {
        JsonNode[] cells = new JsonNode[to - from];
        int width = rows.width(row);
        for (int i = from; i < to; i++) {
            String text = i < width ? rows.text(row, i) : "";
            if (!layout.lazyQuotes() && text.indexOf('"') >= 0 && !rows.isQuoted(row, i)) {
                throw strayQuote();
            }
            cells[i - from] = text.isEmpty() ? EMPTY : TextNode.valueOf(text);
        }
        return cells;
    }

    @Override
    public Batch newBatch() {
        return new Rows();
    }

    private final class Rows extends Run {
        private final Feed.Chunk chunk = new Feed.Chunk();
        private final CsvScanner rows = newScanner();
        private long firstLine;

        /** The row of each record. */
        private int[] kept = new int[0];

        @Override
        protected boolean take() {
            feed.fill(chunk, limits.batchBytes());
            rows.scan(chunk, 0, Integer.MAX_VALUE, true);
            firstLine = nextLine;
            kept = kept.length < rows.size() ? new int[rows.size() * 5 / 4] : kept;
            for (int row = 0; row < rows.size(); row++) {
                checkSize(rows.start(row + 1) - rows.start(row), firstLine + rows.linesBefore(row));
                if (!rows.isComment(row) || mayBeData(row)) {
                    kept[size++] = row;
                    begun = true;
                }
            }
            if (size > 1 && ordinal(0) == 1 && Annotations.isUnits(rows, kept[0])) {
                warn("starts with a row that looks like units, and was read as a record");
            }
            if (size > 1 && chunk.last && Annotations.isTotals(rows, kept[size - 1])) {
                warn("ends with a row that looks like totals, and was read as a record");
            }
            nextLine += rows.linesBefore(rows.size());
            checkSize(chunk.limit - rows.start(rows.size()), nextLine);
            feed.putBack(chunk, rows.start(rows.size()));
            return !chunk.last;
        }

        private boolean mayBeData(int row) {
            return begun && layout.doubtsComments() && names.length > 1 && rows.width(row) == names.length;
        }

        @Override
        public JsonNode record(int index) {
            int row = kept[index];
            if (rows.isComment(row)) {
                throw new DataException(
                        "this line starts with " + layout.comment() + " like a comment, but has the cells of a row",
                        "set comment: \"" + layout.comment() + "\" to skip such lines, or comment: \"\" to read them");
            }
            checkQuotes(rows, row);
            JsonNode[] cells = cells(rows, row, 0, names.length);
            JsonNode record = asArrays ? JsonArray.wrap(cells) : JsonObject.wrap(names, cells);
            return rows.width(row) > names.length ? withSurplus(record, row) : record;
        }

        private JsonNode withSurplus(JsonNode record, int row) {
            JsonNode[] surplus = cells(rows, row, names.length, rows.width(row));
            if (layout.extraColumns() != null) {
                return JsonObject.of(record).with(layout.extraColumns(), JsonArray.wrap(surplus));
            }
            if (Arrays.stream(surplus).allMatch(EMPTY::equals)) {
                return record;
            }
            throw new DataException(Diagnostic.of("this row has " + rows.width(row) + " cells, and the table has "
                            + names.length + (names.length == 1 ? " column" : " columns"))
                    .withHelp("check sep and rowSkip"
                            + (asArrays ? "" : ", or name a key for the rest with extraColumns")));
        }

        @Override
        public Text text(int index) {
            try {
                return super.text(index);
            } catch (DataException unreadable) {
                return new Text(rows.original(kept[index]), "csv");
            }
        }

        @Override
        public long line(int index) {
            return firstLine + rows.linesBefore(kept[index]);
        }
    }
}
