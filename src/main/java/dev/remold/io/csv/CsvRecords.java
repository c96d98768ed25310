package dev.remold.io.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.util.stream.IntStream;

/** The rows of a CSV or TSV file as objects. Every cell is text, but one without content or quotes is null. */
public final class CsvRecords extends SerialSource {
    private final Feed feed;
    private final Limits limits;
    private final Preamble.Table table;
    private long nextLine;

    /** Reads the header. The caller closes the stream. */
    public CsvRecords(InputStream in, String name, CsvLayout layout, Limits limits) {
        super(name);
        this.feed = new Feed(in, name);
        this.limits = limits;
        this.table = new Preamble(feed, name, layout, limits).read();
        this.nextLine = table.line();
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
                checkSize(rows.start(size + 1) - rows.start(size));
            }
            checkSize(chunk.limit - rows.start(rows.size()));
            nextLine += rows.linesBefore(size);
            feed.putBack(chunk, rows.start(size));
            return !chunk.last;
        }

        /** Leaves out a run of empty rows that ends the file, or yet may: spreadsheets pad their tables with them. */
        private int endOfData() {
            int end = rows.size();
            while (end > 0 && isEmpty(end - 1)) {
                end--;
            }
            return chunk.last && end == rows.size() - 1 ? rows.size() : end;
        }

        private boolean isEmpty(int row) {
            return IntStream.range(0, rows.width(row)).allMatch(column -> rows.isEmpty(row, column));
        }

        private void checkSize(int bytes) {
            if (bytes > limits.maxRecordBytes()) {
                throw new DataException(Diagnostic.of(
                                "this row is larger than " + limits.maxRecordBytes() / 1_000_000 + " MB")
                        .withPlace(new Place(name(), line(size), 0, ordinal(size)))
                        .withHelp("check for a quote that is never closed, or raise the limit with --max-record-mb"));
            }
        }

        @Override
        public JsonNode record(int index) {
            return table.columns().record(rows, index);
        }

        @Override
        public long line(int index) {
            return firstLine + rows.linesBefore(index);
        }
    }
}
