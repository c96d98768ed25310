package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.lang.python.PythonModule.Callable;
import dev.remold.lang.python.PythonModule.Fold;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import dev.remold.spill.Placed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code reduce}: the runner groups the records, on disk if need be, and a Python function folds each group. */
final class Reduce {
    /** The records of a group that go to Python at once. */
    private static final int RUN = 1024;

    private final GroupKey key;
    private final Callable function;
    private final JsonNode start;

    private Reduce(Options options) {
        key = new GroupKey(options.name("field"));
        start = options.within("init").json;
        function = CodeSteps.function(options);
    }

    static List<Step> compile(Options options) {
        Reduce reduce = new Reduce(options);
        return List.of(
                new ObjectStep("check the key " + reduce.key.field(), false, reduce::place),
                new Grouping(reduce.key),
                new OrderedStep("reduce " + options.text("method"), false, () -> reduce.new Folding()));
    }

    private void place(JsonNode record, Output output) {
        key.of(record);
        output.emit(new Placed(record, output.place()).toJson());
    }

    private record Grouping(GroupKey field) implements Step.Sorting {
        @Override
        public Kind kind() {
            return Kind.GROUP;
        }

        @Override
        public JsonNode key(JsonNode placed) {
            return TextNode.valueOf(field.of(Placed.recordOf(placed)));
        }

        @Override
        public JsonNode applyToDocument(JsonNode placed) {
            throw new IllegalStateException("the step before always gives an array");
        }

        @Override
        public String describe() {
            return "group by the key";
        }
    }

    private final class Folding implements Step.Ordered.Pass {
        private final CallsAhead firstRuns = new CallsAhead(
                JsonNode::isArray,
                groups -> function.foldEach(
                        groups.stream().map(group -> task(start, run(group, 0))).toList()));

        @Override
        public void expect(List<JsonNode> groups) {
            firstRuns.expect(groups);
        }

        @Override
        public void accept(JsonNode group, Output output) {
            if (!group.isArray()) {
                throw new DataException(
                        "a record that failed inside reduce cannot join its group later", "run the whole input again");
            }
            JsonNode folded = null;
            for (int from = 0; from < group.size(); from += RUN) {
                try {
                    JsonNode next = from == 0
                            ? firstRuns.resultFor(group)
                            : function.foldEach(List.of(task(folded == null ? start : folded, run(group, from))))
                                    .get(0)
                                    .get();
                    if (next == null) {
                        return;
                    }
                    folded = CodeSteps.object(next);
                } catch (DataException e) {
                    if (e.isFatal()) {
                        throw e.with(e.diagnostic()
                                .withPlace(Placed.of(group.path(from)).place()));
                    }
                    folded = foldOneByOne(folded, run(group, from), output);
                }
            }
            if (folded != null) {
                output.emit(folded);
            }
        }
    }

    private static List<JsonNode> run(JsonNode group, int from) {
        return JsonArray.of(group).asList().subList(from, Math.min(group.size(), from + RUN));
    }

    private static Fold task(JsonNode folded, List<JsonNode> run) {
        List<JsonNode> records = new ArrayList<>(run.size());
        run.forEach(each -> records.add(Placed.recordOf(each)));
        return new Fold(folded, records);
    }

    /** Goes through a run that failed again, on copies, so that a bad record leaves no trace in the result. */
    private @Nullable JsonNode foldOneByOne(@Nullable JsonNode before, List<JsonNode> run, Output output) {
        JsonNode folded = before;
        for (JsonNode each : run) {
            Placed placed = Placed.of(each);
            try {
                folded = CodeSteps.object(function.call(placed.record(), folded == null ? start : folded));
            } catch (DataException e) {
                output.reject(placed.record(), e.with(e.diagnostic().withPlace(placed.place())));
            }
        }
        return folded;
    }
}
