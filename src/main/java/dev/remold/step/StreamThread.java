package dev.remold.step;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Workers;
import dev.remold.json.Json;
import dev.remold.lang.Feed;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RemoldException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a record-stream transform. The runner pushes records and the transform pulls them, so it gets a thread,
 * and the two take turns with a batch at a time. When the runner gives a run up, the garbage collector ends the thread.
 */
final class StreamThread {
    private static final Cleaner CLEANER = Cleaner.create();

    /** A record that the transform gave when it had seen this many of the batch. */
    record Given(int seen, Feed.Item item) {}

    /**
     * What the transform made of a batch.
     *
     * @param seen how many of the batch it had seen when it failed
     * @param ended whether it will read no more
     */
    record Turn(List<Given> given, int seen, @Nullable RuntimeException failure, boolean ended) {}

    private final Consumer<Feed> code;
    private final Worker worker = new Worker();
    private boolean started;
    private boolean ended;

    StreamThread(Consumer<Feed> code) {
        this.code = code;
    }

    /** Lets the transform work until it asks for more. No items end the input. */
    Turn offer(List<Feed.Item> items) {
        if (ended) {
            return new Turn(List.of(), 0, null, true);
        }
        if (!started) {
            started = true;
            CLEANER.register(this, worker.start(code)::interrupt);
        }
        worker.batches.add(items);
        try {
            Turn turn = worker.turns.take();
            ended = turn.ended();
            return turn;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputOutputException(Diagnostic.of("the run was interrupted"), e);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** The transform's side, which must not keep the runner's side reachable. */
    private static final class Worker implements Feed {
        final BlockingQueue<List<Item>> batches = new ArrayBlockingQueue<>(1);
        final BlockingQueue<Turn> turns = new ArrayBlockingQueue<>(1);
        private List<Given> given = new ArrayList<>();
        private @Nullable List<Item> batch;
        private @Nullable Item lastSeen;
        private int seen;

        Thread start(Consumer<Feed> code) {
            Thread thread = new Thread(null, () -> run(code), "remold-transform", Workers.STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
            return thread;
        }

        private void run(Consumer<Feed> code) {
            RuntimeException failure = null;
            try {
                code.accept(this);
            } catch (Throwable thrown) { // Whatever it is, the runner is waiting to hear of it.
                if (thrown instanceof OutOfMemoryError) {
                    given.clear();
                }
                failure = describe(thrown);
            }
            turns.add(new Turn(given, seen, failure, true));
        }

        /** Fatal, because the transform's state is lost with it. */
        private RuntimeException describe(Throwable thrown) {
            if (thrown instanceof RemoldException other && !(thrown instanceof DataException)) {
                return other;
            }
            Diagnostic cause = thrown instanceof DataException data
                    ? data.diagnostic()
                    : Diagnostic.of("the transform failed with " + thrown);
            String when = lastSeen == null
                    ? "before it read a record"
                    : "the last record read was " + Json.shorten(TextNode.valueOf(lastSeen.recordId()), 80)
                            + " of the dataset " + Json.shorten(TextNode.valueOf(lastSeen.datasetId()), 80);
            DataException failure = DataException.fatal(new Diagnostic(
                    cause.message() + " (" + when + ")",
                    cause.setting(),
                    cause.excerpt(),
                    cause.place(),
                    cause.pointer(),
                    cause.record(),
                    cause.rule(),
                    cause.help()));
            failure.addSuppressed(thrown);
            return failure;
        }

        @Override
        public List<Item> take() {
            if (batch != null && batch.isEmpty()) {
                return batch;
            }
            if (batch != null) {
                turns.add(new Turn(given, seen, null, false));
                given = new ArrayList<>();
                seen = 0;
            }
            try {
                batch = batches.take();
                return batch;
            } catch (InterruptedException e) {
                throw new CancellationException();
            }
        }

        @Override
        public void seen(int count) {
            if (batch != null && count > seen && count <= batch.size()) {
                seen = count;
                lastSeen = batch.get(count - 1);
            }
        }

        @Override
        public void give(Item item) {
            given.add(new Given(seen, item));
        }
    }
}
