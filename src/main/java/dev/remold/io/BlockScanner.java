package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonScanner;
import dev.remold.json.SyntaxFault;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scans the complete records at the start of a block, which begins between two records. */
final class BlockScanner {
    private record Broken(int start, int end, Diagnostic cause) {}

    private final JsonScanner scanner;
    private final int maxRecordBytes;
    private final int depth;
    private int[] handles = new int[16];
    private int[] newlines = new int[16];
    /** The records that are not valid, whose handles are negative. */
    private final List<Broken> broken = new ArrayList<>();

    /** What to add to the scanner's count of line feeds, which goes astray in a broken record. */
    private int missedNewlines;

    private int size;
    private int consumed;
    private int consumedNewlines;
    private boolean closed;
    private boolean oversized;
    private @Nullable SyntaxFault fault;

    /** Reads lines when {@code depth} is zero, and otherwise the elements of an array that deep. */
    BlockScanner(Limits limits, int depth) {
        this.scanner = new JsonScanner(limits.maxDepth(), true);
        this.maxRecordBytes = limits.maxRecordBytes();
        this.depth = depth;
    }

    /**
     * Scans a block.
     *
     * @param first whether no record came before, so that an array may end at once
     * @param last whether the input ends with this block
     * @param tolerant whether a broken line counts as a record, which fails when it is asked for
     */
    void scan(Window block, boolean first, boolean last, boolean tolerant) {
        broken.clear();
        missedNewlines = 0;
        scanner.reset(block.bytes);
        size = 0;
        oversized = false;
        fault = null;
        consume(scanner.skipSpace(block.position));
        closed = depth > 0 && first && block.bytes[consumed] == ']';
        if (closed) {
            consume(consumed + 1);
        }
        while (!closed && !oversized && (consumed < block.limit || (last && depth > 0))) {
            try {
                scanRecord(block, last);
            } catch (SyntaxFault found) {
                boolean isCertain = found.position() < block.limit || last;
                if (isCertain && !(tolerant && depth == 0)) {
                    fault = found;
                    return;
                }
                int next = isCertain ? BrokenLines.nextRecord(block, consumed, last) : -1;
                oversized = (next < 0 ? block.limit : next) - consumed > maxRecordBytes;
                if (next < 0 || oversized) {
                    return;
                }
                addBroken(block, found, next);
            }
        }
    }

    private void addBroken(Window block, SyntaxFault found, int next) {
        int end = BrokenLines.trimmed(block.bytes, consumed, next);
        SyntaxFault inside = found.position() < end ? found : new SyntaxFault("the rest of the record", end);
        add(~broken.size());
        broken.add(new Broken(consumed, end, inside.describe(block.bytes, Math.min(end + 1, block.limit))));
        missedNewlines = consumedNewlines - scanner.newlines();
        for (int at = consumed; at < next; at++) {
            missedNewlines += block.bytes[at] == '\n' ? 1 : 0;
        }
        consume(next);
    }

    private void scanRecord(Window block, boolean last) {
        byte[] bytes = block.bytes;
        int handle = scanner.scanRecord(consumed, depth);
        int end = scanner.end(handle);
        int newlinesInside = scanner.newlines();
        int next = scanner.skipSpace(end);
        if (end - consumed > maxRecordBytes) {
            oversized = true;
            return;
        }
        if (depth > 0) {
            closed = bytes[next] == ']';
            if (!closed && bytes[next] != ',') {
                throw new SyntaxFault("',' or ']'", next);
            }
            next = closed ? next + 1 : scanner.skipSpace(next + 1);
        } else if (scanner.newlines() == newlinesInside
                && !endsItself(bytes, end, next)
                && !(last && next == block.limit)) {
            throw new SyntaxFault("the end of the line", next);
        }
        add(handle);
        consume(next);
    }

    private void add(int handle) {
        if (size == handles.length) {
            handles = Arrays.copyOf(handles, size * 2);
            newlines = Arrays.copyOf(newlines, size * 2);
        }
        handles[size] = handle;
        newlines[size++] = consumedNewlines;
    }

    /** Containers may share a line. Scalars may not, or the date 1-2 would be read as two records. */
    private static boolean endsItself(byte[] bytes, int end, int next) {
        return (bytes[end - 1] == '}' || bytes[end - 1] == ']') && (bytes[next] == '{' || bytes[next] == '[');
    }

    private void consume(int position) {
        consumed = position;
        consumedNewlines = scanner.newlines() + missedNewlines;
    }

    int size() {
        return size;
    }

    JsonNode record(int index) {
        if (handles[index] < 0) {
            throw new DataException(broken.get(~handles[index]).cause());
        }
        return scanner.node(handles[index]);
    }

    int start(int index) {
        return handles[index] < 0 ? broken.get(~handles[index]).start() : scanner.start(handles[index]);
    }

    int end(int index) {
        return handles[index] < 0 ? broken.get(~handles[index]).end() : scanner.end(handles[index]);
    }

    int newlinesBefore(int index) {
        return newlines[index];
    }

    /** Where the first byte lies that belongs to no complete record or separator. */
    int consumed() {
        return consumed;
    }

    int consumedNewlines() {
        return consumedNewlines;
    }

    /** Whether the array's closing bracket was consumed. */
    boolean closed() {
        return closed;
    }

    /** What is wrong with the record at which the scan stopped, once the window has advanced to it. */
    @Nullable
    DataException fault(Window block, String source, long ordinal) {
        if (oversized) {
            return new DataException(Diagnostic.of("this record is larger than " + maxRecordBytes / 1_000_000 + " MB")
                    .withPlace(new Place(source, block.line, 0, ordinal))
                    .withHelp("raise the limit with --max-record-mb"));
        }
        return fault == null ? null : new DataException(block.describe(fault, source, ordinal));
    }
}
