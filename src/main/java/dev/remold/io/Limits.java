package dev.remold.io;

import dev.remold.json.JsonScanner;

/**
 * Bounds on reading and writing.
 *
 * @param maxRecordBytes the size of the largest streamed record
 * @param batchBytes how much input a worker takes at a time; results never depend on it
 */
public record Limits(int maxDepth, int maxRecordBytes, int batchBytes) {
    public static final Limits DEFAULT = new Limits(JsonScanner.DEFAULT_MAX_DEPTH, 256_000_000, 512 * 1024);

    /** The size of the largest value that is not an array of records, near the most that a Java array holds. */
    public static final int MAX_VALUE_BYTES = 2_000_000_000;

    /** A batch of records that are in memory already. */
    public int batchRecords() {
        return Math.max(1, batchBytes / 1024);
    }
}
