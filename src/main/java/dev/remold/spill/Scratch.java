package dev.remold.spill;

import dev.remold.io.Limits;
import dev.remold.io.TempFile;
import dev.remold.spi.Output;
import java.util.ArrayList;
import java.util.List;

/**
 * The working space of one run: an amount of memory that its {@link Sorter}s, {@link Spool}s and {@link TextMap}s
 * share, and the temporary files for what does not fit. Closing it removes them all, and so does the end of the
 * process. Thread-safe.
 */
public final class Scratch implements AutoCloseable {
    public final Limits limits;
    private final List<TempFile> files = new ArrayList<>();
    private long free;

    public Scratch(Limits limits) {
        this.limits = limits;
        this.free = limits.memoryBytes();
    }

    /** The runner's {@link Output}, through which a step reaches the working space. */
    public interface Source {
        Scratch scratch();
    }

    /** That of the run that a step is called in. Outside of a run, a new one. */
    public static Scratch of(Output output) {
        return output instanceof Source run ? run.scratch() : new Scratch(Limits.DEFAULT);
    }

    /**
     * A space half as large, for something that outlives the run. It needs no closing: its files go when it is garbage.
     */
    public Scratch lasting() {
        return new Scratch(limits.withMemory(Math.min(limits.memoryBytes(), Limits.DEFAULT.memoryBytes()) / 2));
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
