package dev.remold.run;

import static java.util.Objects.requireNonNull;

import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.io.Turnstile;
import dev.remold.io.Workers;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One run of a source's records through fused stages into a sink, on any number of threads, in order. */
final class Pass {
    /** An ordered step's one state, and the turnstile before it. */
    record Ordered(Step.Ordered.Pass state, Turnstile turnstile) {}

    final RecordSource source;
    final List<Stage> stages;
    final RecordSink sink;

    /** The stage that the sink stands for, or null when it is the output. */
    final @Nullable Stage consumer;

    final Turnstile commits = new Turnstile();
    private final @Nullable Ordered[] ordered;
    private final List<Lane> lanes = new ArrayList<>(1);
    private final AtomicLong batches = new AtomicLong();

    Pass(RecordSource source, List<Stage> stages, RecordSink sink, @Nullable Stage consumer) {
        this.source = source;
        this.stages = stages;
        this.sink = sink;
        this.consumer = consumer;
        ordered = new Ordered[stages.size()];
        for (int i = 0; i < ordered.length; i++) {
            if (stages.get(i).step() instanceof Step.Ordered step) {
                ordered[i] = new Ordered(step.start(), new Turnstile());
            }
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
        return true;
    }

    /** Each worker starts the next only when it has work, so a small input needs few threads. */
    private void work(Lane lane, Workers workers, int spareThreads) {
        for (boolean recruits = spareThreads > 0; lane.fill(); recruits = false) {
            batches.incrementAndGet();
            if (recruits) {
                workers.start(() -> work(addLane(), workers, spareThreads - 1));
            }
            lane.process();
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

    void addCounts(int index, Counts total) {
        for (Lane lane : lanes) {
            lane.addCounts(index, total);
        }
    }

    long read() {
        return received(0);
    }

    long written() {
        return received(stages.size());
    }

    private long received(int link) {
        long total = 0;
        for (Lane lane : lanes) {
            total += lane.received(link);
        }
        return total;
    }
}
