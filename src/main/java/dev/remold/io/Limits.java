package dev.remold.io;

import dev.remold.json.Nesting;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on reading and writing.
 *
 * @param maxRecordBytes the size of the largest streamed record, block of Avro or page of Parquet
 * @param batchBytes how much input a worker takes at a time; results never depend on it
 * @param memoryBytes how much of a collection is held before the rest goes to disk; results never depend on it
 * @param tmpDir where temporary files go, or null for the system's directory
 */
public record Limits(
        int maxDepth,
        int maxRecordBytes,
        int batchBytes,
        long memoryBytes,
        @Nullable Path tmpDir) {
    public static final Limits DEFAULT = new Limits(Nesting.DEFAULT, 256_000_000, 256 * 1024);

    /** The size of the largest value that is not an array of records, near the most that a Java array holds. */
    public static final int MAX_VALUE_BYTES = 2_000_000_000;

    /** With a quarter of the heap, and the system's directory. */
    public Limits(int maxDepth, int maxRecordBytes, int batchBytes) {
        this(maxDepth, maxRecordBytes, batchBytes, Runtime.getRuntime().maxMemory() / 4, null);
    }

    public Limits withMaxima(int depth, int recordBytes) {
        return new Limits(depth, recordBytes, batchBytes, memoryBytes, tmpDir);
    }

    public Limits withBatchBytes(int bytes) {
        return new Limits(maxDepth, maxRecordBytes, bytes, memoryBytes, tmpDir);
    }

    public Limits withMemory(long bytes) {
        return new Limits(maxDepth, maxRecordBytes, batchBytes, bytes, tmpDir);
    }

    public Limits withTmpDir(Path directory) {
        return new Limits(maxDepth, maxRecordBytes, batchBytes, memoryBytes, directory);
    }

    /** A batch of records that are in memory already. */
    public int batchRecords() {
        return Math.max(1, batchBytes / 1024);
    }
}
