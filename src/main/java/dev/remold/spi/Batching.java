package dev.remold.spi;

/**
 * How a stream is cut into batches. The cut depends on nothing else, so neither does the result.
 *
 * @param rows the size of every batch but the last
 * @param ordered whether the batches come one at a time, in the order of the input
 */
public record Batching(int rows, boolean ordered) {
    /**
     * For a transform whose rows do not depend on each other: each row is a batch, on any thread. This is the fastest
     * way, and a failure names its row. The row and its nodes are valid only during the call.
     */
    public static final Batching EACH_ROW = new Batching(1, false);

    public Batching {
        if (rows < 1 || (rows > 1 && !ordered)) {
            throw new IllegalArgumentException("use Batching.EACH_ROW, or Batching.inOrder with at least one row");
        }
    }

    /** For a transform that compares rows or keeps state. It may keep the rows. A failure ends the run. */
    public static Batching inOrder(int rows) {
        return new Batching(rows, true);
    }
}
