package dev.remold.lang;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.Slice;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * One stage of a query's outermost pipe, from which each kind of step can be made.
 *
 * @param text the stage as it is written
 * @param function the stage's result for a whole document
 * @param reads what it needs of a document, given what is read of its result
 */
public record Piece(String text, UnaryOperator<JsonNode> function, UnaryOperator<Demand> reads) {
    /** So many records are simply kept in memory. */
    private static final int FEW = 10_000;

    /** A stage that may read anything. */
    public Piece(String text, UnaryOperator<JsonNode> function) {
        this(text, function, result -> Demand.ALL);
    }

    /** What all kinds share: a document that is not streamed goes through the stage itself. */
    public abstract static class Planned {
        private final Piece piece;

        protected Planned(Piece piece) {
            this.piece = piece;
        }

        public JsonNode applyToDocument(JsonNode document) {
            return piece.function.apply(document);
        }

        public String describe() {
            return piece.text;
        }

        public Demand reads(Demand ofResult) {
            return piece.reads.apply(ofResult);
        }

        /** Whether it builds one result, which may grow, from the records in order. */
        public boolean accumulates() {
            return false;
        }
    }

    public Step whole() {
        return new Whole(this);
    }

    public Step member(String name) {
        return new Member(this, name);
    }

    /** For a stage that gives this slice of the records. */
    public Step slice(Slice slice) {
        long start = Objects.requireNonNullElse(slice.start(), 0L);
        long stop = Objects.requireNonNullElse(slice.stop(), Long.MAX_VALUE);
        if (slice.step() > 0 && start >= 0 && stop >= 0) {
            return new Window(this, start, stop, slice.step());
        }
        boolean inTail = slice.step() > 0 && start < 0 && start >= -FEW && (slice.stop() == null || stop < 0);
        return inTail ? new Pick(this, start) : new Sliced(this, slice);
    }

    /** Gives the number of records. */
    public Step count() {
        return new Count(this);
    }

    /** For a stage that needs only the record at this index, which counts from the end when it is negative. */
    public Step pick(long index) {
        return new Pick(this, index);
    }

    private static final class Whole extends Planned implements Step.Whole {
        Whole(Piece piece) {
            super(piece);
        }
    }

    private static final class Member extends Planned implements Step.Member {
        private final String name;

        Member(Piece piece, String name) {
            super(piece);
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }

    private static final class Sliced extends Planned implements Step.Positional {
        private final Slice slice;

        Sliced(Piece piece, Slice slice) {
            super(piece);
            this.slice = slice;
        }

        @Override
        public Range positions(long records) {
            return slice.positions(records);
        }
    }

    /** Passes on every {@code stride}th record from position {@code from} up to {@code to}. */
    private static final class Window extends Planned implements Step.Ordered {
        private final long from;
        private final long to;
        private final long stride;

        Window(Piece piece, long from, long to, long stride) {
            super(piece);
            this.from = from;
            this.to = to;
            this.stride = stride;
        }

        @Override
        public Pass start() {
            return new Pass() {
                private long position;

                @Override
                public void accept(JsonNode record, Output output) {
                    if (position >= from && position < to && (position - from) % stride == 0) {
                        output.emit(record);
                    }
                    position++;
                }
            };
        }
    }

    private static final class Count extends Planned implements Step.Fold<Long> {
        Count(Piece piece) {
            super(piece);
        }

        @Override
        public Long start() {
            return 0L;
        }

        @Override
        public Long add(Long count, JsonNode record) {
            return count + 1;
        }

        @Override
        public Long merge(Long earlier, Long later) {
            return earlier + later;
        }

        @Override
        public JsonNode finish(Long count) {
            return LongNode.valueOf(count);
        }

        @Override
        public boolean holdsRecords() {
            return false;
        }
    }

    /** An index, which keeps only the records between it and the end that it counts from. */
    private static final class Pick extends Planned implements Step.Fold<Deque<JsonNode>> {
        private final boolean fromEnd;
        private final long needed;

        Pick(Piece piece, long index) {
            super(piece);
            this.fromEnd = index < 0;
            this.needed = fromEnd ? -index : index + 1;
        }

        @Override
        public Deque<JsonNode> start() {
            return new ArrayDeque<>();
        }

        @Override
        public Deque<JsonNode> add(Deque<JsonNode> kept, JsonNode record) {
            if (fromEnd && kept.size() == needed) {
                kept.removeFirst();
            }
            if (kept.size() < needed) {
                kept.addLast(record);
            }
            return kept;
        }

        @Override
        public Deque<JsonNode> merge(Deque<JsonNode> earlier, Deque<JsonNode> later) {
            for (JsonNode record : later) {
                add(earlier, record);
            }
            return earlier;
        }

        @Override
        public JsonNode finish(Deque<JsonNode> kept) {
            return applyToDocument(JsonArray.copyOf(kept));
        }

        @Override
        public boolean holdsRecords() {
            return needed > FEW;
        }
    }
}
