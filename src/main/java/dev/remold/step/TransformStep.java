package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Batching;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Output;
import dev.remold.spi.RemoldException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** A user's transform on one stream. */
public sealed interface TransformStep {
    ConfiguredTransform transform();

    StreamName stream();

    MarkerLog log();

    default Step step() {
        return (Step) this;
    }

    /** Under {@link Batching#EACH_ROW}. */
    record EachRow(ConfiguredTransform transform, StreamName stream, MarkerLog log)
            implements TransformStep, Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            for (JsonNode row : transform.process(new RowBatch(RowBatch.row(record)), log.at(output::place, false))) {
                output.emit(row);
            }
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return transform.processAlone(document, log);
        }

        @Override
        public String describe() {
            return transform.name() + ", row by row";
        }
    }

    /** Under {@link Batching#inOrder}. Runs of the same rules may overlap, so the calls take a lock. */
    record InOrder(ConfiguredTransform transform, StreamName stream, MarkerLog log)
            implements TransformStep, Step.Ordered {
        @Override
        public Pass start() {
            return new Pass() {
                private final List<JsonNode> held = new ArrayList<>();
                private long done;

                @Override
                public void accept(JsonNode record, Output output) {
                    held.add(RowBatch.row(record));
                    if (held.size() == transform.batching().rows()) {
                        finish(output);
                    }
                }

                @Override
                public void finish(Output output) {
                    if (!held.isEmpty()) {
                        RowBatch batch = new RowBatch(held.toArray(new JsonNode[0]));
                        held.clear();
                        for (JsonNode row : process(batch, done, output)) {
                            output.emitHeld(row);
                        }
                        done += batch.rows.length;
                    }
                }
            };
        }

        /** A failure is fatal: setting the current record aside would lose the rest of its batch. */
        private JsonNode[] process(RowBatch batch, long done, Output output) {
            try {
                synchronized (transform) {
                    return transform.process(batch, log.at(output::place, true));
                }
            } catch (InputOutputException e) {
                throw e;
            } catch (RuntimeException | StackOverflowError e) {
                Diagnostic cause = e instanceof RemoldException known
                        ? known.diagnostic()
                        : Diagnostic.of("the transform failed with " + e);
                String rows = "in the batch of rows " + (done + 1) + " to " + (done + batch.rows.length) + ": ";
                DataException failure = DataException.fatal(Diagnostic.of(rows + cause.message())
                        .withPointer(cause.pointer())
                        .withHelp(cause.help()));
                failure.addSuppressed(e);
                throw failure;
            }
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            synchronized (transform) {
                return transform.processAlone(document, log);
            }
        }

        @Override
        public String describe() {
            return transform.name() + ", in batches of " + transform.batching().rows() + " rows";
        }
    }

    /** On a stream that {@code filter_stream} does not select. */
    record Skipped(ConfiguredTransform transform, StreamName stream, MarkerLog log)
            implements TransformStep, Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(applyToDocument(record));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            if (!stream.isNamed()) {
                throw DataException.fatal(Diagnostic.of("filter_stream selects by name, and these records have none")
                        .withHelp("give the collection an address, or remove filter_stream"));
            }
            return document;
        }

        @Override
        public String describe() {
            return transform.name() + ", only on the streams that filter_stream selects";
        }
    }
}
