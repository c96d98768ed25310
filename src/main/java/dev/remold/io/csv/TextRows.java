package dev.remold.io.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.io.csv.TextLayout.ExtraRows;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Batch;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows of a table whose layout is given, as a playbook gives it. Unlike {@link CsvRecords} it does not look for the
 * separator, every cell is a string, and a short row is filled with empty strings.
 */
public final class TextRows extends SerialSource {
    private static final JsonNode EMPTY = TextNode.valueOf("");

    final TextHead head;

    private final Feed feed;
    private final TextLayout layout;
    private final Limits limits;
    private final String[] names;
    private final boolean asArrays;
    private final boolean hasUnnamed;
    private final boolean seesAnnotations;

    // Guarded by this.
    private long nextLine;
    private long emptyRows;

    /** Whether the table has begun. Comments above it are not taken for rows. */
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
        this.head = new TextHead(feed, name, layout, limits, !asArrays);
        this.names = distinct(head.header);
        this.hasUnnamed = layout.columns.isEmpty() && head.header.contains("");
        this.seesAnnotations = layout.extraRows == ExtraRows.DOUBT || layout.extraRows == ExtraRows.SKIP;
        this.nextLine = head.line;
        this.begun = layout.columns.isEmpty();
    }

    @Override
    public synchronized List<String> warnings() {
        return emptyRows == 0 || layout.extraRows != ExtraRows.DOUBT
                ? List.of()
                : List.of("left out " + emptyRows + (emptyRows == 1 ? " row" : " rows") + " of " + name()
                        + " with nothing but separators; extraRows: read keeps them");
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

    static DataException annotation(String doubt) {
        return new DataException(doubt, "set extraRows: skip to leave it out, or extraRows: read to read it");
    }

    private void checkSize(int bytes, long line) {
        if (bytes > limits.maxRecordBytes()) {
            throw head.fatal(CsvRecords.oversized(limits), line);
        }
    }

    private JsonNode[] cells(CsvScanner rows, int row, int from, int to) {
        JsonNode[] cells = new JsonNode[to - from];
        for (int i = from; i < to; i++) {
            String text = layout.cell(rows, row, i);
            cells[i - from] = text.isEmpty() ? EMPTY : TextNode.valueOf(text);
        }
        return cells;
    }

    /** A column without a name is left out where it is empty. */
    private JsonNode object(JsonNode[] cells) {
        if (!hasUnnamed) {
            return JsonObject.wrap(names, cells);
        }
        JsonObject.Builder record = JsonObject.builder();
        for (int i = 0; i < cells.length; i++) {
            if (!head.header.get(i).isEmpty() || !cells[i].equals(EMPTY)) {
                record.add(names[i], cells[i]);
            }
        }
        return record.build();
    }

    @Override
    public Batch newBatch() {
        return new Rows();
    }

    private final class Rows extends Run {
        private final Feed.Chunk chunk = new Feed.Chunk();
        private final CsvScanner rows = layout.newScanner(head.padded);
        private long firstLine;

        /** The row that looks like totals, or -1. */
        private int totals;

        /** The row of each record. */
        private int[] kept = new int[0];

        @Override
        protected boolean take() {
            feed.fill(chunk, limits.batchBytes());
            rows.scan(chunk, 0, Integer.MAX_VALUE, true);
            firstLine = nextLine;
            kept = kept.length < rows.size() ? new int[rows.size() * 5 / 4] : kept;
            int last = rows.size() - 1;
            while (last >= 0 && (rows.isComment(last) || rows.isEmpty(last))) {
                last--;
            }
            totals = seesAnnotations && chunk.last && last > 0 && Annotations.isTotals(rows, last) ? last : -1;
            // The end of the file may yet make this the last row, so it waits for the next batch with the one above it.
            int end = chunk.last || !seesAnnotations ? rows.size() : Math.max(0, (last < 0 ? rows.size() : last) - 1);
            for (int row = 0; row < end; row++) {
                checkSize(rows.start(row + 1) - rows.start(row), lineOf(row));
                if (takes(row)) {
                    kept[size++] = row;
                    begun = true;
                }
            }
            checkSize(chunk.limit - rows.start(rows.size()), lineOf(rows.size()));
            nextLine = lineOf(end);
            feed.putBack(chunk, rows.start(end));
            return !chunk.last;
        }

        private boolean takes(int row) {
            if (rows.isComment(row)) {
                return begun && layout.doubtsComments && names.length > 1 && rows.width(row) == names.length;
            }
            if (layout.extraRows != ExtraRows.READ && rows.isEmpty(row)) {
                emptyRows++;
                return false;
            }
            return layout.extraRows != ExtraRows.SKIP || !isAnnotation(row);
        }

        private boolean isAnnotation(int row) {
            return seesAnnotations && (row == totals || lineOf(row) == head.unitsLine);
        }

        private long lineOf(int row) {
            return firstLine + rows.linesBefore(row);
        }

        @Override
        public JsonNode record(int index) {
            int row = kept[index];
            if (isAnnotation(row)) {
                throw annotation(
                        (row == totals ? "the last row looks like totals" : "the row below the header looks like units")
                                + (asArrays ? ", not a field" : ", not a record"));
            }
            if (rows.isComment(row)) {
                throw new DataException(
                        "this line starts with " + layout.comment + " like a comment, but has the cells of a row",
                        "set comment: \"" + layout.comment + "\" to skip such lines, or comment: \"\" to read them");
            }
            layout.checkQuotes(rows, row);
            JsonNode[] cells = cells(rows, row, 0, names.length);
            JsonNode record = asArrays ? JsonArray.wrap(cells) : object(cells);
            return rows.width(row) > names.length ? withSurplus(record, row) : record;
        }

        private JsonNode withSurplus(JsonNode record, int row) {
            JsonNode[] surplus = cells(rows, row, names.length, rows.width(row));
            if (layout.extraColumns != null) {
                if (record.has(layout.extraColumns)) {
                    throw new DataException(
                            "the extra cells would replace the column \"" + layout.extraColumns + "\"",
                            "give extraColumns another name");
                }
                return JsonObject.of(record).with(layout.extraColumns, JsonArray.wrap(surplus));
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
            return lineOf(kept[index]);
        }
    }
}
