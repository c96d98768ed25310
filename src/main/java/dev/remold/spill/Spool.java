package dev.remold.spill;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.io.SerialSource;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.spi.Batch;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps any number of records in order, to give back those at some positions once their number is known. */
public final class Spool implements RecordSink {
    private final Store store;
    private final Demand demand;

    // Changed by one worker at a time.
    private final List<Page> pages = new ArrayList<>();
    private final Bytes pending = new Bytes();
    private int pendingCount;
    private long size;

    /** @param demand what to keep of each record */
    public Spool(Scratch scratch, Demand demand) {
        this.store = new Store(scratch);
        this.demand = demand;
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        Bytes batch = new Bytes();
        Packer packer = new Packer(batch);
        return new Part() {
            private int count;

            @Override
            public void add(JsonNode record) {
                int start = batch.size();
                try {
                    packer.write(record, demand);
                    count++;
                } catch (RuntimeException | StackOverflowError e) {
                    batch.truncate(start);
                    throw e;
                }
            }

            @Override
            public void commit() {
                pending.add(batch.array(), 0, batch.size());
                pendingCount += count;
                size += count;
                batch.truncate(0);
                count = 0;
                storePending(store.blockBytes);
            }
        };
    }

    private void storePending(int full) {
        if (pending.size() >= full) {
            pages.add(new Page(store.take(pending), 0, pendingCount));
            pendingCount = 0;
        }
    }

    public long size() {
        return size;
    }

    /** The records at these positions, which are all in range. Can be read once. */
    public RecordSource source(String name, Step.Positional.Range range) {
        storePending(1);
        return new Selected(name, range);
    }

    /** Each batch is what one page has of the range. */
    private final class Selected extends SerialSource {
        private final long stride;

        // Guarded by this: the next position, how many are left, and a page with the position of its first record.
        private long position;
        private long left;
        private int page;
        private long pageStart;

        Selected(String name, Step.Positional.Range range) {
            super(name);
            this.position = range.first();
            this.left = range.count();
            this.stride = range.stride();
        }

        @Override
        public boolean recycles() {
            return true;
        }

        @Override
        public void finish() {
            pages.clear();
            store.discard();
        }

        private Page seek() {
            while (position < pageStart) {
                pageStart -= pages.get(--page).count();
            }
            while (position >= pageStart + pages.get(page).count()) {
                pageStart += pages.get(page++).count();
            }
            return pages.get(page);
        }

        @Override
        public Batch newBatch() {
            return new Run() {
                private final Bytes buffer = new Bytes();
                private final Unpacker unpacker = new Unpacker(true);
                private @Nullable Page taken;
                private JsonNode @Nullable [] records;
                private long first;

                @Override
                protected boolean take() {
                    if (left > 0) {
                        taken = seek();
                        records = null;
                        first = position - pageStart;
                        size = (int) Math.min(
                                left, 1 + Math.abs((stride < 0 ? first : taken.count() - 1 - first) / stride));
                        position += size * stride;
                        left -= size;
                    }
                    return left > 0;
                }

                @Override
                public JsonNode record(int index) {
                    if (records == null) {
                        records = requireNonNull(taken).read(unpacker, buffer, demand);
                    }
                    return records[(int) (first + index * stride)];
                }
            };
        }
    }
}
