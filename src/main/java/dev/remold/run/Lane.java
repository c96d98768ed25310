package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSink;
import dev.remold.io.RecordSource;
import dev.remold.io.Turnstile;
import dev.remold.json.Trees;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's way through a pass: its batch, its chain of steps and its part of the sink. */
final class Lane {
    private final Pass pass;
    private final RecordSource.Batch batch;
    private final RecordSink.Part part;
    private final boolean detaches;

    /** Link {@code i} feeds stage {@code i} of the pass, and the last one feeds the sink. */
    private final Link[] links;

    private long line;
    private long ordinal;

    /** The innermost link that an exception has passed, and the record that it was given. */
    private @Nullable Link culprit;

    private @Nullable JsonNode culpritRecord;

    Lane(Pass pass) {
        this.pass = pass;
        this.batch = pass.source.newBatch();
        this.part = pass.sink.newPart();
        this.detaches = pass.source.recycles();
        int count = pass.stages.size();
        links = new Link[count + 1];
        links[count] = new SinkLink(pass.consumer, detaches && pass.sink.keepsRecords());
        for (int i = count - 1; i >= 0; i--) {
            Stage stage = pass.stages.get(i);
            links[i] = stage.step() instanceof Step.PerRecord step
                    ? new StepLink(stage, step, links[i + 1])
                    : new OrderedLink(stage, pass.ordered(i), links[i + 1]);
        }
    }

    /** Takes the next batch. False when there is none. */
    boolean fill() {
        return batch.fill();
    }

    /** Runs the batch through the steps into the sink. A failure is thrown only after all earlier batches are done. */
    void process() {
        long sequence = batch.sequence();
        RuntimeException failure;
        try {
            feed();
            failure = batch.fault();
            if (failure == null) {
                releaseOrdered(sequence, false);
            }
        } catch (RuntimeException | StackOverflowError e) {
            failure = describe(e);
        }
        pass.commits.enter(sequence);
        if (failure != null) {
            throw failure;
        }
        commit();
        pass.commits.leave(sequence);
    }

    private void feed() {
        Link first = links[0];
        for (int i = 0, size = batch.size(); i < size; i++) {
            line = batch.line(i);
            ordinal = batch.ordinal(i);
            first.emit(batch.record(i));
        }
    }

    /** Lets the ordered steps give what follows the last record, as batch number {@code sequence}. */
    void finish(long sequence) {
        try {
            releaseOrdered(sequence, true);
        } catch (RuntimeException | StackOverflowError e) {
            throw describe(e);
        }
        commit();
    }

    private void commit() {
        try {
            part.commit();
        } catch (RuntimeException | StackOverflowError e) {
            throw Failures.describe(e, pass.consumer, null, new Place(pass.source.name(), 0, 0, 0));
        }
    }

    private void releaseOrdered(long sequence, boolean last) {
        for (Link link : links) {
            if (link instanceof OrderedLink ordered) {
                ordered.release(sequence, last);
            }
        }
    }

    private RuntimeException describe(Throwable thrown) {
        return thrown instanceof Turnstile.Cancelled cancelled
                ? cancelled
                : Failures.describe(thrown, culprit == null ? null : culprit.stage, culpritRecord, links[0].place());
    }

    /** Adds this lane's counts for stage {@code index} of the pass. */
    void addCounts(int index, Counts total) {
        total.in += links[index].received;
        total.out += links[index + 1].received;
        total.addEvents(links[index + 1].events);
    }

    /** The records that stage {@code index} of the pass, or after the last one the sink, has received. */
    long received(int index) {
        return links[index].received;
    }

    /** The output of one stage and the input of the next. */
    private abstract class Link implements Output {
        final @Nullable Stage stage;
        final Counts events = new Counts();
        long received;

        Link(@Nullable Stage stage) {
            this.stage = stage;
        }

        @Override
        public final void count(Event event) {
            events.count(event, 1);
        }

        @Override
        public final Place place() {
            return new Place(pass.source.name(), line, 0, ordinal);
        }

        final void blame(@Nullable JsonNode record) {
            if (culprit == null) {
                culprit = this;
                culpritRecord = record;
            }
        }
    }

    private final class StepLink extends Link {
        private final Step.PerRecord step;
        private final Link next;

        StepLink(Stage stage, Step.PerRecord step, Link next) {
            super(stage);
            this.step = step;
            this.next = next;
        }

        @Override
        public void emit(JsonNode record) {
            received++;
            try {
                step.apply(record, next);
            } catch (RuntimeException | StackOverflowError e) {
                blame(record);
                throw e;
            }
        }
    }

    private final class SinkLink extends Link {
        private final boolean detachesForSink;

        SinkLink(@Nullable Stage consumer, boolean detachesForSink) {
            super(consumer);
            this.detachesForSink = detachesForSink;
        }

        @Override
        public void emit(JsonNode record) {
            received++;
            try {
                part.add(detachesForSink ? Trees.detach(record) : record);
            } catch (RuntimeException | StackOverflowError e) {
                blame(record);
                throw e;
            }
        }
    }

    private record Held(JsonNode record, long line, long ordinal) {}

    /** Holds a batch until its turn. The stages after it run outside the turn, and so in parallel again. */
    private final class OrderedLink extends Link {
        private final Pass.Ordered shared;
        private final Link next;
        private final List<Held> waiting = new ArrayList<>();
        private final List<Held> released = new ArrayList<>();
        private final Output output = new Output() {
            @Override
            public void emit(JsonNode record) {
                released.add(new Held(record, line, ordinal));
            }

            @Override
            public void count(Event event) {
                next.count(event);
            }

            @Override
            public Place place() {
                return next.place();
            }
        };

        OrderedLink(Stage stage, Pass.Ordered shared, Link next) {
            super(stage);
            this.shared = shared;
            this.next = next;
        }

        @Override
        public void emit(JsonNode record) {
            received++;
            waiting.add(new Held(detaches ? Trees.detach(record) : record, line, ordinal));
        }

        void release(long sequence, boolean last) {
            shared.turnstile().enter(sequence);
            JsonNode current = null;
            try {
                for (Held held : waiting) {
                    current = resume(held);
                    shared.state().accept(current, output);
                }
                if (last) {
                    current = null;
                    line = 0;
                    ordinal = 0;
                    shared.state().finish(output);
                }
            } catch (RuntimeException | StackOverflowError e) {
                blame(current);
                throw e;
            }
            shared.turnstile().leave(sequence);
            waiting.clear();
            for (Held held : released) {
                next.emit(resume(held));
            }
            released.clear();
        }

        private JsonNode resume(Held held) {
            line = held.line();
            ordinal = held.ordinal();
            return held.record();
        }
    }
}
