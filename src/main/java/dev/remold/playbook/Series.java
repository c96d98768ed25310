package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSource;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects of several sources, one source after another. Each is opened when the one before it has ended. */
@SuppressWarnings("ReferenceEquality") // Each source is opened once, and a record's equals is slow to start.
final class Series implements RecordSource, AutoCloseable {
    private final String name;
    private final Iterator<Supplier<Opened>> sources;
    private final boolean isSingle;
    private final List<String> warnings = new ArrayList<>();

    // Guarded by this.
    private boolean tolerant;
    private boolean ended;

    /** The batches of the sources that have ended, and those of all. */
    private long before;

    private long filled;

    /** How many workers are filling a batch from the current source. */
    private int filling;

    private volatile @Nullable Opened current;
    private volatile boolean cancelled;

    Series(String name, List<Supplier<Opened>> sources) {
        this.name = name;
        this.sources = sources.iterator();
        this.isSingle = sources.size() == 1;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean countsFromOne() {
        return isSingle;
    }

    @Override
    public boolean recycles() {
        return true;
    }

    @Override
    public synchronized void tolerateBadRecords() {
        tolerant = true;
    }

    @Override
    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The source to fill a batch from, or null after the last. */
    private synchronized @Nullable Opened enter() {
        if (cancelled) {
            throw new CancellationException();
        }
        if (current == null && !ended && sources.hasNext()) {
            ended = true; // Stays so if it does not open.
            Opened next = sources.next().get();
            if (tolerant) {
                next.source().tolerateBadRecords();
            }
            current = next;
            if (cancelled) {
                next.close();
                throw new CancellationException();
            }
            ended = false;
        }
        filling += current == null ? 0 : 1;
        return current;
    }

    private synchronized void leave(Opened source, boolean gotBatch, boolean faulty) {
        filling--;
        filled += gotBatch ? 1 : 0;
        ended |= faulty;
        notifyAll();
        try {
            // The next source's batches can be numbered only when all of this one's are counted.
            while (!gotBatch && source == current && filling > 0 && !cancelled) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (!gotBatch && source == current && !cancelled) {
            endSource(source);
        }
    }

    private void endSource(Opened source) {
        current = null;
        before = filled;
        try {
            if (!ended) {
                ended = true;
                source.source().finish();
                warnings.addAll(source.source().warnings());
                ended = false;
            }
        } finally {
            source.close();
        }
    }

    @Override
    public Batch newBatch() {
        return new Batch() {
            private @Nullable Opened source;
            private @Nullable Batch inner;
            private long base;

            @Override
            public boolean fill() {
                for (Opened next = enter(); next != null; next = enter()) {
                    if (next != source) {
                        source = next;
                        inner = next.source().newBatch();
                        synchronized (Series.this) {
                            base = before;
                        }
                    }
                    boolean gotBatch = batch().fill();
                    leave(next, gotBatch, gotBatch && batch().fault() != null);
                    if (gotBatch) {
                        return true;
                    }
                }
                return false;
            }

            private Batch batch() {
                return requireNonNull(inner);
            }

            @Override
            public long sequence() {
                return base + batch().sequence();
            }

            @Override
            public int size() {
                return batch().size();
            }

            @Override
            public JsonNode record(int index) {
                JsonNode record = batch().record(index);
                if (!record.isObject()) {
                    throw new DataException(
                            "expected an object, found " + Json.describe(record),
                            "give one object on each line; for a file that is one array of them, set multiline: true");
                }
                JsonObject added = requireNonNull(source).added();
                for (int i = 0; i < added.size(); i++) {
                    record = JsonObject.of(record).with(added.name(i), added.value(i));
                }
                return record;
            }

            @Override
            public long ordinal(int index) {
                return batch().ordinal(index);
            }

            @Override
            public Place place(String series, int index) {
                return batch().place(requireNonNull(source).source().name(), index);
            }

            @Override
            public Text text(int index) {
                return requireNonNull(source).added().isEmpty() ? batch().text(index) : textWithAdded(index);
            }

            private Text textWithAdded(int index) {
                try {
                    return Batch.super.text(index);
                } catch (DataException unreadable) {
                    return batch().text(index);
                }
            }

            @Override
            public @Nullable RemoldException fault() {
                return batch().fault();
            }
        };
    }

    @Override
    public void cancel() {
        cancelled = true;
        Opened source = current;
        if (source != null) {
            source.source().cancel();
        }
    }

    /** Closes a source that was not read to its end. */
    @Override
    public void close() {
        cancel();
        Opened source = current;
        if (source != null) {
            source.close();
        }
    }
}
