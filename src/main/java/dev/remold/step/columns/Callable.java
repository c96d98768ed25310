package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.remold.json.Trees;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RemoldException;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function that transforms can name.
 *
 * @param optional how many of the last parameters may be left out, which makes them null
 */
record Callable(List<String> parameters, int optional, Body body) {
    @FunctionalInterface
    interface Body {
        JsonNode call(Row row, JsonNode[] arguments);
    }

    /** Known as such, so that a call needs no array. */
    record Unary(Converter function) implements Body {
        @Override
        public JsonNode call(Row row, JsonNode[] arguments) {
            return function.convert(arguments[0]);
        }
    }

    /** A function of {@code v} alone. */
    static Callable of(Converter function) {
        return new Callable(List.of("v"), 0, new Unary(function));
    }

    /**
     * A call with these arguments first, and the other parameters filled by name.
     *
     * @throws RuleException when the arguments do not suit
     */
    Expression call(
            String name,
            List<Expression> positional,
            Map<String, Expression> named,
            Function<String, @Nullable Expression> injected) {
        String help = "it is " + name + "(" + String.join(", ", parameters) + ")";
        if (positional.size() > parameters.size()
                || !parameters.subList(positional.size(), parameters.size()).containsAll(named.keySet())) {
            throw new RuleException(
                    Diagnostic.of(name + " does not take these arguments").withHelp(help));
        }
        List<Expression> arguments = new ArrayList<>(positional);
        for (String parameter : parameters.subList(positional.size(), parameters.size())) {
            Expression argument = named.containsKey(parameter) ? named.get(parameter) : injected.apply(parameter);
            if (argument == null && arguments.size() < parameters.size() - optional) {
                throw new RuleException(Diagnostic.of(name + " needs a value for its parameter " + parameter)
                        .withHelp(parameter.equals("exception") ? "only a handler, after !, has one" : help));
            }
            arguments.add(argument == null ? new Expression.Constant(NullNode.instance) : argument);
        }
        if (body instanceof Unary unary) {
            Converter code = unary.function();
            Expression argument = arguments.get(0);
            return argument.equals(Expression.VALUE)
                    ? (row, v) -> code.convert(v)
                    : (row, v) -> code.convert(argument.evaluate(row, v));
        }
        return (row, v) -> body.call(row, Expression.evaluateAll(arguments, row, v));
    }

    /** A function of the host, which gets and gives plain trees and may fail in any way. */
    static Callable hosted(ColumnFunction function) {
        List<String> parameters = List.copyOf(function.parameters());
        return new Callable(parameters, 0, (row, arguments) -> {
            for (int i = 0; i < arguments.length; i++) {
                boolean isShared = arguments[i] instanceof POJONode || row.remembers(arguments[i]);
                arguments[i] = isShared ? arguments[i] : Trees.plain(arguments[i]);
            }
            try {
                JsonNode result = function.call(List.of(arguments));
                return result == null ? NullNode.instance : Trees.plain(result);
            } catch (RemoldException e) {
                throw e;
            } catch (RuntimeException e) {
                throw new DataException(Diagnostic.of(function.name() + " failed with " + e), e);
            }
        });
    }
}
