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

/** {@code reduce}: the runner groups the records, on disk if need be, and a Python function folds each group. */
final class Reduce {
    // While it is grouped, a record is an array that holds its key and where it was.
    private static final int KEY = 0;
    private static final int RECORD = 1;
    private static final int SOURCE = 2;
    private static final int LINE = 3;
    private static final int ORDINAL = 4;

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
                new OrderedStep("reduce " + options.text("method"), () -> reduce::fold));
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

    /** A record on which the function fails is left out, and the fold goes on. */
    private void fold(JsonNode group, Output output) {
        if (!group.isArray()) {
            throw new DataException(
                    "a record that failed inside reduce cannot join its group later", "run the whole input again");
        }
        JsonNode result = null;
        for (JsonNode labelled : group) {
            try {
                result = CodeSteps.object(function.call(labelled.path(RECORD), result == null ? start : result));
            } catch (DataException e) {
                Place place = new Place(
                        labelled.path(SOURCE).asText(),
                        labelled.path(LINE).asLong(),
                        0,
                        labelled.path(ORDINAL).asLong());
                output.reject(labelled.path(RECORD), e.with(e.diagnostic().withPlace(place)));
            }
        }
        if (result != null) {
            output.emit(result);
        }
    }
}
