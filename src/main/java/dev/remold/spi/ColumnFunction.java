package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;

/**
 * A function that the transforms of a column table may name. It overrides a built-in one of the same name.
 *
 * <p>A written call fills the first parameters, and the others are filled by their names:
 *
 * <ul>
 *   <li>{@code v} is the value, {@code row} the row as an object, and {@code row_n} its number from 0.
 *   <li>{@code i_s} and {@code header_s} are the index and name in the source, {@code i_d} and {@code header_d} those in
 *       the table.
 *   <li>{@code scratch} and {@code accumulator} are two {@code ObjectNode}s that last for one run and may be changed.
 *   <li>{@code errors} has the messages collected so far, as an array for each column.
 *   <li>{@code source} is the name of the input, {@code manager} a {@code POJONode} with the host's object, and {@code
 *       pipe} null.
 *   <li>{@code exception} is the message of the failure, in a handler.
 * </ul>
 *
 * <p>It is called from several threads at once, unless its table uses {@code scratch}, {@code accumulator} or {@code
 * errors}. Then the rows come one at a time, in order.
 */
public interface ColumnFunction {
    String name();

    /** Their names, in order. */
    List<String> parameters();

    /**
     * Computes the result. Any exception makes the row a bad record, unless a handler takes it.
     *
     * @param arguments a plain Jackson tree for each parameter
     */
    JsonNode call(List<JsonNode> arguments);

    /** A function from a lambda, which gets one argument for each parameter. */
    static ColumnFunction of(String name, List<String> parameters, Function<List<JsonNode>, JsonNode> body) {
        record Lambda(String name, List<String> parameters, Function<List<JsonNode>, JsonNode> body)
                implements ColumnFunction {
            @Override
            public JsonNode call(List<JsonNode> arguments) {
                return body.apply(arguments);
            }
        }
        return new Lambda(name, List.copyOf(parameters), body);
    }
}
