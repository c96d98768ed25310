package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.RecordSource;
import dev.remold.json.Trees;
import java.util.Iterator;

/** A caller's records, taken one at a time by a single worker. */
final class IteratorSource implements RecordSource, RecordSource.Batch {
    private final Iterator<JsonNode> records;
    private JsonNode current = NullNode.instance;
    private long taken;

    IteratorSource(Iterator<JsonNode> records) {
        this.records = records;
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public Batch newBatch() {
        return this;
    }

    @Override
    public boolean fill() {
        if (!records.hasNext()) {
            return false;
        }
        // Copied, as a rule may hold the record while the caller fills the same node again.
        current = Trees.plain(records.next());
        taken++;
        return true;
    }

    @Override
    public long sequence() {
        return taken - 1;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public JsonNode record(int index) {
        return current;
    }

    @Override
    public long ordinal(int index) {
        return taken;
    }
}
