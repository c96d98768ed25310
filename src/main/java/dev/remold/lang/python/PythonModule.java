package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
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

    /** A function of the module. It gets copies of its arguments, which it may change. Its results may be kept. */
    public final class Callable {
        private final String name;

        private Callable(String name) {
            this.name = name;
        }

        /** Throws a {@link DataException} that names the line that failed; a fatal one at the time limit. */
        public JsonNode call(JsonNode... arguments) {
            return request("call", JsonArray.wrap(arguments));
        }

        /** Calls it on each value, in one exchange with the interpreter. Each call has the whole time limit. */
        public List<Outcome> callEach(List<JsonNode> values) {
            return each("call_each", values);
        }

        /** For each pair of a dict {@code acc} and a list, the end of {@code acc = function(item, acc)} over the items. */
        public List<Outcome> foldEach(List<JsonNode> pairs) {
            return each("fold_each", pairs);
        }

        private JsonNode request(String operation, JsonNode values) {
            return unit.run(
                    number -> PickleWriter.request(operation)
                            .integer(number)
                            .text(name)
                            .value(values),
                    new HostCalls());
        }

        private List<Outcome> each(String operation, List<JsonNode> values) {
            List<Outcome> outcomes = new ArrayList<>(values.size());
            try {
                JsonNode reply = request(operation, JsonArray.copyOf(values));
                String pickles = reply.path(0).textValue();
                JsonNode bounds = reply.path(1);
                for (int i = 0; i < values.size(); i++) {
                    String pickle = pickles.substring(
                            bounds.path(i).intValue(), bounds.path(i + 1).intValue());
                    JsonNode fault = reply.path(2).get(Integer.toString(i));
                    outcomes.add(
                            fault == null
                                    ? () -> new PickleReader(pickle).next()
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
