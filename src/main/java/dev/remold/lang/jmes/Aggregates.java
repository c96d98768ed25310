package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Ordering;
import dev.remold.json.Sums;
import dev.remold.lang.Piece;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** The steps for functions that need every record, but not all of them in memory. */
final class Aggregates {
    private Aggregates() {}

    static final class Sort extends Piece.Planned implements Step.Sorting {
        private final Call call;

        Sort(Piece piece, Call call) {
            super(piece);
            this.call = call;
        }

        @Override
        public Kind kind() {
            return Kind.SORT;
        }

        @Override
        public JsonNode key(JsonNode record) {
            return call.key(record);
        }

        @Override
        public void checkKeys(List<JsonNode> firstOfEachType) {
            for (JsonNode key : firstOfEachType) {
                call.checkKey(key, firstOfEachType.get(0));
            }
        }
    }

    record Candidate(JsonNode key, JsonNode record) {}

    /** Keeps the best record for each type of key, and leaves the choice, or the refusal of two types, to the call. */
    static final class Extreme extends Piece.Planned implements Step.Fold<List<Candidate>> {
        private final Call call;
        private final int direction;

        Extreme(Piece piece, Call call, int direction) {
            super(piece);
            this.call = call;
            this.direction = direction;
        }

        @Override
        public List<Candidate> start() {
            return new ArrayList<>(1);
        }

        @Override
        public List<Candidate> add(List<Candidate> best, JsonNode record) {
            offer(best, new Candidate(call.key(record), record));
            return best;
        }

        private void offer(List<Candidate> best, Candidate next) {
            int rival = best.isEmpty() || best.get(0).key.isNumber() == next.key.isNumber() ? 0 : 1;
            if (rival == best.size()) {
                best.add(next);
            } else if (Ordering.compare(next.key, best.get(rival).key) * direction > 0) {
                best.set(rival, next);
            }
        }

        @Override
        public List<Candidate> merge(List<Candidate> earlier, List<Candidate> later) {
            later.forEach(candidate -> offer(earlier, candidate));
            return earlier;
        }

        @Override
        public JsonNode finish(List<Candidate> best) {
            return applyToDocument(
                    JsonArray.copyOf(best.stream().map(Candidate::record).toList()));
        }

        @Override
        public boolean holdsRecords() {
            return false;
        }
    }

    /** A sum or an average, as the one record of an array. It is ordered because rounding depends on the order. */
    static final class Total extends Piece.Planned implements Step.Ordered {
        private final Call call;

        Total(String text, Call call) {
            super(new Piece(text, document -> JsonArray.wrap(call.evaluate(document))));
            this.call = call;
        }

        @Override
        public Pass start() {
            Sums total = new Sums();
            return new Pass() {
                @Override
                public void accept(JsonNode record, Output output) {
                    call.add(total, record);
                }

                @Override
                public void finish(Output output) {
                    output.emit(call.result(total));
                }
            };
        }
    }
}
