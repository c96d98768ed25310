package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.json.Trees;
import dev.remold.spi.Step;
import dev.remold.spill.Sorter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds a pass to a sorter, under the keys that a step gives. */
final class SortSink implements RecordSink {
    private final Step.Sorting step;
    private final Sorter sorter;
    private final Consumer<Sorter.Part> handOver;
    private final Map<JsonNodeType, JsonNode> firstKeys = new LinkedHashMap<>();

    SortSink(Step.Sorting step, Sorter sorter) {
        this(step, sorter, Sorter.Part::commit);
    }

    /** @param handOver takes each batch, in order */
    SortSink(Step.Sorting step, Sorter sorter, Consumer<Sorter.Part> handOver) {
        this.handOver = handOver;
        this.step = step;
        this.sorter = sorter;
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        Sorter.Part part = sorter.newPart();
        Map<JsonNodeType, JsonNode> ownFirstKeys = new LinkedHashMap<>();
        return new Part() {
            private @Nullable JsonNodeType lastType;

            @Override
            public void add(JsonNode record) {
                JsonNode key = step.key(record);
                part.add(key, record);
                if (key.getNodeType() != lastType) {
                    lastType = key.getNodeType();
                    ownFirstKeys.computeIfAbsent(lastType, absent -> Trees.detach(key));
                }
            }

            @Override
            public void commit() {
                handOver.accept(part);
                ownFirstKeys.forEach(firstKeys::putIfAbsent);
            }

            @Override
            public void catchUp() {
                part.catchUp();
            }
        };
    }

    /** The first key of each JSON type so far, in order. */
    List<JsonNode> firstKeys() {
        return List.copyOf(firstKeys.values());
    }

    RecordSource finish(String name) {
        step.checkKeys(firstKeys());
        return sorter.source(name);
    }
}
