package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RemoldException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits JSON Lines, or the elements of one array, among workers.
 *
 * <p>Each worker reads a block that ends where a record probably starts, and scans it at once. In the order of the
 * input it then learns whether the block before really ended between records. If not, it scans again from that block's
 * unfinished record. So scanning is parallel, a wrong guess costs only time, and no rule sees a record before its
 * bounds and its line are certain.
 */
final class JsonRecords implements RecordSource {
    private final JsonCursor cursor;
    private final Limits limits;
    private final Runnable afterArray;

    /** The containers around each record; zero for lines. */
    private final int depth;

    /** Set before the workers start. */
    private boolean tolerant;

    // Guarded by this: the reading end.
    private final Window unread;
    private final RecordStarts starts;
    private long blocks;
    private boolean nextIsAligned = true;
    private boolean drained;

    /** Set when a fault or the array's end has been found. */
    private volatile boolean stopped;

    // Guarded by the turnstile: what the blocks so far have left.
    private final Turnstile turnstile = new Turnstile();
    private Window unfinished = new Window(0);
    private int rescanAt;
    private long records;

    JsonRecords(JsonCursor cursor, int depth, Runnable afterArray) {
        this.cursor = cursor;
        this.limits = cursor.limits;
        this.depth = depth;
        this.afterArray = afterArray;
        this.unread = cursor.window;
        this.starts = new RecordStarts(depth == 0);
        unfinished.line = unread.line;
        unfinished.column = unread.column;
    }

    @Override
    public Batch newBatch() {
        return new Block();
    }

    @Override
    public String name() {
        return cursor.name;
    }

    @Override
    public List<String> passedOver() {
        return cursor.passedOver;
    }

    @Override
    public boolean recycles() {
        return true;
    }

    @Override
    public void tolerateBadRecords() {
        tolerant = true;
    }

    @Override
    public void finish() {
        unfinished.append(unread);
        cursor.window = unfinished;
        afterArray.run();
    }

    @Override
    public void cancel() {
        stopped = true;
        turnstile.cancel();
    }

    private synchronized boolean read(Block block) {
        if (drained || stopped) {
            return false;
        }
        Window window = block.window;
        block.sequence = blocks++;
        block.aligned = nextIsAligned;
        window.clear();
        window.append(unread);
        unread.clear();
        try {
            cursor.read(window, block.sequence == 0 ? 0 : 1, limits.batchBytes());
        } catch (InputOutputException e) {
            block.fault = e;
        }
        block.last = cursor.ended;
        drained = block.last || block.fault != null;
        int cut = drained ? -1 : starts.guessLast(window);
        nextIsAligned = cut >= 0;
        if (nextIsAligned) {
            unread.append(window.bytes, cut, window.limit);
            window.truncate(cut);
        }
        return true;
    }

    private final class Block implements Batch {
        Window window = new Window(0);
        BlockScanner scanner = new BlockScanner(limits, depth);
        long sequence;
        boolean aligned;
        boolean last;

        @Nullable
        RemoldException fault;

        private int size;
        private long firstLine;
        private long firstOrdinal;

        @Override
        public boolean fill() {
            if (window.bytes.length > 16L * limits.batchBytes() + Window.CHEAP_RESCAN) {
                window = new Window(0); // Or each worker would in time hold room for the largest record.
                scanner = new BlockScanner(limits, depth);
            }
            if (!read(this)) {
                return false;
            }
            if (aligned) {
                scanner.scan(window, sequence == 0, last, tolerant);
            }
            turnstile.enter(sequence);
            size = 0;
            if (stopped) {
                unfinished.append(window);
            } else if (isScanned() || scanWithUnfinished()) {
                settle();
            }
            turnstile.leave(sequence);
            return true;
        }

        private boolean isScanned() {
            return aligned && unfinished.size() == 0 && (records > 0 || sequence == 0);
        }

        private boolean scanWithUnfinished() {
            unfinished.append(window);
            if (!last && unfinished.size() < rescanAt) {
                return false;
            }
            Window joined = unfinished;
            unfinished = window;
            window = joined;
            unfinished.line = joined.line;
            unfinished.column = joined.column;
            scanner.scan(window, records == 0, last, tolerant);
            return true;
        }

        /** Numbers the records and leaves the rest of the bytes to the next block. */
        private void settle() {
            size = scanner.size();
            firstLine = unfinished.line;
            firstOrdinal = records + 1;
            records += size;
            window.line = firstLine;
            window.column = unfinished.column;
            window.advance(scanner.consumed(), scanner.consumedNewlines());
            unfinished.clear();
            unfinished.append(window);
            unfinished.line = window.line;
            unfinished.column = window.column;
            int left = window.size();
            rescanAt = left < Window.CHEAP_RESCAN ? 0 : (int) Math.min(2L * left, limits.maxRecordBytes() + 1L);
            if (fault == null) {
                fault = scanner.fault(window, cursor.name, records + 1);
            }
            if (fault != null || scanner.closed()) {
                stopped = true;
            } else if (size > 1) {
                starts.learn(window.bytes, scanner.end(size - 2), scanner.start(size - 1), scanner.end(size - 1));
            }
        }

        @Override
        public long sequence() {
            return sequence;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public JsonNode record(int index) {
            return scanner.record(index);
        }

        @Override
        public Text text(int index) {
            return new Text(Arrays.copyOfRange(window.bytes, scanner.start(index), scanner.end(index)), "json");
        }

        @Override
        public long line(int index) {
            return firstLine + scanner.newlinesBefore(index);
        }

        @Override
        public long ordinal(int index) {
            return firstOrdinal + index;
        }

        @Override
        public @Nullable RemoldException fault() {
            return fault;
        }
    }
}
