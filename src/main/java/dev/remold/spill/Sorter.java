package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSource;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.SortKey;
import dev.remold.spi.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of keyed records, in jq's order of the keys, which for texts is that of their UTF-8.
 * Records are copied as they are added, and come back as the same kinds of node.
 *
 * <p>One thread calls {@link #add} and then {@link #iterator}. Several workers each fill a {@link Part}, and read the
 * {@link #source}. The result can be read once.
 */
public final class Sorter {
    /** Sorting a pile stays near the processor's cache, and the runs are still few. */
    private static final int PILE_BYTES = 8 << 20;

    private static final int MAX_MERGED_RUNS = 4096;

    private final Scratch scratch;
    private final Store store;
    private final Step.Sorting.Kind kind;
    private final Demand demand;
    private final int pileBytes;
    private final Part own = new Part();

    // Guarded by this. The runs are in the order of the input.
    private List<List<Store.Block>> runs = new ArrayList<>();
    private final Deque<Pile> sparePiles = new ArrayDeque<>();
    private Pile pile = new Pile();

    /** For one thread, and whole records. */
    public Sorter(Scratch scratch, Step.Sorting.Kind kind) {
        this(scratch, kind, Demand.ALL, 1);
    }

    /** @param demand what to keep of each record */
    public Sorter(Scratch scratch, Step.Sorting.Kind kind, Demand demand, int threads) {
        this.scratch = scratch;
        this.store = new Store(scratch);
        this.kind = kind;
        this.demand = demand;
        this.pileBytes = scratch.share(2 * (threads + 1), PILE_BYTES);
    }

    public void add(JsonNode key, JsonNode record) {
        own.add(key, record);
        own.commit();
        own.catchUp();
    }

    public Part newPart() {
        return new Part();
    }

    /** One worker's way in. */
    public final class Part {
        private final Bytes batch = new Bytes();
        private final SortKey keys = new SortKey(batch);
        private final Packer records = new Packer(batch);
        private int count;

        /** A pile that this worker's commit filled, and the number of its run. */
        private @Nullable Pile full;

        private int run;

        private Part() {}

        /** Leaves no trace when it fails. */
        public void add(JsonNode key, JsonNode record) {
            int start = batch.extend(Pile.HEADER);
            try {
                keys.write(key);
                int keyEnd = batch.size();
                records.write(record, demand);
                batch.setInt(start, keyEnd - start - Pile.HEADER);
                batch.setInt(start + Integer.BYTES, batch.size() - keyEnd);
                count++;
            } catch (RuntimeException | StackOverflowError e) {
                batch.truncate(start);
                throw e;
            }
        }

        /** In place of a commit, gives away each entry with its key, whose bytes order as the keys do. */
        public void export(BiConsumer<byte[], byte[]> keyAndEntry) {
            byte[] bytes = batch.array();
            for (int at = 0; at < batch.size(); at = entryEnd(bytes, at)) {
                int key = at + Pile.HEADER;
                keyAndEntry.accept(
                        Arrays.copyOfRange(bytes, key, key + Bytes.intAt(bytes, at)),
                        Arrays.copyOfRange(bytes, at, entryEnd(bytes, at)));
            }
            batch.truncate(0);
            count = 0;
        }

        /** Adds the entries from {@code start} on, which a sorter with the same demand has exported. */
        public void addExported(byte[] entries, int start) {
            batch.add(entries, start, entries.length - start);
            for (int at = start; at < entries.length; at = entryEnd(entries, at)) {
                count++;
            }
        }

        private static int entryEnd(byte[] bytes, int at) {
            return at + Pile.HEADER + Bytes.intAt(bytes, at) + Bytes.intAt(bytes, at + Integer.BYTES);
        }

        /** Hands over what was added. Called in the order of the input, and followed by {@link #catchUp}. */
        public void commit() {
            synchronized (Sorter.this) {
                pile.add(batch, count);
                if (pile.memoryBytes() >= pileBytes) {
                    full = pile;
                    run = runs.size();
                    runs.add(List.of());
                    pile = sparePiles.isEmpty() ? new Pile() : sparePiles.pop();
                }
            }
            batch.truncate(0);
            count = 0;
        }

        /** Sorts what the last commit left to be sorted, while other workers go on. */
        public void catchUp() {
            if (full != null) {
                List<Store.Block> sorted = sort(full);
                synchronized (Sorter.this) {
                    runs.set(run, sorted);
                    sparePiles.push(full);
                }
                full = null;
            }
        }
    }

    private RunWriter newRun() {
        return new RunWriter(store, kind == Step.Sorting.Kind.UNIQUE);
    }

    private List<Store.Block> sort(Pile unsorted) {
        RunWriter run = newRun();
        unsorted.drainInto(run);
        return run.finish();
    }

    /** The result, as the kind says, for any number of workers. A large group is valid until the scratch is closed. */
    public synchronized RecordSource source(String name) {
        runs.add(sort(pile));
        pile = new Pile();
        sparePiles.clear();
        while (mergeEnd(0) < runs.size()) {
            mergeNeighbours();
        }
        Merge merge = new Merge(runs);
        runs = new ArrayList<>();
        return new SortedRecords(name, merge, kind, demand, store, scratch);
    }

    /** The result, as nodes that may be kept. A large group is valid until the scratch is closed. */
    public Iterator<JsonNode> iterator() {
        return new LastingRecords(source(""));
    }

    /** The end of the runs from this one on that can be read side by side: at least two. */
    private int mergeEnd(int from) {
        long room = scratch.limits.memoryBytes() / 2;
        int end = from;
        for (; end < runs.size() && end - from < MAX_MERGED_RUNS; end++) {
            int largest = 0;
            for (Store.Block block : runs.get(end)) {
                largest = Math.max(largest, block.loadBytes());
            }
            room -= largest;
            if (room < 0 && end - from >= 2) {
                break;
            }
        }
        return end;
    }

    /** One round of merging, which stops as soon as the runs are few enough. */
    private void mergeNeighbours() {
        for (int from = 0; from < runs.size() - 1 && mergeEnd(0) < runs.size(); from++) {
            int excess = runs.size() - mergeEnd(0);
            List<List<Store.Block>> neighbours = runs.subList(from, Math.min(mergeEnd(from), from + excess + 1));
            Merge merge = new Merge(neighbours);
            RunWriter run = newRun();
            for (Merge.Cursor entry; (entry = merge.least()) != null; merge.advance()) {
                run.add(entry.bytes, entry.key, entry.records, entry.end, entry.count);
            }
            neighbours.clear();
            neighbours.add(run.finish());
        }
    }
}
