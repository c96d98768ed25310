package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSource;
import dev.remold.json.Trees;
import dev.remold.spi.RemoldException;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The records of a source, for one thread, as nodes that may be kept. */
final class LastingRecords implements Iterator<JsonNode> {
    private final RecordSource source;
    private final RecordSource.Batch batch;
    private int next;

    LastingRecords(RecordSource source) {
        this.source = source;
        this.batch = source.newBatch();
    }

    @Override
    public boolean hasNext() {
        while (next == batch.size()) {
            RemoldException fault = batch.fault();
            if (fault != null) {
                throw fault;
            }
            if (!batch.fill()) {
                source.finish();
                return false;
            }
            next = 0;
        }
        return true;
    }

    @Override
    public JsonNode next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return Trees.detach(batch.record(next++));
    }
}
