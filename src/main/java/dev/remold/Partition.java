package dev.remold;

import dev.remold.run.Share;
import dev.remold.run.Tally;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One partition's way through one of the {@link Phases}, on the calling thread. Ask for one result: in the last phase
 * {@link #writeTo} or {@link #records}, and before it {@link #keys} or {@link #parcels}.
 */
public final class Partition implements AutoCloseable {
    /** Records on their way to a partition of the next phase. Only the same version of Remold can read them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Parcel(int partition, byte[] content) {}

    /** What a partition did, for {@link Phases#summarize}. */
    public static final class Counts implements Serializable {
        private static final long serialVersionUID = 1;

        final Tally tally;
        final List<String> warnings;

        private Counts(Tally tally, List<String> warnings) {
            this.tally = tally;
            this.warnings = List.copyOf(warnings);
        }

        public long read() {
            return tally.read();
        }

        public long rejected() {
            return tally.rejected();
        }
    }

    private final Share share;
    private final @Nullable Input input;

    Partition(Share share, @Nullable Input input) {
        this.share = share;
        this.input = input;
    }

    /** Writes the result as JSON Lines, and leaves the stream open. */
    public void writeTo(OutputStream out, String name) {
        BooleanSupplier batches = share.toLines(out, name);
        while (batches.getAsBoolean()) {}
    }

    /** The result, each record as compact JSON in UTF-8. */
    public Iterator<byte[]> records() {
        Queue<byte[]> ready = new ArrayDeque<>();
        OutputStream splitter = new OutputStream() {
            @Override
            public void write(byte[] lines, int offset, int length) {
                for (int start = offset, at = offset; at < offset + length; at++) {
                    if (lines[at] == '\n') {
                        ready.add(Arrays.copyOfRange(lines, start, at));
                        start = at + 1;
                    }
                }
            }

            @Override
            public void write(int oneByte) {
                throw new IllegalStateException("lines are written whole");
            }
        };
        return onDemand(ready, share.toLines(splitter, "the result"));
    }

    /** The keys that the next phase orders by, to choose its ranges from. They compare as unsigned bytes. */
    public Iterator<byte[]> keys() {
        Queue<byte[]> ready = new ArrayDeque<>();
        return onDemand(ready, share.toKeys(ready::add));
    }

    /**
     * The records for the next phase.
     *
     * @param partitionOf from 0 to {@code partitions - 1}, and never less for a greater {@linkplain #keys key}
     */
    public Iterator<Parcel> parcels(int partitions, ToIntFunction<byte[]> partitionOf) {
        Queue<Parcel> ready = new ArrayDeque<>();
        return onDemand(
                ready, share.toParcels(partitions, partitionOf, (content, to) -> ready.add(new Parcel(to, content))));
    }

    private static <T> Iterator<T> onDemand(Queue<T> ready, BooleanSupplier batches) {
        return new Iterator<>() {
            private boolean more = true;

            @Override
            public boolean hasNext() {
                while (more && ready.isEmpty()) {
                    more = batches.getAsBoolean();
                }
                return !ready.isEmpty();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return ready.remove();
            }
        };
    }

    /** Complete once the result has been taken to its end. */
    public Counts counts() {
        return new Counts(share.tally(), input == null ? List.of() : input.document.warnings());
    }

    /** Removes its temporary files. */
    @Override
    public void close() {
        share.close();
        if (input != null) {
            input.close();
        }
    }
}
