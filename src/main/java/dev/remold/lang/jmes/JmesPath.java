package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Slice;
import dev.remold.lang.jmes.Expr.Stage;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** Compiles an expression to steps: one for each stage of its outermost pipe, of the kind that needs least memory. */
public final class JmesPath {
    private JmesPath() {}

    /** Throws a {@link RuleException} with the expression's mistakes. */
    public static List<Step> compile(String expression) {
        List<Step> steps = new ArrayList<>();
        plan(new Stage(Parser.parse(expression), expression.strip()), steps);
        return List.copyOf(steps);
    }

    private static void plan(Stage stage, List<Step> steps) {
        if (stage.expr() instanceof Expr.Pipe pipe) {
            for (Stage inner : pipe.stages) {
                plan(inner, steps);
            }
        } else {
            steps.add(step(stage));
        }
    }

    private static Step step(Stage stage) {
        Expr expr = stage.expr();
        if (expr instanceof Expr.Field field) {
            return new Member(stage, field.name());
        }
        if (expr instanceof Expr.Projection projection) {
            return new Project(stage, projection);
        }
        if (expr instanceof Expr.Flatten) {
            return new Flatten(stage);
        }
        if (expr instanceof Expr.Current) {
            return new MapEach(stage, expr);
        }
        if (expr instanceof Call call && call.function() == Builtin.MAP) {
            return new MapEach(stage, call.reference());
        }
        if (expr instanceof Call call && call.function() == Builtin.LENGTH) {
            return new Count(stage);
        }
        if (expr instanceof Expr.Index index) {
            return new Pick(stage, index.index());
        }
        if (expr instanceof Expr.Sliced sliced) {
            Slice slice = sliced.slice();
            long start = Objects.requireNonNullElse(slice.start(), 0L);
            long stop = Objects.requireNonNullElse(slice.stop(), Long.MAX_VALUE);
            if (start >= 0 && stop >= 0 && slice.step() > 0) {
                return new Window(stage, start, stop, slice.step());
            }
        }
        return new Whole(stage);
    }

    /** What all kinds share: a document that is not streamed goes through the stage itself. */
    abstract static class Planned {
        private final Stage stage;

        Planned(Stage stage) {
            this.stage = stage;
        }

        public JsonNode applyToDocument(JsonNode document) {
            return stage.expr().evaluate(document);
        }

        public String describe() {
            return stage.text();
        }
    }

    private static final class Whole extends Planned implements Step.Whole {
        Whole(Stage stage) {
            super(stage);
        }
    }

    private static final class Member extends Planned implements Step.Member {
        private final String name;

        Member(Stage stage, String name) {
            super(stage);
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }

    private static final class Project extends Planned implements Step.PerRecord {
        private final Expr.Projection projection;

        Project(Stage stage, Expr.Projection projection) {
            super(stage);
            this.projection = projection;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            JsonNode result = projection.project(record);
            if (!result.isNull()) {
                output.emit(result);
            }
        }

        @Override
        public boolean iterates() {
            return true;
        }
    }

    private static final class Flatten extends Planned implements Step.PerRecord {
        Flatten(Stage stage) {
            super(stage);
        }

        @Override
        public void apply(JsonNode record, Output output) {
            if (record.isArray()) {
                for (JsonNode element : JsonArray.of(record).asList()) {
                    output.emit(element);
                }
            } else {
                output.emit(record);
            }
        }

        @Override
        public boolean iterates() {
            return true;
        }
    }

    private static final class MapEach extends Planned implements Step.PerRecord {
        private final Expr body;

        MapEach(Stage stage, Expr body) {
            super(stage);
            this.body = body;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(body.evaluate(record));
        }
    }

    private static final class Window extends Planned implements Step.Ordered {
        private final long from;
        private final long to;
        private final long stride;

        Window(Stage stage, long from, long to, long stride) {
            super(stage);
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
        Count(Stage stage) {
            super(stage);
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
        private static final int FEW = 10_000;

        private final boolean fromEnd;
        private final long needed;

        Pick(Stage stage, long index) {
            super(stage);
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
