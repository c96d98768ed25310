package dev.remold.lang;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CancellationException;

/** What the code of a record-stream transform reads from and writes to, on its own thread. */
public interface Feed {
    /** A read-only record with its ids. */
    record Item(String datasetId, String recordId, JsonNode record) {}

    /**
     * Waits for the next records, after all of the last ones were read. Empty at the end of the input.
     *
     * @throws CancellationException when the run was given up
     */
    List<Item> take();

    /** Tells how many of the records last taken the transform has seen. */
    void seen(int count);

    void give(Item item);
}
