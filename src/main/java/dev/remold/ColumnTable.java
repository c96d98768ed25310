package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;

/** A table of typed columns, for {@link MokshaTransformation#columns}, which checks it. Immutable. */
public final class ColumnTable {
    final JsonObject settings;

    private ColumnTable(JsonObject settings) {
        this.settings = settings;
    }

    public static ColumnTable named(String name) {
        return new ColumnTable(JavaValues.texts("type", "columns", "name", name));
    }

    /** Adds a column that casts the source field of its name. */
    public ColumnTable column(String name, String datatype) {
        return add(JavaValues.texts("name", name, "datatype", datatype));
    }

    /** Adds a column with a transform, such as {@code ^row.name; strip|lower; !ignore}. */
    public ColumnTable column(String name, String datatype, String transform) {
        return add(JavaValues.texts("name", name, "datatype", datatype, "transform", transform));
    }

    private ColumnTable add(JsonObject column) {
        return with("columns", JsonArray.of(settings.path("columns")).concat(JsonArray.wrap(column)));
    }

    /** Names an expression of {@code v}, for the transforms and for the functions after it. */
    public ColumnTable function(String name, String expression) {
        return with("functions", JsonObject.of(settings.path("functions")).with(name, TextNode.valueOf(expression)));
    }

    /** Makes a value that fails its final cast null, and collects its message, where it would be a bad record. */
    public ColumnTable setNullOnError() {
        return with("on_error", TextNode.valueOf("set_null"));
    }

    /** Reads {@code 3/4/2020} as the third of April. */
    public ColumnTable dayFirst() {
        return with("date_order", TextNode.valueOf("dmy"));
    }

    private ColumnTable with(String key, JsonNode value) {
        return new ColumnTable(settings.with(key, value));
    }
}
