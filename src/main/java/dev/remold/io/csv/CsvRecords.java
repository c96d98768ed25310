package dev.remold.io.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV or TSV file as objects. Every cell is text, but one without content or quotes is null. */
public final class CsvRecords extends SerialSource {
    private final Feed feed;
    private final Limits limits;
    private final Preamble.Table table;
    private final @Nullable Integer skipLast;
    private long nextLine;
    private int padding;

    /** Reads the header. The caller closes the stream. */
    public CsvRecords(InputStream in, String name, CsvLayout layout, Limits limits) {
        super(name);
        this.feed = new Feed(in, name);
        this.limits = limits;
        this.skipLast = layout.skipLast();
        this.table = new Preamble(feed, name, layout, limits).read();
        this.nextLine = table.line();
    }

    @Override
    public List<String> warnings() {
        return padding == 0
                ? List.of()
                : List.of("the last " + padding + " rows of " + name()
                        + " are empty and were left out; --skip-last 0 reads them");
    }

    static DataException oversized(Limits limits) {
        return new DataException(
                "this row is larger than " + limits.maxRecordBytes() / 1_000_000 + " MB",
                "check for a quote that is never closed, or raise the limit with --max-record-mb");
    }

    @Override
    public Batch newBatch() {
        return new Rows();
    }

    private final class Rows extends Run {
        private final Feed.Chunk chunk = new Feed.Chunk();
        private final CsvScanner rows = new CsvScanner(table.separator(), table.padded());
        private long firstLine;

        @Override
        protected boolean take() {
            feed.fill(chunk, limits.batchBytes());
            // With one column, a blank line is how null is written.
            rows.scan(chunk, 0, Integer.MAX_VALUE, table.columns().width() != 1);
            firstLine = nextLine;
            int end = endOfData();
            for (; size < end; size++) {
                checkSize(rows.start(size + 1) - rows.start(size), size);
            }
            if (chunk.last && skipLast == null) {
                checkNoTotals();
            }
            checkSize(chunk.limit - rows.start(rows.size()), rows.size());
            nextLine += rows.linesBefore(size);
            feed.putBack(chunk, rows.start(size));
            return !chunk.last;
        }

        /** Leaves out a run of empty rows that ends the file, as spreadsheets pad their tables with them. */
        private int endOfData() {
            int end = afterLastValue();
            if (!chunk.last) {
                // The end of the file may yet make these the last rows, so they wait for the next batch.
                return Math.max(0, end - (skipLast == null ? 2 : skipLast));
            }
            if (skipLast != null) {
                return skipLast == 0 ? rows.size() : Math.max(0, end - skipLast);
            }
            padding = end == rows.size() - 1 ? 0 : rows.size() - end;
            return rows.size() - padding;
        }

        private int afterLastValue() {
            int end = rows.size();
            while (end > 0 && rows.isEmpty(end - 1)) {
                end--;
            }
            return end;
        }

        private void checkNoTotals() {
            int last = afterLastValue() - 1;
            if (last > 0 && Annotations.isTotals(rows, last)) {
                size = last;
                throw fault(
                        "the last row looks like totals, not a record",
                        "pass --skip-last 1 to leave it out, or --skip-last 0 to read it");
            }
        }

        private void checkSize(int bytes, int row) {
            if (bytes > limits.maxRecordBytes()) {
                size = row;
                Diagnostic tooLarge = oversized(limits).diagnostic();
                throw fault(tooLarge.message(), tooLarge.help());
            }
        }

        /** About the row after the batch's last. */
        private DataException fault(String message, String help) {
            return new DataException(Diagnostic.of(message)
                    .withPlace(new Place(name(), line(size), 0, ordinal(size)))
                    .withHelp(help));
        }

        @Override
        public JsonNode record(int index) {
            return table.columns().record(rows, index);
        }

        @Override
        public Text text(int index) {
            try {
                return super.text(index);
            } catch (DataException unreadable) {
                return new Text(rows.original(index), "csv");
            }
        }

        @Override
        public long line(int index) {
            return firstLine + rows.linesBefore(index);
        }
    }
}
