package dev.remold.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file up to its first record, and learns from the first rows how it was saved. */
final class Preamble {
    static final String NOT_A_HEADER =
            "the first row has fewer names than the table has columns: it may be a title, a note or a "
                    + "code fence above the header";
    static final String SEPARATORS = ",;\t|";
    static final int SAMPLE_ROWS = 100;

    /** Fixed, so that the result does not depend on the size of a batch. */
    static final int SAMPLE_BYTES = 64 * 1024;

    private final Feed feed;
    private final String name;
    private final CsvLayout layout;
    private final Limits limits;
    private final Feed.Chunk chunk = new Feed.Chunk();
    private int position;
    private long line = 1;

    /** How the rest of the file is read, which starts at this line. */
    record Table(char separator, boolean padded, Columns columns, long line) {}

    Preamble(Feed feed, String name, CsvLayout layout, Limits limits) {
        this.feed = feed;
        this.name = name;
        this.layout = layout;
        this.limits = limits;
    }

    /** Leaves the feed at the first record. */
    Table read() {
        feed.fill(chunk, SAMPLE_BYTES);
        skipAboveTable();
        Character told = separatorLine();
        told = layout.separator() != null ? layout.separator() : told;
        while (!chunk.last && sample(layout.usual(), false).size() < 2 && chunk.limit <= limits.maxRecordBytes()) {
            readMore();
        }
        char separator = told != null ? told : findSeparator();
        boolean padded = isPadded(sample(separator, false));
        CsvScanner rows = sample(separator, padded);
        boolean hasHeader = layout.header().isEmpty() && rows.size() > 0;
        Columns columns = hasHeader ? header(rows) : new Columns(layout.header().toArray(new String[0]));
        if (hasHeader) {
            checkNothingAbove(columns, rows);
            if (columns.width() == 1 && told == null && layout.usual() == ',') {
                SEPARATORS.chars().forEach(other -> checkNothingAbove(columns, sample((char) other, false)));
            }
            checkNamesDiffer(columns, rows);
            checkNoUnits(rows);
            rows.scan(chunk, position, 1, true);
            advance(rows, 1);
        }
        feed.putBack(chunk, position);
        return new Table(separator, padded, columns, line);
    }

    private void readMore() {
        feed.putBack(chunk, position);
        feed.fill(chunk, SAMPLE_BYTES);
        position = 0;
    }

    private void advance(CsvScanner rows, int row) {
        position = rows.start(row);
        line += rows.linesBefore(row);
    }

    /** The length of the mark that the first chunk of a file starts with. */
    static int byteOrderMark(Feed.Chunk first, String name) {
        String start = new String(first.bytes, 0, Math.min(3, first.limit), ISO_8859_1);
        if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            throw new DataException(Diagnostic.of("the file is UTF-16, not UTF-8")
                    .withPlace(new Place(name, 1, 0, 0))
                    .withHelp("save it as CSV UTF-8, or convert it with iconv -f UTF-16"));
        }
        return start.equals("\u00EF\u00BB\u00BF") ? 3 : 0;
    }

    private void skipAboveTable() {
        position = byteOrderMark(chunk, name);
        for (int i = 0; i < layout.skipLines() && !ahead(1).isEmpty(); i++) {
            skipLine();
        }
    }

    /** The next bytes, each as one character. */
    private String ahead(int count) {
        if (position + count > chunk.limit && !chunk.last) {
            readMore();
        }
        return new String(chunk.bytes, position, Math.min(count, chunk.limit - position), ISO_8859_1);
    }

    private void skipLine() {
        String next = ahead(2);
        while (!next.isEmpty() && next.charAt(0) != '\n' && next.charAt(0) != '\r') {
            position++;
            next = ahead(2);
        }
        position += next.equals("\r\n") ? 2 : Math.min(1, next.length());
        line++;
    }

    /** Excel's {@code sep=;}. */
    private @Nullable Character separatorLine() {
        String start = ahead(6);
        if (start.length() < 6
                || !start.startsWith("sep=")
                || SEPARATORS.indexOf(start.charAt(4)) < 0
                || "\r\n".indexOf(start.charAt(5)) < 0) {
            return null;
        }
        skipLine();
        return start.charAt(4);
    }

    private CsvScanner sample(char separator, boolean padded) {
        CsvScanner rows = new CsvScanner(separator, padded);
        rows.scan(chunk, position, SAMPLE_ROWS, true);
        return rows;
    }

    /** Of the separators that split the first row, the one that splits most other rows alike. */
    private char findSeparator() {
        char best = layout.usual();
        char rival = best;
        int mostAlike = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            char candidate = SEPARATORS.charAt(i);
            CsvScanner rows = sample(candidate, false);
            if (rows.size() == 0
                    || rows.width(0) == 1
                    || rows.flaw(0) != CsvScanner.Flaw.NONE
                    || (!layout.header().isEmpty()
                            && rows.width(0) != layout.header().size())) {
                continue;
            }
            if (candidate == '\t' && layout.usual() == '\t') {
                return candidate;
            }
            int alike = rowsOfWidth(rows, rows.width(0));
            if (alike > mostAlike) {
                best = candidate;
                mostAlike = alike;
            }
            rival = alike == mostAlike ? candidate : rival;
        }
        if (mostAlike > 1 && rival != best) {
            throw fault(
                    "the cells may be separated by " + shown(best) + " or by " + shown(rival),
                    line,
                    "pass --separator " + shown(best) + " or --separator " + shown(rival));
        }
        return best;
    }

    private static String shown(char separator) {
        return separator == '\t' ? "tab" : "'" + separator + "'";
    }

    private static int rowsOfWidth(CsvScanner rows, int width) {
        return (int) IntStream.range(0, rows.size())
                .filter(row -> rows.width(row) == width && rows.flaw(row) == CsvScanner.Flaw.NONE)
                .count();
    }

    /** Whether the first row has a space after its separators, as in {@code id, name}. */
    static boolean isPadded(CsvScanner rows) {
        return rows.size() > 0
                && IntStream.range(1, rows.width(0)).anyMatch(i -> rows.startsWithSpace(0, i))
                && IntStream.range(1, rows.width(0)).allMatch(i -> rows.startsWithSpace(0, i) || rows.isQuoted(0, i));
    }

    private Columns header(CsvScanner rows) {
        try {
            if (rows.flaw(0) != CsvScanner.Flaw.NONE) {
                throw Columns.misquoted(rows.flaw(0));
            }
            return Columns.of(rows, 0);
        } catch (DataException e) {
            throw fault(
                    e.diagnostic().message(),
                    line + rows.linesBefore(0),
                    e.diagnostic().help());
        }
    }

    private void checkNothingAbove(Columns columns, CsvScanner rows) {
        int header = headerBelow(columns, rows);
        if (header > 0) {
            long above = line + rows.linesBefore(header) - 1;
            throw fault(
                    NOT_A_HEADER,
                    line + rows.linesBefore(0),
                    "if the header is line " + (above + 1) + ", pass --skip-lines " + above
                            + (columns.width() == 1 ? "; for one column, pass a --separator that no row has" : ""));
        }
    }

    /** When most rows do not suit the first row's columns, the one that could be their header; else 0. */
    static int headerBelow(Columns columns, CsvScanner rows) {
        int[] misfits = IntStream.range(1, rows.size())
                .filter(row -> !rows.isComment(row)
                        && rows.flaw(row) == CsvScanner.Flaw.NONE
                        && columns.misfit(rows, row) != null)
                .toArray();
        if (misfits.length < 2 || misfits.length * 2 < rows.size()) {
            return 0;
        }
        int width = rows.width(misfits[misfits.length / 2]);
        return width <= rows.filled(0) || rowsOfWidth(rows, width) * 2 < rows.size()
                ? 0
                : IntStream.of(misfits)
                        .filter(row -> rows.filled(row) == width)
                        .findFirst()
                        .orElse(0);
    }

    private void checkNamesDiffer(Columns columns, CsvScanner rows) {
        String repeated = columns.repeatedName();
        if (repeated != null) {
            throw fault(
                    "the header has two columns named \"" + repeated + "\"",
                    line + rows.linesBefore(0),
                    "rename one, or pass --skip-lines 1 and name all columns with --header");
        }
    }

    private void checkNoUnits(CsvScanner rows) {
        if (Annotations.hasUnits(rows)) {
            long at = line + rows.linesBefore(1);
            throw fault(
                    "the row below the header looks like units, not a record",
                    at,
                    "remove it, or name the columns with --header and pass --skip-lines " + at
                            + " to leave it out, or --skip-lines " + (at - 1) + " to read it");
        }
    }

    private DataException fault(String message, long at, String help) {
        return new DataException(
                Diagnostic.of(message).withPlace(new Place(name, at, 0, 0)).withHelp(help));
    }
}
