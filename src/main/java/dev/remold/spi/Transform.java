package dev.remold.spi;

/** A user's own step over batches of rows. */
@FunctionalInterface
public interface Transform {
    /**
     * The batch for the next rule. Under {@link Batching#EACH_ROW} it is called from several threads at once.
     *
     * @throws DataException to reject the batch
     */
    Batch process(Batch batch, Markers markers);
}
