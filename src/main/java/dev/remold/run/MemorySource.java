package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSource;
import dev.remold.json.JsonArray;
import java.util.concurrent.atomic.AtomicLong;

/** The elements of an array in memory. */
public final class MemorySource implements RecordSource {
    private final JsonArray records;
    private final String name;
    private final int batchSize;
    private final AtomicLong batches = new AtomicLong();

    public MemorySource(JsonArray records, String name, int batchSize) {
        this.records = records;
        this.name = name;
        this.batchSize = batchSize;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Batch newBatch() {
        return new Batch() {
            private long sequence;

            @Override
            public boolean fill() {
                sequence = batches.getAndIncrement();
                return sequence * batchSize < records.size();
            }

            @Override
            public long sequence() {
                return sequence;
            }

            @Override
            public int size() {
                return (int) Math.min(batchSize, records.size() - sequence * batchSize);
            }

            @Override
            public JsonNode record(int index) {
                return records.value((int) (sequence * batchSize) + index);
            }

            @Override
            public long ordinal(int index) {
                return sequence * batchSize + index + 1;
            }
        };
    }
}
