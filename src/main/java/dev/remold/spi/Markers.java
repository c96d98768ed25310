package dev.remold.spi;

/**
 * Where a transform reports its health, under dotted keys such as {@code transforms.data}. Each rule has its own keys
 * for each stream. A marker does not stop the run.
 *
 * <p>A new marker replaces the one under its key. Under {@link Batching#EACH_ROW} the calls of one run have no order,
 * so there the first row's error stands, or else the first row's warning, and {@link #clear} reaches only the markers
 * of earlier runs.
 */
public interface Markers {
    void error(String key, String text);

    void warning(String key, String text);

    /** Says that the check under this key passed. A marker of an earlier run goes when this run has succeeded. */
    void clear(String key);
}
