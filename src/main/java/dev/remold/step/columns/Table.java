package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled table, which turns one source row into one row of its columns. Immutable. */
final class Table {
    private final String[] names;
    private final Column[] columns;
    private final boolean setsNull;

    /** For each stage, the columns that have it. */
    private final Column[][] stages;

    Table(List<Column> columns, boolean setsNull) {
        this.columns = columns.toArray(new Column[0]);
        this.names = columns.stream().map(column -> column.field.name).toArray(String[]::new);
        this.setsNull = setsNull;
        this.stages = new Column[columns.stream().mapToInt(Column::stages).max().orElse(0)][];
        Arrays.setAll(
                stages,
                stage -> columns.stream()
                        .filter(column -> stage < column.stages())
                        .toArray(Column[]::new));
    }

    JsonNode convert(JsonNode source, long number, @Nullable Memory memory, @Nullable Output output) {
        if (!source.isObject()) {
            throw new DataException(
                    "expected an object as the row, found " + Json.describe(source),
                    "select the records in an earlier rule, and check its path");
        }
        Row row = new Row(source, number, names, memory, output);
        for (Column column : columns) {
            if (!column.isLate(source)) {
                row.values[column.field.column] = column.initialize(row);
            }
        }
        row.isInitializing = false;
        for (int stage = 1; stage < stages.length; stage++) {
            runStage(stage, row);
        }
        if (!finishStarted(row)) {
            runLateColumns(row);
        }
        if (row.lacksField && output != null) {
            output.count(Output.Event.UNMATCHED);
        }
        return row.finished();
    }

    private void runStage(int stage, Row row) {
        @Nullable JsonNode[] next = row.values.clone();
        for (Column column : stages[stage]) {
            int index = column.field.column;
            JsonNode value = next[index];
            if (value != null && !row.isSettled(index)) {
                next[index] = column.run(stage, row, value);
            }
        }
        row.values = next;
    }

    /** Gives the final cast to the columns that have run, and tells whether those were all. */
    private boolean finishStarted(Row row) {
        boolean all = true;
        for (int i = 0; i < columns.length; i++) {
            JsonNode value = row.values[i];
            if (value == null) {
                all = false;
            } else {
                row.values[i] = finish(columns[i], value, row);
            }
        }
        return all;
    }

    private void runLateColumns(Row row) {
        row.isLate = true;
        for (int i = 0; i < columns.length; i++) {
            if (row.values[i] == null) {
                row.isInitializing = true;
                JsonNode value = columns[i].initialize(row);
                row.isInitializing = false;
                for (int stage = 1; stage < columns[i].stages() && !row.isSettled(i); stage++) {
                    row.values[i] = value;
                    value = columns[i].run(stage, row, value);
                }
                row.values[i] = finish(columns[i], value, row);
            }
        }
    }

    private JsonNode finish(Column column, JsonNode value, Row row) {
        JsonNode cast = column.cast(value);
        if (!(cast instanceof Failed failed)) {
            return cast;
        }
        String message = column.describe(value, failed);
        if (!setsNull) {
            throw new DataException(Diagnostic.of(message)
                    .withPointer(column.pointer())
                    .withHelp("repair such values in a transform, set on_error: set_null, or pass --rejects FILE"));
        }
        row.reportNull(column.field.name, message);
        return NullNode.instance;
    }
}
