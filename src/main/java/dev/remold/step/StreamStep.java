package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.Feed;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A record-stream transform, in Java or Python. Ids reach the next such step in an envelope around each record.
 * Immutable, unless it was made {@link #shared}.
 */
public final class StreamStep implements Step.Ordered {
    public static final int BATCH_BYTES = 32 * 1024;
    public static final String DATASET_ID = "dataset_id";
    public static final String RECORD = "record";
    private static final String RECORD_ID = "record_id";
    private static final String[] ENVELOPE = {DATASET_ID, RECORD_ID, RECORD};

    /**
     * Where the step stands.
     *
     * @param dataset the id of the records that come without an envelope; empty until it is known
     * @param unwraps whether records come in envelopes
     * @param wraps whether they leave in envelopes
     * @param endsInput false when the records of another dataset will follow
     */
    public record Position(String dataset, boolean unwraps, boolean wraps, boolean endsInput) {}

    private final String description;
    private final Consumer<Feed> code;
    private final Position position;
    private final @Nullable StreamThread shared;

    StreamStep(String description, Consumer<Feed> code) {
        this(description, code, new Position("", false, false, true), null);
    }

    private StreamStep(String description, Consumer<Feed> code, Position position, @Nullable StreamThread shared) {
        this.description = description;
        this.code = code;
        this.position = position;
        this.shared = shared;
    }

    public Position position() {
        return position;
    }

    public StreamStep at(Position other) {
        return new StreamStep(description, code, other, shared);
    }

    /** A step whose passes, one after another and {@link #at} any position, all feed one run of the transform. */
    public StreamStep shared() {
        return new StreamStep(description, code, position, new StreamThread(code));
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    public Pass start() {
        return new Feeding();
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        List<JsonNode> results = new ArrayList<>();
        Feeding feeding = new Feeding();
        feeding.expect(List.of(document));
        feeding.accept(document, (result, isOwn) -> results.add(result));
        feeding.finish((result, isOwn) -> results.add(result));
        if (shared != null) {
            return JsonArray.copyOf(results);
        }
        if (results.size() != 1) {
            throw new DataException(
                    "the transform made " + results.size() + " records of a lone object",
                    "to drop or split records, pass them as an array or as JSON Lines");
        }
        return results.get(0);
    }

    /** Runs the transform over the expected records at once, and then hands out what it made of each. */
    private final class Feeding implements Pass {
        private final StreamThread thread = shared != null ? shared : new StreamThread(code);
        private List<Feed.Item> items = List.of();
        private StreamThread.Turn turn = new StreamThread.Turn(List.of(), 0, null, false);
        private int accepted;
        private int handedOut;
        private long records;
        private @Nullable String onlyDataset;

        @Override
        public void expect(List<JsonNode> next) {
            List<Feed.Item> batch = new ArrayList<>(next.size());
            for (JsonNode record : next) {
                if (!record.isObject()) {
                    break;
                }
                records++;
                batch.add(unwrap(record));
            }
            if (!batch.isEmpty()) {
                offer(batch);
            }
        }

        private Feed.Item unwrap(JsonNode record) {
            if (position.unwraps()) {
                return new Feed.Item(
                        record.path(DATASET_ID).asText(), record.path(RECORD_ID).asText(), record.path(RECORD));
            }
            String dataset = position.dataset().isEmpty() ? "input" : position.dataset();
            return new Feed.Item(dataset, Long.toString(records), record);
        }

        private void offer(List<Feed.Item> batch) {
            items = batch;
            turn = thread.offer(batch);
            accepted = 0;
            handedOut = 0;
        }

        @Override
        public void accept(JsonNode record, Output output) {
            accept(record, into(output));
        }

        /** No failure here lets the run go on, as the transform has seen the records that follow. */
        void accept(JsonNode record, BiConsumer<JsonNode, Boolean> output) {
            if (!record.isObject()) {
                throw DataException.fatal(
                        Diagnostic.of("expected an object as a record, found " + Json.describe(record))
                                .withHelp("select the records in an earlier rule, or wrap each value in an object"));
            }
            handOut(items.get(accepted++), output);
        }

        @Override
        public void finish(Output output) {
            finish(into(output));
        }

        void finish(BiConsumer<JsonNode, Boolean> output) {
            if (position.endsInput()) {
                offer(List.of());
                handOut(null, output);
            }
        }

        private void handOut(Feed.@Nullable Item current, BiConsumer<JsonNode, Boolean> output) {
            List<StreamThread.Given> given = turn.given();
            while (handedOut < given.size() && given.get(handedOut).seen() <= accepted) {
                Feed.Item item = given.get(handedOut++).item();
                output.accept(
                        wrap(item),
                        current != null
                                && item.recordId().equals(current.recordId())
                                && item.datasetId().equals(current.datasetId()));
            }
            RuntimeException failure = turn.failure();
            if (failure != null && turn.seen() <= accepted) {
                throw failure;
            }
        }

        private JsonNode wrap(Feed.Item item) {
            if (position.wraps()) {
                return JsonObject.wrap(ENVELOPE, new JsonNode[] {
                    TextNode.valueOf(item.datasetId()), TextNode.valueOf(item.recordId()), item.record()
                });
            }
            if (onlyDataset != null && !onlyDataset.equals(item.datasetId())) {
                throw DataException.fatal(Diagnostic.of("the transform gave records of the datasets \"" + onlyDataset
                                + "\" and \"" + item.datasetId() + "\", and a collection has one output")
                        .withHelp("to write a file for each dataset, move the rule to the stream of a project"));
            }
            onlyDataset = item.datasetId();
            return item.record();
        }
    }

    /** Only a result under the ids of the record just read is known to stem from it. */
    private static BiConsumer<JsonNode, Boolean> into(Output output) {
        return (result, isOwn) -> {
            if (isOwn) {
                output.emit(result);
            } else {
                output.emitHeld(result);
            }
        };
    }
}
