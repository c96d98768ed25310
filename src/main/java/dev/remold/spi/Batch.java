package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;

/**
 * A table of rows, each a JSON object whose members are its cells. Immutable at every depth: each {@code with} method
 * returns a new batch, and {@link JsonNode#deepCopy} gives a row that may be changed.
 */
public interface Batch {
    List<JsonNode> rows();

    /** The names of all cells, in the order in which they first appear. */
    List<String> columns();

    /** Those of the columns that any row lacks. A cell that holds null is not lacking. */
    List<String> missing(List<String> columns);

    /** Sets a cell of each row to what the function makes of that row. A new column is the last. */
    Batch withColumn(String name, Function<JsonNode, JsonNode> cell);

    Batch withoutColumn(String name);

    /** A batch of these rows instead, which may be fewer or more. */
    Batch withRows(List<? extends JsonNode> rows);
}
