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

    /** A function of {@code v} alone. */
    static Callable of(Converter function) {
        return new Callable(List.of("v"), 0, (row, arguments) -> function.convert(arguments[0]));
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
