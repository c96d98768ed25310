package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.json.JsonArray;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spill.Placed;
import dev.remold.spill.Scratch;
import dev.remold.spill.Shelf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bounded queue between two segments. Records keep their place in the input.
 *
 * <p>A full queue holds up its writer, but only once it has a reader. Until then what does not fit goes to disk: the
 * reader may be waiting for a lookup table that the same writer feeds.
 */
final class Channel implements Outlet, RecordSource, AutoCloseable {
    private static final int CAPACITY = 4;
    private static final int PARCEL_RECORDS = 2048;

    private final String name;
    private final Scratch disk;
    private final Shelf overflow;

    // Guarded by this.
    private final Queue<Supplier<List<Placed>>> parcels = new ArrayDeque<>();
    private long taken;
    private boolean hasReader = true;
    private boolean ended;
    private boolean readerFailed;
    private boolean closed;

    Channel(String name, Limits limits) {
        this.name = name;
        this.disk = new Scratch(limits.withMemory(0));
        this.overflow = new Shelf(disk);
    }

    synchronized void expectLateReader() {
        hasReader = false;
    }

    synchronized void awaitEnd() {
        waitWhile(() -> !ended);
    }

    /** The records, for one reader that is not a segment. */
    Iterator<JsonNode> records() {
        Iterator<Supplier<List<Placed>>> rest =
                Stream.generate(this::take).takeWhile(Objects::nonNull).iterator();
        return new Iterator<>() {
            private Iterator<Placed> parcel = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!parcel.hasNext() && rest.hasNext()) {
                    parcel = rest.next().get().iterator();
                }
                return parcel.hasNext();
            }

            @Override
            public JsonNode next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return parcel.next().record();
            }
        };
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean countsFromOne() {
        return false;
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    @Override
    public Part newPart() {
        List<Placed> pending = new ArrayList<>();
        return new Part() {
            @Override
            public void add(JsonNode record) {
                pending.add(new Placed(record, new Place(name, 0, 0, 0)));
            }

            @Override
            public void add(JsonNode record, Output origin) {
                pending.add(new Placed(record, origin.place()));
            }

            @Override
            public void commit() {
                for (int from = 0; from < pending.size(); from += PARCEL_RECORDS) {
                    put(List.copyOf(pending.subList(from, Math.min(pending.size(), from + PARCEL_RECORDS))));
                }
                pending.clear();
            }
        };
    }

    private synchronized void put(List<Placed> parcel) {
        waitWhile(() -> hasReader && parcels.size() >= CAPACITY);
        parcels.add(parcels.size() < CAPACITY ? () -> parcel : toDisk(parcel));
        notifyAll();
    }

    private Supplier<List<Placed>> toDisk(List<Placed> parcel) {
        Supplier<JsonNode> stored = overflow.put(
                JsonArray.copyOf(parcel.stream().map(Placed::toJson).toList()));
        return () -> stored.get().valueStream().map(Placed::of).toList();
    }

    @Override
    public synchronized void end() {
        ended = true;
        notifyAll();
    }

    @Override
    public Batch newBatch() {
        return new Batch() {
            private List<Placed> parcel = List.of();
            private long sequence;

            @Override
            public boolean fill() {
                Supplier<List<Placed>> next;
                synchronized (Channel.this) {
                    next = take();
                    sequence = taken++;
                }
                parcel = next == null ? List.of() : next.get();
                return next != null;
            }

            @Override
            public long sequence() {
                return sequence;
            }

            @Override
            public int size() {
                return parcel.size();
            }

            @Override
            public JsonNode record(int index) {
                return parcel.get(index).record();
            }

            @Override
            public long ordinal(int index) {
                return parcel.get(index).place().record();
            }

            @Override
            public Place place(String source, int index) {
                return parcel.get(index).place();
            }
        };
    }

    private synchronized @Nullable Supplier<List<Placed>> take() {
        hasReader = true;
        waitWhile(() -> parcels.isEmpty() && !ended && !readerFailed);
        if (readerFailed) {
            throw new CancellationException();
        }
        notifyAll();
        return parcels.poll();
    }

    /** Throws once the channel is closed. */
    private synchronized void waitWhile(BooleanSupplier blocked) {
        try {
            while (!closed && blocked.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (closed) {
            throw new CancellationException();
        }
    }

    /** Leaves the writer waiting, so that the reader's failure is the one that is reported. */
    @Override
    public synchronized void cancel() {
        readerFailed = true;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        parcels.clear();
        disk.close();
        notifyAll();
    }
}
