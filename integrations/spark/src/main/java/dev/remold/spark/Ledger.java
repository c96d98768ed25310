package dev.remold.spark;

import dev.remold.Partition;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.util.AccumulatorV2;

/** What each partition of a phase did. A partition that runs again replaces its entry, so nothing counts twice. */
final class Ledger extends AccumulatorV2<Ledger.Entry, Map<Integer, Ledger.Entry>> {
    private static final long serialVersionUID = 1;

    /**
     * @param attempt names the files of the task that got to the end
     * @param lines the line feeds in its split
     */
    record Entry(int partition, String attempt, Partition.Counts counts, long lines) implements Serializable {}

    private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();

    @Override
    public void add(Entry entry) {
        entries.put(entry.partition(), entry);
    }

    @Override
    public void merge(AccumulatorV2<Entry, Map<Integer, Entry>> other) {
        entries.putAll(other.value());
    }

    @Override
    public Map<Integer, Entry> value() {
        return entries;
    }

    @Override
    public boolean isZero() {
        return entries.isEmpty();
    }

    @Override
    public Ledger copy() {
        Ledger copy = new Ledger();
        copy.merge(this);
        return copy;
    }

    @Override
    public void reset() {
        entries.clear();
    }
}
