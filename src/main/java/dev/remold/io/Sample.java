package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Trees;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first records of another source, for one worker. What follows them is not checked. */
public final class Sample implements RecordSource {
    private final RecordSource all;
    private final @Nullable List<JsonNode> copies;
    private long left;

    /** @param copies gets each record that is read */
    public Sample(RecordSource all, long limit, @Nullable List<JsonNode> copies) {
        this.all = all;
        this.left = limit;
        this.copies = copies;
    }

    @Override
    public String name() {
        return all.name();
    }

    @Override
    public boolean recycles() {
        return all.recycles();
    }

    @Override
    public boolean countsFromOne() {
        return all.countsFromOne();
    }

    @Override
    public void tolerateBadRecords() {
        all.tolerateBadRecords();
    }

    @Override
    public void finish() {
        if (left > 0) {
            all.finish();
        }
    }

    @Override
    public List<String> warnings() {
        return left > 0 ? all.warnings() : List.of();
    }

    @Override
    public Batch newBatch() {
        Batch batch = all.newBatch();
        return new Batch() {
            private int size;

            @Override
            public boolean fill() {
                if (left == 0 || !batch.fill()) {
                    return false;
                }
                size = (int) Math.min(left, batch.size());
                left -= size;
                return true;
            }

            @Override
            public long sequence() {
                return batch.sequence();
            }

            @Override
            public int size() {
                return size;
            }

            @Override
            public JsonNode record(int index) {
                JsonNode record = batch.record(index);
                if (copies != null) {
                    copies.add(Trees.detach(record));
                }
                return record;
            }

            @Override
            public long ordinal(int index) {
                return batch.ordinal(index);
            }

            @Override
            public Place place(String source, int index) {
                return batch.place(source, index);
            }

            @Override
            public Text text(int index) {
                return batch.text(index);
            }

            @Override
            public @Nullable RemoldException fault() {
                return left > 0 ? batch.fault() : null;
            }
        };
    }
}
