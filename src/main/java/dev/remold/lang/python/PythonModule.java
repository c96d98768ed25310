package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;

/** A source that has been run once, and whose functions can be called from any thread. */
public final class PythonModule {
    /** A function of the module. */
    public interface Callable {
        /**
         * Calls it on copies of the arguments, which it may change. The result may be kept.
         *
         * @throws DataException naming the line that failed; a fatal one at the time limit
         */
        JsonNode call(JsonNode... arguments);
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
        return arguments -> unit.run(
                number ->
                        PickleWriter.request("call").integer(number).text(name).value(JsonArray.wrap(arguments)),
                new HostCalls());
    }
}
