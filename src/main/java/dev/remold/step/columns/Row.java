package dev.remold.step.columns;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row on its way through a table: what {@code row} and the other injected names stand for. */
final class Row {
    final JsonNode source;

    /** From 0. Known only when the table asks for it. */
    final long number;

    /** Null for a lone record. */
    final @Nullable Output output;

    private final String[] names;
    private final @Nullable Memory memory;

    /** The columns as the last stage left them. One that has not started has Java's null. */
    @Nullable
    JsonNode[] values;

    boolean isInitializing = true;

    /** Whether the running column waited for the others, and so sees their final values before the source fields. */
    boolean isLate;

    /** The message of the failure that is being handled. */
    JsonNode exception = NullNode.instance;

    /** Whether a column without a transform found no field of its name. */
    boolean lacksField;

    /** The columns whose own handler has run, which ends their stages. */
    private boolean @Nullable [] settled;

    Row(JsonNode source, long number, String[] names, @Nullable Memory memory, @Nullable Output output) {
        this.source = source;
        this.number = number;
        this.names = names;
        this.memory = memory;
        this.output = output;
        this.values = new JsonNode[names.length];
    }

    void settle(int column) {
        settled = settled == null ? new boolean[names.length] : settled;
        settled[column] = true;
    }

    boolean isSettled(int column) {
        return settled != null && settled[column];
    }

    /** The result, once every column has its final value. */
    JsonNode finished() {
        return JsonObject.wrap(names, values);
    }

    /** Tells the summary and {@code errors} why a column is null. */
    void reportNull(String column, String message) {
        if (memory != null) {
            memory.log.add(column, message);
        }
        if (output != null) {
            output.count(Output.Event.SET_NULL);
            output.report(column, message);
        }
    }

    Memory memory() {
        return requireNonNull(memory);
    }

    /** Whether this is {@code scratch} or {@code accumulator} itself. */
    @SuppressWarnings("ReferenceEquality")
    boolean remembers(JsonNode value) {
        return memory != null && (value == memory.scratch || value == memory.accumulator);
    }

    private boolean showsSource() {
        return isInitializing || isLate;
    }

    private boolean showsColumns() {
        return !isInitializing || isLate;
    }

    @Nullable
    JsonNode find(Field field) {
        JsonNode value = field.column >= 0 && showsColumns() ? values[field.column] : null;
        return value == null && showsSource() ? field.in(source) : value;
    }

    JsonNode get(Field field) {
        JsonNode value = find(field);
        if (value != null) {
            return value;
        }
        Diagnostic absent = Diagnostic.of("the row has no field \"" + field.name + "\"");
        throw new DataException(
                field.column >= 0 && showsColumns()
                        ? absent.withHelp(
                                "that column is computed after this one; read it in an initializer, further down the table")
                        : absent.withHelp("for a field that may be absent, use row.get('" + field.name + "')")
                                .suggesting(field.name, List.of(asObject().names())));
    }

    /** A field by its name, or by its position. */
    JsonNode item(JsonNode key) {
        return key.isTextual()
                ? get(new Field(key.textValue(), Arrays.asList(names)))
                : Operators.item(asObject().valueArray(), key);
    }

    JsonObject asObject() {
        if (!showsColumns()) {
            return JsonObject.of(source);
        }
        JsonObject.Builder all = JsonObject.builder();
        JsonObject behind = isLate ? JsonObject.of(source) : JsonObject.empty();
        for (int i = 0; i < names.length; i++) {
            JsonNode value = values[i];
            if (value != null) {
                all.add(names[i], value);
            }
        }
        JsonObject columns = all.build();
        return behind.isEmpty() ? columns : all.putAll(behind).putAll(columns).build();
    }
}
