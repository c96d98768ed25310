package dev.remold;

import dev.remold.io.Limits;
import dev.remold.spi.Marker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** How a run reads, works and writes. Immutable: each method returns a new value. */
public final class RunOptions {
    /** Values are walked recursively, so there is a depth that no stack would hold. */
    private static final int DEEPEST = 100_000;

    // Set only on a fresh copy.
    int threads = Runtime.getRuntime().availableProcessors();

    @Nullable
    Format from;

    @Nullable
    Format to;

    boolean jsonLines;
    TableOptions table = TableOptions.defaults();
    Selection selection = Selection.NONE;
    boolean pretty;
    boolean allowNull;
    Limits limits = Limits.DEFAULT;
    LongConsumer progress = bytes -> {};

    @Nullable
    Path rejects;

    long maxRejects = Long.MAX_VALUE;

    @Nullable
    Path report;

    long limit = Long.MAX_VALUE;

    @Nullable
    Appendable diff;

    Unmatched unmatched = Unmatched.SKIP;

    @Nullable
    StateDirectory state;

    @Nullable
    Consumer<Marker> markerListener;

    /** What a project does with a file that none of its collections matches. */
    public enum Unmatched {
        SKIP,
        /** Copies it unchanged; a load makes a table of it without rules. */
        COPY,
        FAIL
    }

    private RunOptions() {}

    /** All cores, formats by file name, and a failure at the first bad record. */
    public static RunOptions defaults() {
        return new RunOptions();
    }

    private RunOptions with(Consumer<RunOptions> change) {
        RunOptions copy = new RunOptions();
        copy.threads = threads;
        copy.from = from;
        copy.to = to;
        copy.jsonLines = jsonLines;
        copy.table = table;
        copy.selection = selection;
        copy.pretty = pretty;
        copy.allowNull = allowNull;
        copy.limits = limits;
        copy.progress = progress;
        copy.rejects = rejects;
        copy.maxRejects = maxRejects;
        copy.report = report;
        copy.limit = limit;
        copy.diff = diff;
        copy.unmatched = unmatched;
        copy.state = state;
        copy.markerListener = markerListener;
        change.accept(copy);
        return copy;
    }

    /** Sets the number of workers, by default one for each core. The result does not depend on it. */
    public RunOptions threads(int count) {
        checkRange("the number of threads", count, 1024);
        return with(copy -> copy.threads = count);
    }

    /** Reads this format, whatever the input's name and content suggest. */
    public RunOptions from(Format format) {
        return with(copy -> copy.from = format);
    }

    /** Writes this format, whatever the output's name says. */
    public RunOptions to(Format format) {
        return with(copy -> copy.to = format);
    }

    /** Takes the input and the output for JSON Lines, unless a name says a format that is not JSON. */
    public RunOptions jsonLines() {
        return with(copy -> copy.jsonLines = true);
    }

    /** Says how CSV, TSV and pg-copy files are read and written. */
    public RunOptions table(TableOptions how) {
        return with(copy -> copy.table = how);
    }

    /** Picks the records of an XML file, SQLite file or SQL dump. */
    public RunOptions select(Selection part) {
        return with(copy -> copy.selection = part);
    }

    /** Indents the output by two spaces. Refused for a JSON Lines file. */
    public RunOptions pretty() {
        return with(copy -> copy.pretty = true);
    }

    /** Permits a whole result of null, which is otherwise taken for a misspelt path. */
    public RunOptions allowNull() {
        return with(copy -> copy.allowNull = true);
    }

    /** Sets how deep input and output may be nested; by default 1,000 levels. */
    public RunOptions maxDepth(int levels) {
        checkRange("the depth", levels, DEEPEST);
        return limits(limits.withMaxima(levels, limits.maxRecordBytes()));
    }

    /** Sets the size of the largest record; by default 256 MB. */
    public RunOptions maxRecordMegabytes(int megabytes) {
        checkRange("the record size in MB", megabytes, Limits.MAX_VALUE_BYTES / 1_000_000);
        return limits(limits.withMaxima(limits.maxDepth(), megabytes * 1_000_000));
    }

    /** Puts temporary files in this directory, which must exist; by default in {@code TMPDIR}. */
    public RunOptions tmpDir(Path directory) {
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new IllegalArgumentException(directory + " is not a directory that can be written to");
        }
        return limits(limits.withTmpDir(directory));
    }

    /** Tells the listener, on any thread, how many more bytes of the input have been read. */
    public RunOptions progress(LongConsumer listener) {
        return with(copy -> copy.progress = listener);
    }

    /** Sets bad records aside in this file, and goes on. The file can be the input of a later run. */
    public RunOptions rejects(Path file) {
        return with(copy -> copy.rejects = file);
    }

    /** Fails the run when more than this many records go to {@link #rejects}. */
    public RunOptions maxRejects(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of rejects must not be negative");
        }
        return with(copy -> copy.maxRejects = count);
    }

    /** Writes the summary of a successful run to this file, as JSON. */
    public RunOptions report(Path file) {
        return with(copy -> copy.report = file);
    }

    /** Reads only the first records of each input. The output may then not replace the input. */
    public RunOptions limit(long records) {
        if (records < 1) {
            throw new IllegalArgumentException("the limit must be 1 or more, not " + records);
        }
        return with(copy -> copy.limit = records);
    }

    /** Writes what the rules change to {@code changes}, path by path, and nothing to the target. Not for a load. */
    public RunOptions diff(Appendable changes) {
        return with(copy -> copy.diff = changes);
    }

    /** By default such a file is skipped, and the {@link ProjectSummary} lists it. */
    public RunOptions unmatched(Unmatched choice) {
        return with(copy -> copy.unmatched = choice);
    }

    /** Keeps the markers of transforms in this directory, which is created, until a later run clears them. */
    public RunOptions state(Path directory) {
        return with(copy -> copy.state = StateDirectory.of(directory));
    }

    /** Tells the listener, on any thread, of each new marker. Without one, they go to {@link System.Logger}. */
    public RunOptions onMarker(Consumer<Marker> listener) {
        return with(copy -> copy.markerListener = listener);
    }

    boolean isLimited() {
        return limit < Long.MAX_VALUE;
    }

    RunOptions limits(Limits others) {
        return with(copy -> copy.limits = others);
    }

    static void checkRange(String what, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(what + " must be from 1 to " + most + ", not " + value);
        }
    }
}
