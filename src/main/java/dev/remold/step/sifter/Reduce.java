package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.lang.python.PythonModule.Callable;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code reduce}: the runner groups the records, on disk if need be, and a Python function folds each group. */
final class Reduce {
    // While it is grouped, a record is an array that holds its key and where it was.
    private static final int KEY = 0;
    private static final int RECORD = 1;
    private static final int SOURCE = 2;
    private static final int LINE = 3;
    private static final int ORDINAL = 4;

    /** The records of a group that go to Python at once. */
    private static final int RUN = 1024;

    private final GroupKey key;
    private final Callable function;
    private final JsonNode start;

    private Reduce(Options options) {
        key = new GroupKey(options.name("field"));
        start = options.within("init").json;
        function = CodeSteps.function(options.json, options.host);
    }

    static List<Step> compile(Options options) {
        Reduce reduce = new Reduce(options);
        return List.of(
                new ObjectStep("take the key " + reduce.key.field(), false, reduce::label),
                new Grouping(),
                new OrderedStep("reduce " + options.text("method"), false, () -> reduce.new Folding()));
    }

    private void label(JsonNode record, Output output) {
        Place place = output.place();
        output.emit(JsonArray.wrap(
                TextNode.valueOf(key.of(record)),
                record,
                TextNode.valueOf(place.source()),
                LongNode.valueOf(place.line()),
                LongNode.valueOf(place.record())));
    }

    private static final class Grouping implements Step.Sorting {
        @Override
        public Kind kind() {
            return Kind.GROUP;
        }

        @Override
        public JsonNode key(JsonNode labelled) {
            return labelled.path(KEY);
        }

        @Override
        public JsonNode applyToDocument(JsonNode labelled) {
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
                        throw e.with(e.diagnostic().withPlace(place(group.path(from))));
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

    private static JsonNode task(JsonNode folded, List<JsonNode> run) {
        return JsonArray.wrap(
                folded,
                JsonArray.copyOf(run.stream().map(each -> each.path(RECORD)).toList()));
    }

    /** Goes through a run that failed again, on copies, so that a bad record leaves no trace in the result. */
    private @Nullable JsonNode foldOneByOne(@Nullable JsonNode before, List<JsonNode> run, Output output) {
        JsonNode folded = before;
        for (JsonNode labelled : run) {
            try {
                folded = CodeSteps.object(function.call(labelled.path(RECORD), folded == null ? start : folded));
            } catch (DataException e) {
                output.reject(labelled.path(RECORD), e.with(e.diagnostic().withPlace(place(labelled))));
            }
        }
        return folded;
    }

    private static Place place(JsonNode labelled) {
        return new Place(
                labelled.path(SOURCE).asText(),
                labelled.path(LINE).asLong(),
                0,
                labelled.path(ORDINAL).asLong());
    }
}
