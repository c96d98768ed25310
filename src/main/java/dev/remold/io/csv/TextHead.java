package dev.remold.io.csv;

import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a playbook's table up to its first record, and stops where the defaults of its layout would misread it. */
final class TextHead {
    /** The names as they are written, repeats too. */
    List<String> header;

    /** Whether spaces after a separator are layout. */
    boolean padded;

    /** The line after the head. */
    long line = 1;

    /** The line below the header, if it looks like units; else 0. */
    long unitsLine;

    private final Feed feed;
    private final String name;
    private final TextLayout layout;
    private final Limits limits;
    private final Feed.Chunk chunk = new Feed.Chunk();
    private int position;

    /** The comments right above the first row. */
    private Comment last = Comment.NONE;

    private Comment beforeLast = Comment.NONE;

    /** @param cells how many of its cells have text */
    private record Comment(long line, int cells, boolean isSpaced) {
        static final Comment NONE = new Comment(0, 0, false);
    }

    /**
     * Leaves the feed at the first record.
     *
     * @param trims whether the header has names, which lose the spaces around them, and not values
     */
    TextHead(Feed feed, String name, TextLayout layout, Limits limits, boolean trims) {
        this.feed = feed;
        this.name = name;
        this.layout = layout;
        this.limits = limits;
        this.header = layout.columns;
        feed.fill(chunk, Preamble.SAMPLE_BYTES);
        position = Preamble.byteOrderMark(chunk, name);
        if (skipAboveTable()) {
            readMore();
            if (header.isEmpty()) {
                readHeader(trims);
            } else if (header.size() > 1) {
                checkSeparator(sample(layout.newScanner(false)));
            }
        }
        feed.putBack(chunk, position);
    }

    /** Gives whether a row follows. */
    private boolean skipAboveTable() {
        CsvScanner rows = layout.newScanner(false);
        for (int skipped = 0; ; ) {
            rows.scan(chunk, position, 1, true);
            advance(rows, 0);
            if (rows.size() == 0) {
                if (chunk.last) {
                    return false;
                }
                if (chunk.limit - position > limits.maxRecordBytes()) {
                    throw fatal(CsvRecords.oversized(limits), line);
                }
                readMore();
                continue;
            }
            if (rows.isComment(0)) {
                beforeLast = last;
                last = new Comment(line, rows.filled(0), chunk.bytes[position + 1] == ' ');
            } else if (skipped++ >= layout.skipRows && !(header.isEmpty() && rows.isEmpty(0))) {
                return true;
            } else if (rows.flaw(0) == CsvScanner.Flaw.UNCLOSED) {
                throw fatal(Columns.misquoted(rows.flaw(0)), line);
            } else {
                last = Comment.NONE;
            }
            position = rows.start(1);
            line += rows.linesBefore(1) - rows.linesBefore(0);
        }
    }

    private void advance(CsvScanner rows, int row) {
        position = rows.start(row);
        line += rows.linesBefore(row);
    }

    private void readMore() {
        feed.putBack(chunk, position);
        feed.fill(chunk, Preamble.SAMPLE_BYTES);
        position = 0;
    }

    private CsvScanner sample(CsvScanner rows) {
        rows.scan(chunk, position, Preamble.SAMPLE_ROWS, true);
        return rows;
    }

    private void readHeader(boolean trims) {
        padded = trims && Preamble.isPadded(sample(layout.newScanner(false)));
        CsvScanner rows = sample(layout.newScanner(padded));
        header = new ArrayList<>();
        try {
            layout.checkQuotes(rows, 0);
            for (int i = 0; i < rows.width(0); i++) {
                String text = layout.cell(rows, 0, i);
                header.add(trims && !rows.isQuoted(0, i) ? text.strip() : text);
            }
        } catch (DataException e) {
            throw fatal(e, line);
        }
        checkSeparator(rows);
        if (layout.doubtsComments) {
            checkComment();
        }
        if (layout.doubtsHeader) {
            checkNothingAbove(rows);
        }
        unitsLine = Annotations.hasUnits(rows) ? line + rows.linesBefore(1) : 0;
        rows.scan(chunk, position, 1, true);
        advance(rows, 1);
    }

    private void checkSeparator(CsvScanner rows) {
        boolean hasOneColumn =
                IntStream.range(0, rows.size()).allMatch(row -> rows.width(row) == 1 || rows.isComment(row));
        if (layout.doubtsSeparator && hasOneColumn) {
            for (char other : Preamble.SEPARATORS.toCharArray()) {
                CsvScanner split = sample(new CsvScanner(other, false));
                if (split.size() > 0
                        && (split.width(0) > 1
                                || (layout.columns.isEmpty()
                                        && Preamble.headerBelow(Columns.of(rows, 0), split) > 0))) {
                    throw fatal(
                            new DataException(
                                    "the table has no tabs, and seems to be separated by '" + other + "'",
                                    "set sep to the file's separator; for one column, set sep: \"\\t\""),
                            line);
                }
            }
        }
    }

    /** Without its header, a table would lose its first record too. Several such lines are notes on the columns. */
    private void checkComment() {
        int names = header.size() - Collections.frequency(header, "");
        if (names > 1
                && last.cells == names
                && beforeLast.cells != names
                && (!last.isSpaced || header.stream().anyMatch(Annotations::isNumber))) {
            throw fatal(
                    new DataException(
                            "this line starts with # like a comment, but may be the header",
                            "set comment: \"\" to take the names from it, or comment: \"#\" to skip it"),
                    last.line);
        }
    }

    private void checkNothingAbove(CsvScanner rows) {
        Columns columns = Columns.of(rows, 0);
        int below = layout.extraColumns == null ? Preamble.headerBelow(columns, rows) : 0;
        int unnamed = Collections.frequency(header, "");
        if (below > 0
                || (unnamed > 1
                        && 2 * unnamed >= header.size()
                        && rows.size() > 1
                        && rows.filled(1) > rows.filled(0))) {
            throw fatal(
                    new DataException(
                            Preamble.NOT_A_HEADER, "set rowSkip to the number of rows above the header, or to 0"),
                    line);
        }
    }

    DataException fatal(DataException failure, long at) {
        return DataException.fatal(failure.diagnostic().withPlace(new Place(name, at, 0, 0)));
    }
}
