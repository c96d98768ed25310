package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Demand;
import dev.remold.json.FieldEdit;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.lang.Outputs;
import dev.remold.lang.Piece;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The steps that only jq has. Each turns an uncaught error into a {@link DataException}. */
final class Steps {
    private Steps() {}

    /** A stage's function for a whole document. The last stage of a rule leaves no NaN or infinity behind. */
    static UnaryOperator<JsonNode> guarded(UnaryOperator<JsonNode> function, boolean last) {
        return document -> {
            try {
                return leaving(function.apply(document), last);
            } catch (JqError e) {
                throw e.uncaught();
            }
        };
    }

    private static JsonNode leaving(JsonNode result, boolean last) {
        return last ? Results.finite(result) : result;
    }

    static final class EachRecord extends Piece.Planned implements Step.PerRecord, FieldEdit.Source {
        private final Node body;
        private final boolean iterates;
        private final boolean last;

        EachRecord(Piece piece, Node body, boolean iterates, boolean last) {
            super(piece);
            this.body = body;
            this.iterates = iterates;
            this.last = last;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            try {
                if (!body.single) {
                    body.each(record, Env.EMPTY, result -> emit(result, output));
                    return;
                }
                JsonNode result = body.one(record, Env.EMPTY);
                if (result != null) {
                    emit(result, output);
                }
            } catch (JqError e) {
                throw e.uncaught();
            }
        }

        @Override
        public List<FieldEdit> fieldEdits() {
            return body.fieldEdits();
        }

        private boolean emit(JsonNode result, Output output) {
            output.emit(leaving(result, last));
            return true;
        }

        @Override
        public boolean iterates() {
            return iterates;
        }
    }

    /** {@code reduce (.[] | f) as $x (constant; update)}, whose result is the one record of an array. */
    static final class Running extends Piece.Planned implements Step.Ordered {
        private final Binding.Reduce reduce;
        private final Node items;

        Running(String text, Binding.Reduce reduce) {
            super(new Piece(
                    text,
                    guarded(document -> JsonArray.wrap(requireNonNull(reduce.one(document, Env.EMPTY))), false),
                    result -> reduce.reads(Demand.ALL)));
            this.reduce = reduce;
            this.items = Flow.Pipe.tail(reduce.source);
        }

        @Override
        public boolean accumulates() {
            return true;
        }

        @Override
        public Pass start() {
            return new Pass() {
                private JsonNode state = ((Computation.Literal) reduce.start).value;

                @Override
                public void accept(JsonNode record, Output output) {
                    try {
                        JsonNode reduced = state;
                        for (JsonNode item : items.all(record, Env.EMPTY)) {
                            reduced = reduce.next(reduced, item, Env.EMPTY);
                        }
                        state = reduced;
                    } catch (JqError e) {
                        throw e.uncaught();
                    }
                }

                @Override
                public void finish(Output output) {
                    output.emit(state);
                }
            };
        }

        @Override
        public boolean iterates() {
            return true;
        }
    }

    static final class Sort extends Piece.Planned implements Step.Sorting {
        private final Keyed keyed;
        private final Kind kind;

        Sort(Piece piece, Keyed keyed, Kind kind) {
            super(piece);
            this.keyed = keyed;
            this.kind = kind;
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public JsonNode key(JsonNode record) {
            try {
                return keyed.keyOf(record, Env.EMPTY);
            } catch (JqError e) {
                throw e.uncaught();
            }
        }
    }

    /** The least or greatest record. */
    static final class Extreme extends Piece.Planned implements Step.Fold<Keyed.Run> {
        private final Keyed keyed;
        private final boolean last;

        Extreme(Piece piece, Keyed keyed, boolean last) {
            super(piece);
            this.keyed = keyed;
            this.last = last;
        }

        @Override
        public Keyed.Run start() {
            return new Keyed.Run();
        }

        @Override
        public Keyed.Run add(Keyed.Run run, JsonNode record) {
            try {
                keyed.add(run, record, Env.EMPTY);
                return run;
            } catch (JqError e) {
                throw e.uncaught();
            }
        }

        @Override
        public Keyed.Run merge(Keyed.Run earlier, Keyed.Run later) {
            keyed.merge(earlier, later);
            return earlier;
        }

        @Override
        public JsonNode finish(Keyed.Run run) {
            return leaving(keyed.finish(run), last);
        }

        @Override
        public boolean holdsRecords() {
            return false;
        }
    }

    /** Takes the array of a program's outputs, and gives the first if all later ones are null. */
    static final class OnlyOutput implements Step.Fold<List<JsonNode>> {
        /** Runs a program and gives its first output. Unless {@code firstSuffices}, it checks the later ones. */
        static JsonNode of(Node program, JsonNode document, boolean firstSuffices) {
            OnlyOutput only = new OnlyOutput();
            List<JsonNode> kept = only.start();
            program.each(document, Env.EMPTY, output -> {
                only.add(kept, Results.finite(output));
                return !firstSuffices;
            });
            return only.finish(kept);
        }

        @Override
        public List<JsonNode> start() {
            return new ArrayList<>(1);
        }

        /** A run does not know whether it is the first, so it keeps its first output, null or not. */
        @Override
        public List<JsonNode> add(List<JsonNode> kept, JsonNode output) {
            if (kept.isEmpty()) {
                kept.add(output);
            } else if (!output.isNull()) {
                throw DataException.fatal(
                        Diagnostic.of("expected one output, found more, among them " + Json.describe(output))
                                .withHelp(Outputs.ADVICE));
            }
            return kept;
        }

        @Override
        public List<JsonNode> merge(List<JsonNode> earlier, List<JsonNode> later) {
            return later.isEmpty() ? earlier : add(earlier, later.get(0));
        }

        @Override
        public JsonNode finish(List<JsonNode> kept) {
            if (kept.isEmpty()) {
                throw new DataException(
                        "expected one output, found none",
                        "check the expression, or add \"outputs: all\" to the rule for an array that may be empty");
            }
            return kept.get(0);
        }

        @Override
        public JsonNode applyToDocument(JsonNode outputs) {
            return of(new Access.Iterate(false), outputs, false);
        }

        @Override
        public boolean holdsRecords() {
            return false;
        }

        @Override
        public String describe() {
            return "take the one output";
        }
    }
}
