package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.json.Trees;
import dev.remold.lang.Feed;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import dev.remold.spi.StreamRecord;
import dev.remold.spi.StreamTransform;
import dev.remold.spi.StreamTransformType;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A user's record-stream transform as a rule type. */
public record JavaStreamType(StreamTransformType type) implements StepType {
    @Override
    public String name() {
        return type.name();
    }

    @Override
    public String description() {
        return type.description();
    }

    @Override
    public String schema() {
        return type.schema();
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        StreamTransform transform = Plugins.call(name(), () -> type.create(Trees.plain(settings)));
        return List.of(new StreamStep(name(), feed -> run(transform, feed)));
    }

    private static void run(StreamTransform transform, Feed feed) {
        try (Stream<StreamRecord> results = transform.transform(StreamSupport.stream(new Reading(feed), false))) {
            results.sequential()
                    .forEachOrdered(result -> feed.give(
                            new Feed.Item(result.datasetId(), result.recordId(), Trees.plain(result.record()))));
        }
    }

    private static final class Reading extends Spliterators.AbstractSpliterator<StreamRecord> {
        private final Feed feed;
        private List<Feed.Item> batch = List.of();
        private int next;

        Reading(Feed feed) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.feed = feed;
        }

        @Override
        public boolean tryAdvance(Consumer<? super StreamRecord> action) {
            if (next == batch.size()) {
                batch = feed.take();
                next = 0;
            }
            if (batch.isEmpty()) {
                return false;
            }
            Feed.Item item = batch.get(next++);
            feed.seen(next);
            action.accept(new StreamRecord(item.datasetId(), item.recordId(), (ObjectNode) Trees.plain(item.record())));
            return true;
        }
    }
}
