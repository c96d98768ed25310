package dev.remold.lang.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A source that has been run once, and whose functions can be called from any thread. */
public final class PythonModule {
    /** What one call of several came to. */
    public interface Outcome {
        /**
         * The result, or the {@link DataException} that the call alone would throw. Null when the result was lost,
         * because a later outcome is a fatal failure.
         */
        @Nullable
        JsonNode get();
    }

    /** A dict to start with, and the items that a function folds into it. */
    public record Fold(JsonNode start, List<JsonNode> items) {}

    /** A function of the module. It gets copies of its arguments, which it may change. Its results may be kept. */
    public final class Callable {
        private final String name;
        private final FieldUse use;

        private Callable(String name) {
            this.name = name;
            this.use = new FieldUse(unit.inspect(number ->
                    PickleWriter.request("field_use").integer(number).text(name).text(unit.source)));
        }

        /** Throws a {@link DataException} that names the line that failed; a fatal one at the time limit. */
        public JsonNode call(JsonNode... arguments) {
            return request("call", JsonArray.wrap(arguments));
        }

        /** Calls it on each value, in one exchange with the interpreter. Each call has the whole time limit. */
        public List<Outcome> callEach(List<JsonNode> values) {
            List<JsonNode> parts = new ArrayList<>(values.size());
            values.forEach(value -> parts.add(use.part(value)));
            return each("call_each", parts, (result, i) -> use.whole(values.get(i), result));
        }

        /** The end of {@code acc = function(item, acc)} for each fold, in one exchange with the interpreter. */
        public List<Outcome> foldEach(List<Fold> folds) {
            List<JsonNode> tasks = new ArrayList<>(folds.size());
            for (Fold fold : folds) {
                JsonNode[] items = new JsonNode[fold.items().size()];
                Arrays.setAll(
                        items,
                        i -> use.returnsPart
                                ? fold.items().get(i)
                                : use.part(fold.items().get(i)));
                tasks.add(JsonArray.wrap(fold.start(), JsonArray.wrap(items)));
            }
            return each("fold_each", tasks, (result, i) -> result);
        }

        private JsonNode request(String operation, JsonNode values) {
            return unit.run(
                    number -> PickleWriter.request(operation)
                            .integer(number)
                            .text(name)
                            .value(values),
                    new HostCalls());
        }

        private List<Outcome> each(
                String operation, List<JsonNode> values, BiFunction<JsonNode, Integer, JsonNode> complete) {
            List<Outcome> outcomes = new ArrayList<>(values.size());
            try {
                JsonNode reply = request(operation, JsonArray.copyOf(values));
                byte[] pickles = reply.path(0).textValue().getBytes(ISO_8859_1);
                JsonNode faults = reply.path(2);
                for (int i = 0; i < values.size(); i++) {
                    int index = i;
                    int start = reply.path(1).path(i).intValue();
                    JsonNode fault = faults.isEmpty() ? null : faults.get(Integer.toString(i));
                    outcomes.add(
                            fault == null
                                    ? () -> complete.apply(new PickleReader(pickles, start).next(), index)
                                    : failure(new DataException(
                                            Fault.raised(fault).describe(unit.source))));
                }
            } catch (DataException e) {
                int culprit = e.isFatal() ? Math.min(unit.progress(), values.size() - 1) : 0;
                for (int i = 0; i < values.size(); i++) {
                    outcomes.add(i < culprit ? () -> null : failure(e));
                }
            }
            return outcomes;
        }

        private static Outcome failure(DataException cause) {
            return () -> {
                throw cause;
            };
        }
    }

    private final Python.Unit unit;
    private final List<String> functions = new ArrayList<>();

    PythonModule(Python.Unit unit) {
        this.unit = unit;
        unit.inspect(number -> PickleWriter.request("functions").integer(number))
                .forEach(name -> functions.add(name.asText()));
    }

    /** Throws a {@link RuleException} when the module has no function of this name. */
    public Callable function(String name) {
        if (!functions.contains(name)) {
            throw new RuleException(Diagnostic.of("the Python code has no function \"" + name + "\"")
                    .withHelp("define it with: def " + name + "(...):")
                    .suggesting(name, functions));
        }
        return new Callable(name);
    }
}
