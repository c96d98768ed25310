package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Hands the records of a pass, in order, to a consumer that may keep them. */
public final class ListSink implements RecordSink {
    private final Consumer<List<JsonNode>> consumer;

    public ListSink(Consumer<List<JsonNode>> consumer) {
        this.consumer = consumer;
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    @Override
    public Part newPart() {
        List<JsonNode> batch = new ArrayList<>();
        return new Part() {
            @Override
            public void add(JsonNode record) {
                batch.add(record);
            }

            @Override
            public void commit() {
                consumer.accept(batch);
                batch.clear();
            }
        };
    }
}
