package dev.remold.spill;

import dev.remold.io.Limits;
import dev.remold.io.TempFile;
import java.util.ArrayList;
import java.util.List;

/**
 * The working space of one run: an amount of memory that its {@link Sorter}s, {@link Spool}s and {@link TextMap}s
 * share, and the temporary files for what does not fit. Closing it removes them all, and so does the end of the
 * process. Thread-safe.
 */
public final class Scratch implements AutoCloseable {
    final Limits limits;
    private final List<TempFile> files = new ArrayList<>();
    private long free;

    public Scratch(Limits limits) {
        this.limits = limits;
        this.free = limits.memoryBytes();
    }

    /** Takes this much of the memory, if it is there. */
    synchronized boolean reserve(long bytes) {
        boolean fits = bytes <= free;
        free -= fits ? bytes : 0;
        return fits;
    }

    synchronized void release(long bytes) {
        free += bytes;
    }

    synchronized TempFile newFile() {
        TempFile file = new TempFile(limits);
        files.add(file);
        return file;
    }

    /** A size that is at most this share of the memory, and at most {@code most}. */
    int share(int parts, int most) {
        return (int) Math.max(1, Math.min(most, limits.memoryBytes() / parts));
    }

    @Override
    public synchronized void close() {
        files.forEach(TempFile::close);
        files.clear();
    }
}
