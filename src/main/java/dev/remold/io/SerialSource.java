package dev.remold.io;

import dev.remold.spi.RemoldException;
import org.jspecify.annotations.Nullable;

/** A source in which one worker at a time finds the next records, and all decode theirs at once. */
public abstract class SerialSource implements RecordSource {
    private final String name;

    // Guarded by this.
    private long batches;
    private long records;
    private boolean ended;

    protected SerialSource(String name) {
        this.name = name;
    }

    @Override
    public final String name() {
        return name;
    }

    /** One worker's batch. */
    protected abstract class Run implements Batch {
        private long sequence;
        private long before;
        private @Nullable RemoldException fault;

        /** How many records {@link #take} has found. Those before a fault count too. */
        protected int size;

        /** Finds the next records, under the source's lock. False when none can follow them. */
        protected abstract boolean take();

        @Override
        public final boolean fill() {
            synchronized (SerialSource.this) {
                if (ended) {
                    return false;
                }
                sequence = batches++;
                before = records;
                size = 0;
                ended = true;
                try {
                    ended = !take();
                } catch (RemoldException e) {
                    fault = e;
                }
                records += size;
                return true;
            }
        }

        @Override
        public final long sequence() {
            return sequence;
        }

        @Override
        public final int size() {
            return size;
        }

        @Override
        public final long ordinal(int index) {
            return before + index + 1;
        }

        @Override
        public final @Nullable RemoldException fault() {
            return fault;
        }
    }
}
