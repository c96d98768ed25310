package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Java functions that one request may call. */
final class HostCalls implements Sandbox.Host {
    private final List<Variable.Function> functions = new ArrayList<>();
    private @Nullable RuntimeException lastFailure;

    /** Gives the number by which Python calls the function. */
    int add(Variable.Function function) {
        functions.add(function);
        return functions.size() - 1;
    }

    @Override
    public String call(int index, String pickle) {
        try {
            JsonNode call = new PickleReader(pickle).next();
            JsonNode result =
                    functions.get(index).call(JsonArray.of(call.path(0)).asList(), JsonObject.of(call.path(1)));
            return new PickleWriter(true).value(BooleanNode.TRUE).value(result).finish();
        } catch (RuntimeException e) {
            lastFailure = e;
            return new PickleWriter(false)
                    .value(BooleanNode.FALSE)
                    .text(e instanceof DataException data ? data.diagnostic().message() : e.toString())
                    .finish();
        }
    }

    /** The function's own exception, when that is what Python failed with. */
    Optional<RuntimeException> cause(Fault fault) {
        return Optional.ofNullable(fault.type.equals("HostError") ? lastFailure : null);
    }
}
