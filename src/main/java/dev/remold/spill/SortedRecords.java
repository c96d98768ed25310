package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.SerialSource;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.SortKey;
import dev.remold.spi.Batch;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a {@link Sorter}. One worker at a time merges the next bytes, and all unpack theirs at once. */
final class SortedRecords extends SerialSource {
    /** Stands for the nodes of an unpacked record, which a record with few bytes has too. */
    private static final int NODE_BYTES = 64;

    private final Step.Sorting.Kind kind;
    private final Demand demand;
    private final Store store;
    private final int batchBytes;

    /** A larger group is not copied, but read from the store page by page. */
    private final int groupBytes;

    // Guarded by this.
    private Merge merge;
    private final Bytes key = new Bytes();
    private final List<Page> pages = new ArrayList<>();
    private boolean storeIsLent;

    SortedRecords(String name, Merge merge, Step.Sorting.Kind kind, Demand demand, Store store, Scratch scratch) {
        super(name);
        this.merge = merge;
        this.kind = kind;
        this.demand = demand;
        this.store = store;
        this.batchBytes = scratch.limits.batchBytes();
        this.groupBytes = scratch.share(64, 1 << 20);
    }

    @Override
    public boolean recycles() {
        return true;
    }

    @Override
    public synchronized void finish() {
        merge = new Merge(List.of());
        if (!storeIsLent) {
            store.discard();
        }
    }

    @Override
    public Batch newBatch() {
        return new Taken();
    }

    /** A group whose records are packed in the batch, or else are {@code stored}. */
    private record Group(int count, @Nullable JsonNode stored) {}

    private final class Taken extends Run {
        private final Bytes packed = new Bytes();
        private final Unpacker unpacker = new Unpacker(true);
        private final List<Group> groups = new ArrayList<>();
        private JsonNode @Nullable [] unpacked;

        @Override
        protected boolean take() {
            packed.truncate(0);
            groups.clear();
            unpacked = null;
            for (long weight = 0; weight < batchBytes; ) {
                Merge.Cursor entry = merge.least();
                if (entry == null) {
                    return false;
                }
                weight += kind == Step.Sorting.Kind.GROUP ? takeGroup(entry) : takeRecords(entry);
            }
            return true;
        }

        private long takeRecords(Merge.Cursor entry) {
            long weight = weight(entry);
            packed.add(entry.bytes, entry.records, entry.end - entry.records);
            size += entry.count;
            if (kind == Step.Sorting.Kind.SORT) {
                merge.advance();
            } else {
                noteKey(entry);
                while (nextWithKey() != null) {}
            }
            return weight;
        }

        private long takeGroup(Merge.Cursor first) {
            int start = packed.size();
            long weight = 0;
            int count = 0;
            pages.clear();
            noteKey(first);
            for (Merge.Cursor entry = first; entry != null; entry = nextWithKey()) {
                pages.add(entry.page());
                weight += weight(entry);
                if (weight <= groupBytes) {
                    packed.add(entry.bytes, entry.records, entry.end - entry.records);
                    count += entry.count;
                }
            }
            if (weight <= groupBytes) {
                groups.add(new Group(count, null));
            } else {
                packed.truncate(start);
                groups.add(new Group(0, Page.join(List.copyOf(pages), demand)));
                storeIsLent = true;
            }
            size++;
            return weight;
        }

        @Override
        public JsonNode record(int index) {
            if (unpacked == null) {
                unpacker.reset(packed.array(), 0);
                unpacked = kind == Step.Sorting.Kind.GROUP ? unpackGroups() : unpacker.read(size, demand);
            }
            return unpacked[index];
        }

        private JsonNode[] unpackGroups() {
            JsonNode[] arrays = new JsonNode[size];
            for (int i = 0; i < size; i++) {
                Group group = groups.get(i);
                arrays[i] = group.stored != null ? group.stored : JsonArray.wrap(unpacker.read(group.count, demand));
            }
            return arrays;
        }
    }

    private static long weight(Merge.Cursor entry) {
        return entry.end - entry.records + (long) entry.count * NODE_BYTES;
    }

    private void noteKey(Merge.Cursor entry) {
        key.truncate(0);
        key.add(entry.bytes, entry.key, entry.records - entry.key);
    }

    /** Moves on, and gives the entry there if it has the noted key. */
    private Merge.@Nullable Cursor nextWithKey() {
        merge.advance();
        Merge.Cursor next = merge.least();
        return next != null && SortKey.same(key.array(), 0, key.size(), next.bytes, next.key, next.records)
                ? next
                : null;
    }
}
