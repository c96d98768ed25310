package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Numbers;
import dev.remold.json.Trees;
import dev.remold.spi.Host;
import java.util.ArrayList;
import java.util.List;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.exception.JsonQueryUserException;

/** Calls a function that was written for jackson-jq. It gets and gives plain Jackson trees. */
final class HostFunction extends Node {
    /** Ends a function whose further outputs are not wanted. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;

        Enough() {
            super(null, null, false, false);
        }
    }

    private final Function function;
    private final Node[] arguments;
    private final Scope shared = Scope.newEmptyScope();

    private HostFunction(Host host, String signature, Node[] arguments) {
        super(Count.ANY);
        this.function = requireNonNull(host.jqFunctions().get(signature));
        this.arguments = arguments;
        // The function may look up others, or run a query of its own.
        BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_7, shared);
        host.jqFunctions().forEach(shared::addFunction);
        host.variables().forEach((name, value) -> shared.setValue(name, Trees.plain(value)));
    }

    /** Gives a {@code Node}, so that the caller's class can be verified without loading jackson-jq. */
    static Node of(Host host, String signature, Node[] arguments) {
        return new HostFunction(host, signature, arguments);
    }

    @Override
    Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
        List<Expression> expressions = new ArrayList<>();
        for (Node argument : arguments) {
            expressions.add(expression(argument, env));
        }
        try {
            function.apply(
                    Scope.newChildScope(shared),
                    expressions,
                    Trees.plain(in),
                    null,
                    (output, path) -> {
                        if (!out.accept(Trees.mapNumbers(Trees.plain(output), HostFunction::noted))) {
                            throw new Enough();
                        }
                    },
                    Versions.JQ_1_7);
            return Rest.none(true);
        } catch (Enough stopped) {
            return Rest.none(false);
        } catch (JsonQueryException e) {
            throw placed(new JqError(e.getMessageAsJsonNode()));
        }
    }

    private static JsonNode noted(JsonNode number) {
        return Numbers.isFinite(number) ? number : Results.of(number.doubleValue());
    }

    private static Expression expression(Node argument, Env env) {
        return (scope, in, path, output, requirePath) -> {
            List<JsonNode> values;
            try {
                values = argument.all(in, env);
            } catch (JqError e) {
                throw new JsonQueryUserException(Trees.plain(e.value));
            }
            for (JsonNode value : values) {
                output.emit(Trees.plain(value), null);
            }
        };
    }
}
