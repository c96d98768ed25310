package dev.remold.run;

import static java.util.Objects.requireNonNull;

import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.io.Turnstile;
import dev.remold.io.Workers;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.step.ErrorLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a source's records through fused stages into a sink, on any number of threads, in order. */
final class Pass {
    /** An ordered step's one state, and the turnstile before it. */
    record Ordered(Step.Ordered.Pass state, Turnstile turnstile) {}

    /**
     * The last worker waits until the first pass of the process has run this long. Before that, the JIT compiler makes
     * better use of its core than code that is not yet compiled.
     */
    private static final long WARM_AT = System.nanoTime() + 100_000_000;

    final RecordSource source;
    final List<Stage> stages;

    /** How many stages of the plan come before this pass. */
    final int stagesDone;

    final RecordSink sink;
    final Scratch.Source space;

    /** Takes the bad records in order. Without it, the first ends the run. */
    final @Nullable Consumer<Reject> rejects;

    /** The step of each stage that is not ordered. */
    final Step.@Nullable PerRecord[] perRecord;

    final boolean isOrdered;

    /** The stage that the sink stands for, or null when it is the output. */
    final @Nullable Stage consumer;

    /** What the stages reported, by their index. Changed only by a commit. */
    final Map<Integer, ErrorLog> errors = new HashMap<>();

    private final Commits commits = new Commits(this::addLane);
    private final @Nullable Ordered[] ordered;
    private final List<Lane> lanes = new ArrayList<>(1);
    private final AtomicLong batches = new AtomicLong();

    Pass(
            RecordSource source,
            Plan plan,
            int from,
            int to,
            RecordSink sink,
            @Nullable Consumer<Reject> rejects,
            Scratch.Source space) {
        this.space = space;
        this.source = source;
        this.stages = plan.stages().subList(from, to);
        this.stagesDone = from;
        this.sink = sink;
        this.consumer = to < plan.stages().size() ? plan.stages().get(to) : null;
        this.rejects = rejects;
        perRecord = new Step.PerRecord[stages.size()];
        ordered = new Ordered[stages.size()];
        boolean anyOrdered = false;
        for (int i = 0; i < ordered.length; i++) {
            if (i == 0
                    && source.countsFromOne()
                    && stages.get(i).step() instanceof Step.Ordered step
                    && step.atSource().isPresent()) {
                perRecord[i] = step.atSource().get();
            } else if (stages.get(i).step() instanceof Step.Ordered step) {
                ordered[i] = new Ordered(step.start(), new Turnstile());
                anyOrdered = true;
            } else {
                perRecord[i] = plan.perRecord[from + i];
            }
        }
        isOrdered = anyOrdered;
        if (rejects != null) {
            source.tolerateBadRecords();
        }
        lanes.add(new Lane(this));
    }

    Ordered ordered(int index) {
        return requireNonNull(ordered[index]);
    }

    /** Runs to the end; on the calling thread when {@code threads} is 1. */
    void run(int threads) {
        if (threads == 1) {
            while (advance()) {}
            return;
        }
        Workers workers = new Workers(this::cancel);
        // A stage that is the sink commits quickly, and its parts may be large.
        commits.allowSpareLanes(consumer == null ? threads : 0);
        Lane first = lanes.get(0);
        workers.start(() -> work(first, workers, threads - 1));
        workers.await();
        finish();
    }

    /** Runs one batch on the calling thread. At the end of the input, finishes the pass and gives false. */
    boolean advance() {
        Lane lane = lanes.get(0);
        if (!lane.fill()) {
            finish();
            return false;
        }
        batches.incrementAndGet();
        lane.process();
        lane.commit();
        lane.catchUp();
        return true;
    }

    /** Each worker starts the next only when it has work, so a small input needs few threads. */
    private void work(Lane first, Workers workers, int spareThreads) {
        Lane lane = first;
        boolean recruits = spareThreads > 0;
        while (lane.fill()) {
            batches.incrementAndGet();
            if (recruits && (spareThreads > 1 || System.nanoTime() - WARM_AT > 0)) {
                recruits = false;
                workers.start(() -> work(addLane(), workers, spareThreads - 1));
            }
            lane.process();
            lane = commits.handIn(lane);
        }
    }

    private synchronized Lane addLane() {
        Lane lane = new Lane(this);
        lanes.add(lane);
        return lane;
    }

    private void finish() {
        source.finish();
        lanes.get(0).finish(batches.get());
    }

    private void cancel() {
        source.cancel();
        commits.cancel();
        for (Ordered each : ordered) {
            if (each != null) {
                each.turnstile().cancel();
            }
        }
    }

    void addCountsTo(Tally tally) {
        for (int i = 0; i < stages.size(); i++) {
            Counts total = tally.of(stagesDone + i);
            for (Lane lane : lanes) {
                total.add(lane.counts[i]);
            }
            ErrorLog log = errors.get(i);
            total.errors = log == null ? total.errors : log.messages();
        }
    }

    long read() {
        long total = 0;
        for (Lane lane : lanes) {
            total += lane.read;
        }
        return total;
    }

    long written() {
        long total = 0;
        for (Lane lane : lanes) {
            total += lane.written;
        }
        return total;
    }
}
