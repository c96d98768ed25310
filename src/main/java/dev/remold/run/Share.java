package dev.remold.run;

import static java.util.Objects.requireNonNull;

import dev.remold.io.JsonOutput;
import dev.remold.io.Limits;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.json.Demand;
import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.spill.Sorter;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One partition's share of a {@link Pass} that many processes run, on the calling thread. It gets one source and then
 * one destination. The latter returns what runs the next batch, and gives false after the last.
 */
public final class Share implements AutoCloseable {
    private final Plan plan;
    private final Limits limits;
    private final Scratch scratch;
    private final Tally tally;
    private final @Nullable Consumer<Reject> rejects;
    private @Nullable RecordSource source;
    private boolean isSorted;

    /** Without {@code rejects}, the first bad record ends it. All shares of a run must agree in that. */
    public Share(Plan plan, Limits limits, @Nullable Consumer<Reject> rejects) {
        this.plan = plan;
        this.limits = limits;
        this.scratch = new Scratch(limits);
        this.tally = new Tally(plan);
        this.rejects = rejects == null ? null : tally.counting(rejects);
    }

    /** Takes records that have been through the stages before {@code from}. */
    public void read(RecordSource records, int from) {
        source = records;
        tally.from = from;
    }

    /** Takes the result of a sorting stage for the parcels that other shares have sent, in the order of the input. */
    public void gather(int sorting, Iterator<byte[]> parcels, String input) {
        Stage stage = plan.stages().get(sorting);
        try {
            String name = "the result of " + stage.rule();
            read(Parcels.sort(parcels, (Step.Sorting) stage.step(), kept(sorting), scratch, name), sorting + 1);
        } catch (DataException e) {
            throw Failures.describe(e, stage, null, new Place(input, 0, 0, 0));
        }
        isSorted = true;
    }

    /** Writes JSON Lines, a whole number of them in each call. */
    public BooleanSupplier toLines(OutputStream out, String name) {
        return into(new JsonOutput(out, name, true, false, limits), () -> {});
    }

    /** Gives the key of each record that reaches the next sorting stage. */
    public BooleanSupplier toKeys(Consumer<byte[]> keys) {
        return into(sink((key, entry) -> keys.accept(key)), () -> {});
    }

    /** Sends those records, in parcels, to the partitions of their keys. */
    public BooleanSupplier toParcels(int partitions, ToIntFunction<byte[]> partitionOf, ObjIntConsumer<byte[]> send) {
        Parcels parcels = new Parcels(send);
        SortSink sink = sink((key, entry) -> parcels.add(partitionOf.applyAsInt(key), entry));
        return into(sink, () -> parcels.finish(sink.firstKeys(), partitions, scratch));
    }

    private SortSink sink(BiConsumer<byte[], byte[]> keyAndEntry) {
        int end = plan.streamingEnd(tally.from);
        Step.Sorting step = (Step.Sorting) plan.stages().get(end).step();
        return new SortSink(step, new Sorter(scratch, step.kind(), kept(end), 1), part -> part.export(keyAndEntry));
    }

    private Demand kept(int sorting) {
        return rejects == null ? plan.keptBy(sorting) : Demand.ALL;
    }

    private BooleanSupplier into(RecordSink sink, Runnable atEnd) {
        int end = plan.streamingEnd(tally.from);
        Pass pass = new Pass(requireNonNull(source), plan, tally.from, end, sink, rejects, () -> scratch);
        return () -> {
            if (Nesting.allowing(limits.maxDepth(), pass::advance)) {
                return true;
            }
            atEnd.run();
            count(pass, end);
            return false;
        };
    }

    private void count(Pass pass, int end) {
        tally.read = pass.read();
        tally.written = pass.written();
        pass.addCountsTo(tally);
        if (isSorted) {
            tally.of(tally.from - 1).out = tally.read;
        }
        if (end < plan.stages().size()) {
            tally.of(end).in = tally.written;
        }
    }

    /** Complete after the last batch. */
    public Tally tally() {
        return tally;
    }

    @Override
    public void close() {
        scratch.close();
    }
}
