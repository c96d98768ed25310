package dev.remold.spark;

import dev.remold.Partition;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One task's try at one partition of a phase. What it opens is closed when the task ends, in whatever way. */
final class Attempt {
    final int index;

    /** No other attempt has it, so one that Spark has given up on cannot disturb the files of its successor. */
    final String name = UUID.randomUUID().toString();

    private final Deque<Closeable> open = new ArrayDeque<>();
    private @Nullable SplitStream split;

    Attempt(int index) {
        this.index = index;
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> close());
    }

    <T extends Closeable> T closing(T resource) {
        open.push(resource);
        return resource;
    }

    SplitStream reading(SplitStream stream) {
        split = stream;
        return closing(stream);
    }

    /** Completes its files, and only then enters it as done. */
    void finish(Partition partition, Ledger ledger) {
        close();
        ledger.add(new Ledger.Entry(index, name, partition.counts(), split == null ? 0 : split.lines()));
    }

    private void close() {
        try {
            while (!open.isEmpty()) {
                open.pop().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does some of the work, and says of a failure in which partition its place is counted. */
    <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (DataException e) {
            Place place = e.diagnostic().place();
            if (split == null && place.record() > 0) {
                place = new Place("partition " + index + " of " + place.source(), 0, 0, place.record());
            }
            // Without its cause, which may hold what cannot be sent.
            throw new TaskFailure(new DataException(e.diagnostic().withPlace(place)), split == null ? -1 : index);
        } catch (RemoldException e) {
            throw new TaskFailure(e, -1);
        }
    }

    /** The results, under {@link #guard}, with something to do after the last. */
    <T> Iterator<T> guard(Iterator<T> results, Runnable atEnd) {
        return new Iterator<>() {
            private boolean ended;

            @Override
            public boolean hasNext() {
                if (!ended && !guard(results::hasNext)) {
                    ended = true;
                    atEnd.run();
                }
                return !ended;
            }

            @Override
            public T next() {
                return guard(results::next);
            }
        };
    }
}
