package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.util.function.Predicate;

/**
 * A column's type.
 *
 * @param name how statements for PostgreSQL and messages spell it
 * @param holds which values of the kind it keeps exactly; a database would round or cut the others without a word
 */
record ColumnType(Kind kind, String name, Predicate<JsonNode> holds) {
    /** A timestamp, with a time zone if the values have offsets. */
    static final ColumnType DATETIME = new ColumnType(Kind.INSTANT, "datetime", value -> true);

    static ColumnType of(Kind kind) {
        return new ColumnType(kind, kind.postgres, value -> true);
    }

    ColumnType named(String other) {
        return new ColumnType(kind, other, holds);
    }

    /** A value other than null as the column holds it, or a {@link DataException} if that would change it. */
    JsonNode admit(JsonNode value) {
        JsonNode exact = ExactValues.as(kind, value);
        if (exact == null || !holds.test(exact)) {
            throw new DataException(
                    "a column of type " + name + " cannot hold " + Json.describe(value) + " exactly",
                    "convert the value with a rule, give the column another type, or set such records aside with"
                            + " --rejects FILE");
        }
        return exact;
    }
}
