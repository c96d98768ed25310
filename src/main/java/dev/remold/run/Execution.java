package dev.remold.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.Document;
import dev.remold.io.Limits;
import dev.remold.io.ListSink;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.io.ResultSink;
import dev.remold.json.Demand;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.spill.Sorter;
import dev.remold.spill.Spool;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One application of a plan. The document goes back and forth between two forms: records, which run through fused
 * stages in a {@link Pass}, and a value in memory, which a stage takes whole. A stage that reorders
 * the records takes them from one pass and feeds the next, through a {@link Scratch} that may be on disk.
 */
public final class Execution {
    private static final long NOT_YET = -1;

    private final Plan plan;
    private final List<Stage> stages;
    private final int threads;
    private Limits limits;
    private final Tally tally;

    /** The next stage to run. */
    private int next;

    private @Nullable RecordSource records;
    private JsonNode value = NullNode.instance;

    /** What the current records or value are called in messages. */
    private String origin = "";

    /** The last stage that made a new collection, whose records no longer have the input's numbers. */
    private @Nullable Stage rebuiltBy;

    private @Nullable Scratch scratch;

    /** The counts of the stage that feeds the current records, whose number shows only when they are read. */
    private @Nullable Counts feeder;

    private @Nullable Consumer<Reject> rejects;

    public Execution(Plan plan, int threads, Limits limits) {
        this.plan = plan;
        this.stages = plan.stages();
        this.threads = threads;
        this.limits = limits;
        this.tally = new Tally(plan);
        tally.read = NOT_YET;
    }

    /** Hands bad records to this consumer, in order, and goes on. */
    public void rejectInto(Consumer<Reject> consumer) {
        rejects = tally.counting(consumer);
    }

    /** The result for a value in memory, as a plain tree. */
    public JsonNode apply(JsonNode document) {
        ArrayNode result = JsonNodeFactory.instance.arrayNode();
        // Each batch is copied while the processor's cache still holds it.
        return givesRecords(document, batch -> batch.forEach(record -> result.add(Trees.plain(record))))
                ? result
                : plain(value);
    }

    /** The result for a value in memory, which it may share parts of. */
    public JsonNode applyLazily(JsonNode document) {
        List<JsonNode> result = new ArrayList<>();
        return givesRecords(document, result::addAll) ? JsonArray.copyOf(result) : value;
    }

    /** Runs a value in memory. False when the result is no array, and so is left in {@link #value}. */
    private boolean givesRecords(JsonNode document, Consumer<List<JsonNode>> batches) {
        limits = limits.withMemory(Long.MAX_VALUE); // The caller has room for it, so no file is made.
        value = document;
        runAllButLastPass();
        if (records == null) {
            return false;
        }
        runLastPass(new ListSink(batches));
        return true;
    }

    /** The result's records as plain trees, each computed when it is asked for. Runs on the calling thread. */
    public Iterator<JsonNode> iterate(Iterator<JsonNode> input) {
        records = new IteratorSource(input);
        try {
            runAllButLastPass();
            if (records == null) {
                return List.of(plain(value)).iterator();
            }
        } finally {
            if (records == null) {
                removeFiles();
            }
        }
        return new PassIterator(sink -> newPass(stages.size(), sink), this::removeFiles);
    }

    /**
     * Runs a document into an output.
     *
     * @param check sees a result that is not an array before it is written
     */
    public Tally run(Document document, String name, ResultSink output, Consumer<JsonNode> check) {
        next = document.entered();
        tally.from = next;
        origin = name;
        if (document instanceof Document.Records streamed) {
            records = streamed.source();
        } else {
            value = ((Document.Value) document).value();
            tally.read = recordsIn(value);
        }
        try {
            runAllButLastPass();
            if (records == null) {
                check.accept(value);
                output.writeValue(value);
                tally.written = 1;
            } else {
                runLastPass(output);
                output.finishRecords();
            }
        } finally {
            removeFiles();
        }
        return tally;
    }

    private synchronized Scratch scratch() {
        scratch = scratch == null ? new Scratch(limits) : scratch;
        return scratch;
    }

    /** Needed only for an {@link #iterate iteration} that is left unfinished. */
    public void removeFiles() {
        if (scratch != null) {
            scratch.close();
        }
    }

    /** Leaves either a final value that is not an array, or records that need only the remaining streaming stages. */
    private void runAllButLastPass() {
        while (true) {
            if (records == null && value.isArray() && (next == stages.size() || takesRecords(stages.get(next)))) {
                records = new MemorySource(JsonArray.of(value), originName(), limits.batchRecords());
                value = NullNode.instance;
            }
            int end = records == null ? next : plan.streamingEnd(next);
            if (end == stages.size()) {
                return;
            }
            Stage stage = stages.get(end);
            try {
                if (records != null) {
                    runPassInto(stage, end);
                } else if (stage.inBucket()) {
                    checkLoneRecord(stage);
                    runBucketOnValue();
                } else {
                    runOnValue(stage);
                }
            } catch (OutOfMemoryError e) {
                throw failure(e, stage);
            }
        }
    }

    private static boolean takesRecords(Stage stage) {
        return stage.streams() || stage.reorders() || stage.step() instanceof Step.Fold;
    }

    private String originName() {
        return rebuiltBy == null ? origin : "the result of " + rebuiltBy.rule();
    }

    private void runOnValue(Stage stage) {
        Counts stageCounts = tally.of(next);
        stageCounts.in = recordsIn(value);
        try {
            value = stage.step().applyToDocument(value);
        } catch (RuntimeException | StackOverflowError e) {
            throw failure(e, stage);
        }
        stageCounts.out = recordsIn(value);
        rebuiltBy = stage;
        next++;
    }

    /** Streams the records up to a stage that does not pass them on one by one. */
    private void runPassInto(Stage stage, int end) {
        if (stage.reorders()) {
            reorder(stage, end);
            return;
        }
        if (stage.step() instanceof Step.Fold<?> fold) {
            FoldSink<?> sink = new FoldSink<>(fold);
            tally.of(end).in = runPass(end, sink);
            try {
                value = sink.finish();
            } catch (RuntimeException | StackOverflowError e) {
                throw failure(e, stage);
            }
            tally.of(end).out = recordsIn(value);
            rebuiltBy = stage;
            next++;
            return;
        }
        List<JsonNode> all = new ArrayList<>();
        // An array has no members, whatever its elements are.
        runPass(end, new ListSink(stage.step() instanceof Step.Member ? batch -> {} : all::addAll));
        value = JsonArray.copyOf(all);
        runOnValue(stage);
    }

    /** Takes the records up to a stage that reorders them, and goes on with those that it gives. */
    private void reorder(Stage stage, int end) {
        // A rejected record must be whole, as other rules may be run on it.
        Demand kept = rejects == null ? plan.keptBy(end) : Demand.ALL;
        Supplier<RecordSource> result;
        if (stage.step() instanceof Step.Sorting sorting) {
            SortSink sink = new SortSink(sorting, new Sorter(scratch(), sorting.kind(), kept, threads));
            tally.of(end).in = runPass(end, sink);
            result = () -> sink.finish(originName());
        } else {
            Spool spool = new Spool(scratch(), kept);
            tally.of(end).in = runPass(end, spool);
            result = () -> spool.source(originName(), ((Step.Positional) stage.step()).positions(spool.size()));
        }
        rebuiltBy = stage;
        try {
            records = result.get();
        } catch (RuntimeException e) {
            throw failure(e, stage);
        }
        feeder = tally.of(next++);
    }

    private void checkLoneRecord(Stage stage) {
        if (!value.isObject()) {
            throw failure(
                    new DataException(
                            "a bucket needs an array of records or one object, found " + Json.describe(value),
                            "select the records in a pre rule, and check its path"),
                    stage);
        }
    }

    private void runBucketOnValue() {
        List<JsonNode> results = new ArrayList<>(1);
        records = new MemorySource(JsonArray.wrap(value), originName(), 1);
        Consumer<Reject> suspended = rejects;
        rejects = null; // Without its one record, there would be no result.
        runPass(plan.bucketEnd(next), new ListSink(results::addAll));
        rejects = suspended;
        if (results.size() != 1) {
            throw failure(LoneRecord.notOne(results.size()), stages.get(next - 1));
        }
        value = results.get(0);
    }

    private void runLastPass(RecordSink sink) {
        try {
            tally.written = runPass(stages.size(), sink);
        } catch (OutOfMemoryError e) {
            throw failure(e, null);
        }
    }

    /** Runs the stages before {@code end}, and gives the number of records that reached the sink. */
    private long runPass(int end, RecordSink sink) {
        Pass pass = newPass(end, sink);
        pass.run(threads);
        pass.addCountsTo(tally);
        if (feeder != null) {
            feeder.out = pass.read();
            feeder = null;
        }
        tally.read = tally.read == NOT_YET ? pass.read() : tally.read;
        next = end;
        return pass.written();
    }

    private Pass newPass(int end, RecordSink sink) {
        Pass pass = new Pass(requireNonNull(records), plan, next, end, sink, rejects, this::scratch);
        records = null;
        return pass;
    }

    private JsonNode plain(JsonNode result) {
        try {
            return Trees.plain(result);
        } catch (StackOverflowError e) {
            throw failure(e, null);
        }
    }

    private RuntimeException failure(Throwable thrown, @Nullable Stage stage) {
        value = NullNode.instance; // Frees memory for the message.
        return Failures.describe(thrown, stage, null, new Place(origin, 0, 0, 0));
    }

    private static long recordsIn(JsonNode document) {
        return document.isArray() ? document.size() : 1;
    }
}
