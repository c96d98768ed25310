package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled expression, to be evaluated many times and from any thread. */
public final class PythonExpression {
    private final Python.Unit unit;

    /** Whether each name that the expression reads is also one of Python's built-ins. */
    private final JsonObject names;

    PythonExpression(Python.Unit unit) {
        this.unit = unit;
        names = JsonObject.of(
                unit.inspect(number -> PickleWriter.request("free_names").text(unit.source)));
    }

    /** The names that the expression reads and does not bind itself, built-ins such as {@code len} included. */
    public List<String> names() {
        return List.of(names.names());
    }

    /** Whether one of the {@link #names} has a meaning without a variable. Any other needs one. */
    public boolean isBuiltIn(String name) {
        return names.path(name).booleanValue();
    }

    /**
     * The expression's value, which may be kept.
     *
     * @param variables is asked for each of the {@link #names}; null leaves the name to Python's built-ins
     * @throws DataException with Python's error; a fatal one at the time limit
     */
    public JsonNode evaluate(Function<String, @Nullable Variable> variables) {
        HostCalls calls = new HostCalls();
        Map<String, Map<String, JsonNode>> shared = new LinkedHashMap<>();
        JsonNode reply = unit.run(
                number -> {
                    PickleWriter request = new PickleWriter(true).text("evaluate");
                    request.integer(number).startDict();
                    for (int i = 0; i < names.size(); i++) {
                        Variable variable = variables.apply(names.name(i));
                        if (variable != null) {
                            write(variable, request.text(names.name(i)), calls);
                        }
                        if (variable instanceof Variable.Shared map) {
                            shared.put(names.name(i), map.entries());
                        }
                    }
                    request.endDict();
                    shared.keySet().forEach(request::text);
                    return request;
                },
                calls);
        int position = 1;
        for (Map<String, JsonNode> map : shared.values()) {
            map.clear();
            reply.path(position++).properties().forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        }
        return reply.path(0);
    }

    private static void write(Variable variable, PickleWriter out, HostCalls calls) {
        if (variable instanceof Variable.Value value) {
            out.value(value.value());
        } else if (variable instanceof Variable.Row row) {
            out.startCall("Row").value(row.fields()).endCall();
        } else if (variable instanceof Variable.Shared map) {
            out.startDict();
            map.entries().forEach((key, value) -> out.text(key).value(value));
            out.endDict();
        } else {
            out.startCall("host_function")
                    .integer(calls.add((Variable.Function) variable))
                    .endCall();
        }
    }
}
