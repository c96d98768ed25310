package dev.remold.spark;

import dev.remold.spi.DataException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Consumer;

/** The rejects of a partition that runs a second time, which must be as many as the first time. */
final class FoundAgain implements Consumer<byte[]> {
    private final Queue<byte[]> ready = new ArrayDeque<>();
    private final long expected;
    private long found;

    FoundAgain(long expected) {
        this.expected = expected;
    }

    @Override
    public void accept(byte[] reject) {
        ready.add(reject);
        found++;
    }

    /** The rejects that turn up while these results are taken and dropped. */
    Iterator<byte[]> during(Iterator<?> results) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                while (ready.isEmpty() && results.hasNext()) {
                    results.next();
                }
                if (ready.isEmpty() && found != expected) {
                    throw new DataException(
                            "a partition had " + expected + " bad records, and " + found + " when it was read again",
                            "the input changes from one action to the next: persist or checkpoint it first");
                }
                return !ready.isEmpty();
            }

            @Override
            public byte[] next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return ready.remove();
            }
        };
    }
}
