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
import java.util.List;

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
