package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.json.ReadOnly;
import dev.remold.spi.Batch;
import dev.remold.spi.DataException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The batch that transforms get. Whatever enters it is checked and made read-only. */
final class RowBatch implements Batch {
    /** Never changed. */
    final JsonNode[] rows;

    /** Takes over rows that have been through {@link #row}. */
    RowBatch(JsonNode... rows) {
        this.rows = rows;
    }

    static JsonNode row(JsonNode record) {
        if (!record.isObject()) {
            throw new DataException(
                    "a row must be an object, found " + Json.describe(record),
                    "select the records in an earlier rule, or wrap each value in an object");
        }
        return ReadOnly.of(record);
    }

    @Override
    public List<JsonNode> rows() {
        return Collections.unmodifiableList(Arrays.asList(rows));
    }

    @Override
    public List<String> columns() {
        Set<String> names = new LinkedHashSet<>();
        for (JsonNode row : rows) {
            Collections.addAll(names, JsonObject.of(row).names());
        }
        return List.copyOf(names);
    }

    @Override
    public List<String> missing(List<String> columns) {
        for (int i = 0; i < columns.size(); i++) {
            if (isMissing(columns.get(i))) {
                return columns.stream().filter(this::isMissing).toList();
            }
        }
        return List.of();
    }

    private boolean isMissing(String column) {
        for (JsonNode row : rows) {
            if (!row.has(column)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Batch withColumn(String name, Function<JsonNode, JsonNode> cell) {
        JsonNode[] changed = new JsonNode[rows.length];
        for (int i = 0; i < rows.length; i++) {
            JsonNode value = cell.apply(rows[i]);
            if (value == null || value.isMissingNode()) {
                throw new DataException(
                        "the transform gave no value for the column \"" + name + "\"",
                        "return a JSON value; JSON's null is NullNode.instance");
            }
            changed[i] = Members.with(rows[i], name, ReadOnly.of(value));
        }
        return new RowBatch(changed);
    }

    @Override
    public Batch withoutColumn(String name) {
        JsonNode[] changed = new JsonNode[rows.length];
        for (int i = 0; i < rows.length; i++) {
            changed[i] = rows[i].has(name) ? Members.without(rows[i], name) : rows[i];
        }
        return new RowBatch(changed);
    }

    @Override
    public Batch withRows(List<? extends JsonNode> others) {
        JsonNode[] checked = others.toArray(new JsonNode[0]);
        for (int i = 0; i < checked.length; i++) {
            checked[i] = row(checked[i]);
        }
        return new RowBatch(checked);
    }
}
