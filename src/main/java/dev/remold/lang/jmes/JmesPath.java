package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Slice;
import dev.remold.lang.Piece;
import dev.remold.lang.jmes.Expr.Stage;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Compiles an expression to steps: one for each stage of its outermost pipe, of the kind that needs least memory. */
public final class JmesPath {
    private JmesPath() {}

    /** Throws a {@link RuleException} with the expression's mistakes. */
    public static List<Step> compile(String expression) {
        List<Step> steps = new ArrayList<>();
        plan(new Stage(Parser.parse(expression), expression.strip()), steps);
        return List.copyOf(steps);
    }

    /** The expression as one function. */
    public static UnaryOperator<JsonNode> unplanned(String expression) {
        return Parser.parse(expression)::evaluate;
    }

    private static void plan(Stage stage, List<Step> steps) {
        if (stage.expr() instanceof Expr.Pipe pipe) {
            for (Stage inner : pipe.stages) {
                plan(inner, steps);
            }
        } else if (stage.expr() instanceof Call call
                && (call.function() == Builtin.SUM || call.function() == Builtin.AVG)) {
            steps.add(new Aggregates.Total(stage.text(), call));
            steps.add(step(new Stage(new Expr.Index(0), "take the result")));
        } else {
            steps.add(step(stage));
        }
    }

    private static Step step(Stage stage) {
        Expr expr = stage.expr();
        Piece piece = new Piece(stage.text(), expr::evaluate, expr::reads);
        if (expr instanceof Expr.Field field) {
            return piece.member(field.name());
        }
        if (expr instanceof Expr.Projection projection) {
            return new Project(piece, projection);
        }
        if (expr instanceof Expr.Flatten) {
            return new Flatten(piece);
        }
        if (expr instanceof Expr.Current) {
            return new MapEach(piece, expr);
        }
        if (expr instanceof Call call) {
            return switch (call.function()) {
                case MAP -> new MapEach(piece, call.reference());
                case LENGTH -> piece.count();
                case REVERSE -> piece.slice(Slice.REVERSE);
                case SORT, SORT_BY -> new Aggregates.Sort(piece, call);
                case MIN, MIN_BY -> new Aggregates.Extreme(piece, call, -1);
                case MAX, MAX_BY -> new Aggregates.Extreme(piece, call, 1);
                default -> piece.whole();
            };
        }
        if (expr instanceof Expr.Index index) {
            return piece.pick(index.index());
        }
        return expr instanceof Expr.Sliced sliced ? piece.slice(sliced.slice()) : piece.whole();
    }

    private static final class Project extends Piece.Planned implements Step.PerRecord {
        private final Expr.Projection projection;

        Project(Piece piece, Expr.Projection projection) {
            super(piece);
            this.projection = projection;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            JsonNode result = projection.project(record);
            if (!(result instanceof NullNode)) {
                output.emit(result);
            }
        }

        @Override
        public boolean iterates() {
            return true;
        }
    }

    private static final class Flatten extends Piece.Planned implements Step.PerRecord {
        Flatten(Piece piece) {
            super(piece);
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

    private static final class MapEach extends Piece.Planned implements Step.PerRecord {
        private final Expr body;

        MapEach(Piece piece, Expr body) {
            super(piece);
            this.body = body;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(body.evaluate(record));
        }
    }
}
