package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.step.ErrorLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.Event;

/**
 * One worker's way through a pass. It takes a few records at a time through each stage in turn, which keeps them in the
 * processor's cache and the loops small. When a record fails, those before it still run to the end, so the failure that
 * is reported is always the first in the input.
 */
final class Lane implements Output, Scratch.Source {
    private static final int TRAY_RECORDS = 64;
    private static final int FEW_RECORDS = 16;

    /** The turn of the reject that withdraws all that stems from an input record. */
    private static final int WHOLE_ORIGIN = Integer.MAX_VALUE;

    private final Pass pass;
    private final RecordSource.Batch batch;
    private final RecordSink.Part part;

    /** One for each stage of the pass. */
    final Counts[] counts;

    long read;
    long written;

    private Tray in;
    private Tray out;

    /** The stage that is running, and the origin of its current record. */
    private int stage;

    private int origin;

    private @Nullable RuntimeException failure;

    /** By origin, and within that in the order in which they came. */
    private final TreeMap<Long, Reject> rejects = new TreeMap<>();

    private record Report(int stage, int origin, String field, String message) {}

    /** Logged when the batch is committed, so in the order of the input. */
    private final List<Report> reports = new ArrayList<>();

    Lane(Pass pass) {
        this.pass = pass;
        // A reader's tray is full size at once: growing in a second lane would make Java discard its compiled code.
        this.in = new Tray(pass.source.recycles() ? TRAY_RECORDS : 4);
        this.out = new Tray(in.records.length);
        this.batch = pass.source.newBatch();
        this.part = pass.sink.newPart();
        this.counts = new Counts[pass.stages.size()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = new Counts();
        }
    }

    /** Takes the next batch. False when there is none. */
    boolean fill() {
        return batch.fill();
    }

    /** Runs the batch through the steps into the sink. */
    void process() {
        long sequence = batch.sequence();
        int size = batch.size();
        int from = 0;
        do {
            // An ordered step takes each batch in one turn.
            int to = pass.isOrdered ? size : Math.min(size, from + TRAY_RECORDS);
            load(from, to);
            runStages(sequence, false);
            deliver(from, to);
            from = to;
        } while (from < size && failure == null);
        read += size;
    }

    long sequence() {
        return batch.sequence();
    }

    /** Whether its worker may start another batch before this one is committed. Not if its records may be huge. */
    boolean mayBeLeft() {
        return batch.size() >= FEW_RECORDS && failure == null;
    }

    /** Hands the processed batch over, or throws its failure. All earlier batches must have been committed. */
    void commit() {
        commit(failure != null ? failure : batch.fault());
    }

    void catchUp() {
        part.catchUp();
    }

    /** Lets the ordered steps give what follows the last record, as batch number {@code sequence}. */
    void finish(long sequence) {
        in.size = 0;
        runStages(sequence, true);
        deliver(0, 0);
        commit(failure);
        part.catchUp();
    }

    private void load(int from, int to) {
        in.size = 0;
        for (origin = from; origin < to && failure == null; origin++) {
            try {
                in.add(batch.record(origin), origin);
            } catch (RuntimeException | StackOverflowError e) {
                fail(e, null, null, true);
            }
        }
    }

    private void runStages(long sequence, boolean last) {
        for (stage = 0; stage < counts.length; stage++) {
            out.size = 0;
            Step.PerRecord step = pass.perRecord[stage];
            if (step != null) {
                run(step);
            } else {
                runInTurn(pass.ordered(stage), sequence, last);
            }
            counts[stage].in += in.size;
            counts[stage].out += out.size;
            Tray used = in;
            in = out;
            out = used;
        }
    }

    private void run(Step.PerRecord step) {
        Tray tray = in;
        int i = 0;
        while (i < tray.size) {
            origin = tray.origins[i];
            try {
                int before = out.size + rejects.size();
                step.apply(tray.records[i], this);
                if (out.size + rejects.size() == before) {
                    counts[stage].filtered++;
                }
                i++;
            } catch (RuntimeException | StackOverflowError e) {
                i = failInStage(e, i);
            }
        }
    }

    private void runInTurn(Pass.Ordered shared, long sequence, boolean last) {
        for (int i = 0; pass.source.recycles() && i < in.size; i++) {
            in.records[i] = Trees.detach(in.records[i]);
        }
        shared.turnstile().enter(sequence);
        shared.state().expect(Arrays.asList(in.records).subList(0, in.size));
        int i = 0;
        while (i < in.size) {
            origin = in.origins[i];
            try {
                shared.state().accept(in.records[i], this);
                i++;
            } catch (RuntimeException | StackOverflowError e) {
                i = failInStage(e, i);
            }
        }
        if (last && failure == null) {
            origin = Tray.NO_ORIGIN;
            try {
                shared.state().finish(this);
            } catch (RuntimeException | StackOverflowError e) {
                fail(e, pass.stages.get(stage), null, false);
            }
        }
        shared.turnstile().leave(sequence);
    }

    /** Deals with the failure of the stage on a record of the tray, and gives the position to go on from. */
    private int failInStage(Throwable thrown, int index) {
        out.withdraw(origin);
        boolean stateIsClean = pass.perRecord[stage] != null || isFirstOfOrigin(index);
        return fail(thrown, pass.stages.get(stage), in.records[index], stateIsClean)
                ? in.afterSiblings(index)
                : in.size;
    }

    private boolean isFirstOfOrigin(int index) {
        return index == 0 || in.origins[index - 1] != in.origins[index];
    }

    private void deliver(int from, int to) {
        boolean detaches = pass.source.recycles() && pass.sink.keepsRecords();
        if (part instanceof RecordSink.Tracing tracing) {
            trace(tracing, from, to);
            return;
        }
        Tray tray = in;
        int i = 0;
        while (i < tray.size) {
            origin = tray.origins[i];
            try {
                part.add(detaches ? Trees.detach(tray.records[i]) : tray.records[i], this);
                written++;
                i++;
            } catch (RuntimeException | StackOverflowError e) {
                boolean leftNoTrace = pass.sink.survivesFailure() && isFirstOfOrigin(i);
                i = fail(e, pass.consumer, tray.records[i], leftNoTrace) ? tray.afterSiblings(i) : tray.size;
            }
        }
    }

    private void trace(RecordSink.Tracing tracing, int from, int to) {
        List<JsonNode> results = Arrays.asList(in.records);
        int next = 0;
        for (origin = from; origin < to && failure == null; origin++) {
            int end = next < in.size && in.origins[next] == origin ? in.afterSiblings(next) : next;
            if (!rejects.containsKey(rejectKey(WHOLE_ORIGIN))) {
                tracing.add(batch.record(origin), place(), results.subList(next, end));
            }
            next = end;
        }
        results.subList(next, in.size).forEach(part::add);
        written += in.size;
    }

    /** Sets the current input record aside and gives true, or else notes the failure that ends the run. */
    private boolean fail(Throwable thrown, @Nullable Stage culprit, @Nullable JsonNode record, boolean canBeUndone) {
        RuntimeException described = Failures.describe(thrown, culprit, record, place());
        if (pass.rejects != null
                && canBeUndone
                && origin != Tray.NO_ORIGIN
                && described instanceof DataException bad
                && !bad.isFatal()) {
            RecordSource.Text text = originalText();
            if (text != null) {
                rejects.put(
                        rejectKey(WHOLE_ORIGIN),
                        new Reject(
                                text, place(), pass.stagesDone, culprit == null ? -1 : pass.stagesDone + stage, bad));
                return true;
            }
        }
        failure = described;
        return false;
    }

    private long rejectKey(int turn) {
        return (long) origin << Integer.SIZE | turn;
    }

    private RecordSource.@Nullable Text originalText() {
        try {
            return batch.text(origin);
        } catch (DataException hasNone) {
            return null;
        }
    }

    private void commit(@Nullable RuntimeException first) {
        if (first != null) {
            throw first;
        }
        if (pass.rejects != null) {
            rejects.values().forEach(pass.rejects);
            rejects.clear();
        }
        for (Report report : reports) {
            log(report);
        }
        reports.clear();
        try {
            part.commit();
        } catch (RuntimeException | StackOverflowError e) {
            throw Failures.describe(e, pass.consumer, null, new Place(pass.source.name(), 0, 0, 0));
        }
    }

    private void log(Report report) {
        try {
            pass.errors.computeIfAbsent(report.stage, unused -> new ErrorLog()).add(report.field, report.message);
        } catch (DataException tooMany) {
            origin = report.origin;
            throw Failures.describe(tooMany, pass.stages.get(report.stage), null, place());
        }
    }

    @Override
    public void emit(JsonNode record) {
        out.add(record, origin);
    }

    @Override
    public void emitHeld(JsonNode record) {
        out.add(record, Tray.NO_ORIGIN);
    }

    @Override
    public void count(Event event) {
        counts[stage].count(event, 1);
    }

    @Override
    public void pruned(String field) {
        counts[stage].pruned.add(field, 1);
    }

    @Override
    public void reject(JsonNode record, DataException cause) {
        if (pass.rejects == null || cause.isFatal()) {
            throw cause;
        }
        DataException bad = (DataException) Failures.describe(cause, pass.stages.get(stage), record, place());
        RecordSource.Text text = new RecordSource.Text(Json.toBytes(record), "json");
        int at = pass.stagesDone + stage;
        rejects.put(rejectKey(rejects.size()), new Reject(text, bad.diagnostic().place(), at, at, bad));
    }

    @Override
    public void report(String field, String message) {
        reports.add(new Report(stage, origin, field, message));
    }

    @Override
    public Scratch scratch() {
        return pass.space.scratch();
    }

    @Override
    public Place place() {
        return origin == Tray.NO_ORIGIN
                ? new Place(pass.source.name(), 0, 0, 0)
                : batch.place(pass.source.name(), origin);
    }
}
