package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.json.Demand;
import dev.remold.json.Numbers;
import dev.remold.json.Slice;
import dev.remold.lang.Outputs;
import dev.remold.lang.Piece;
import dev.remold.lang.jq.Computation.Literal;
import dev.remold.lang.jq.Flow.Pipe;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Cuts a program's outermost pipe into steps, each of the kind that needs least memory. */
final class Planner {
    /** A part of the pipe, and how it is written. */
    record Stage(Node node, String text) {}

    private final List<Stage> stages;
    private final Outputs outputs;
    private final List<Step> steps = new ArrayList<>();

    Planner(List<Stage> stages, Outputs outputs) {
        this.stages = stages;
        this.outputs = outputs;
    }

    static Stage join(List<Stage> stages) {
        Node node = new Access.Identity();
        for (int i = stages.size() - 1; i >= 0; i--) {
            node = Pipe.of(stages.get(i).node(), node);
        }
        return new Stage(
                node, String.join(" | ", stages.stream().map(Stage::text).toList()));
    }

    List<Step> plan() {
        int certain = 0;
        while (certain < stages.size() && stages.get(certain).node().count == Node.Count.ONE) {
            certain++;
        }
        for (int i = 0; i < certain; i++) {
            add(stages.get(i), i == stages.size() - 1 && outputs != Outputs.ALL);
        }
        Stage rest = join(stages.subList(certain, stages.size()));
        if (outputs == Outputs.ALL) {
            add(
                    new Stage(
                            Computation.Collect.of(rest.node()),
                            "[" + (rest.text().isEmpty() ? "." : rest.text()) + "]"),
                    true);
        } else if (certain < stages.size()) {
            addUncertain(rest);
        }
        return List.copyOf(steps);
    }

    /** A stage that may have no output, or several. */
    private void addUncertain(Stage stage) {
        Node rest = stage.node();
        for (; Pipe.head(rest) instanceof Access.Field field && !field.optional; rest = Pipe.tail(rest)) {
            add(new Stage(field, "." + field.name), false);
        }
        if (outputs == Outputs.ONE && Pipe.head(rest) instanceof Access.Iterate) {
            // Streamed, so that on a large input the mistake shows at the second output.
            add(new Stage(Computation.Collect.of(rest), stage.text()), true);
            steps.add(new Steps.OnlyOutput());
            return;
        }
        Node node = rest;
        UnaryOperator<JsonNode> result = document -> Steps.OnlyOutput.of(node, document, outputs == Outputs.FIRST);
        steps.add(new Piece(stage.text(), Steps.guarded(result, true), output -> node.reads(Demand.ALL)).whole());
    }

    /** A stage with exactly one output. The rule's last one also leaves no NaN or infinity behind. */
    private void add(Stage stage, boolean last) {
        Node rest = stage.node();
        for (; rest instanceof Pipe; rest = Pipe.tail(rest)) {
            Node head = Pipe.head(rest);
            addSimple(head, head instanceof Access.Field field ? "." + field.name : stage.text(), false);
        }
        addSimple(rest, stage.text(), last);
    }

    private void addSimple(Node node, String text, boolean last) {
        if (node instanceof Binding.Reduce reduce
                && reduce.start instanceof Literal
                && Pipe.head(reduce.source) instanceof Access.Iterate) {
            steps.add(new Steps.Running(text, reduce));
            addSimple(new Access.Index(new Literal(new LongNode(0)), false), "take the result", last);
            return;
        }
        Step step = step(node, text, last);
        steps.add(step);
        boolean passesRecordsOn =
                step instanceof Step.Ordered || step instanceof Step.Sorting || step instanceof Step.Positional;
        if (last && passesRecordsOn && steps.size() > 1) {
            addSimple(new Access.Identity(), "pass the records on", true);
        }
    }

    private static Step step(Node node, String text, boolean last) {
        Piece piece = new Piece(
                text, Steps.guarded(document -> requireNonNull(node.one(document, Env.EMPTY)), last), node::reads);
        if (node instanceof Access.Field field) {
            return piece.member(field.name);
        }
        if (node instanceof Access.Index index && index.key instanceof Literal key) {
            return index(piece, key.value);
        }
        if (node instanceof Builtins.Length) {
            return piece.count();
        }
        if (node instanceof Keyed keyed) {
            return switch (keyed.kind) {
                case SORT -> new Steps.Sort(piece, keyed, Step.Sorting.Kind.SORT);
                case GROUP -> new Steps.Sort(piece, keyed, Step.Sorting.Kind.GROUP);
                case UNIQUE -> new Steps.Sort(piece, keyed, Step.Sorting.Kind.UNIQUE);
                case MIN, MAX -> new Steps.Extreme(piece, keyed, last);
            };
        }
        if (node instanceof Builtins.Reverse) {
            return piece.slice(Slice.REVERSE);
        }
        Node each = node instanceof Computation.MapEach map
                ? map.body
                : node instanceof Update update
                        ? update.ofEachElement()
                        : node instanceof Access.Identity ? node : null;
        return each == null
                ? piece.whole()
                : new Steps.EachRecord(piece, each, !(node instanceof Access.Identity), last);
    }

    private static Step index(Piece piece, JsonNode key) {
        if (key.isIntegralNumber() && key.canConvertToInt()) {
            return piece.pick(key.longValue());
        }
        JsonNode start = key.path("start");
        JsonNode end = key.path("end");
        return isPlain(start) && isPlain(end) ? piece.slice(new Slice(bound(start), bound(end), 1)) : piece.whole();
    }

    private static boolean isPlain(JsonNode bound) {
        return bound.isNull() || Numbers.isLong(bound);
    }

    private static @Nullable Long bound(JsonNode plain) {
        return plain.isNull() ? null : plain.longValue();
    }
}
