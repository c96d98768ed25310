package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.table.Rows;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What is settled about a table's fields before any record is read: by the {@code schema} block, and by the table that
 * is appended to. Records are checked against it as they arrive, while their place is still known. Thread-safe.
 */
final class Fields {
    /**
     * What is settled about one field.
     *
     * @param column the existing table's column for it
     * @param elements for a child table, what is settled about the objects of the field's array
     */
    record Field(
            @Nullable ColumnType declared,
            Session.@Nullable Existing column,
            @Nullable Fields elements) {}

    private static final String EACH = "/*";

    /** Beyond this many, keys are data. */
    private static final int REMEMBERED = 20_000;

    final @Nullable ExistingTable existing;
    private final Dialect dialect;
    private final boolean childTables;

    /** The declared types, by their pointers from an object of this table. */
    private final Map<String, ColumnType> declared;

    private final Map<String, Field> known = new ConcurrentHashMap<>();

    Fields(Dialect dialect, Map<String, ColumnType> declared, @Nullable ExistingTable existing, boolean childTables) {
        this.dialect = dialect;
        this.declared = declared;
        this.existing = existing;
        this.childTables = childTables;
    }

    /** The pointer that stands for each object of a field's array. */
    static String elementPointer(String field) {
        return Rows.pointer(field) + EACH;
    }

    /** The names of the fields that have a declared type. */
    Iterable<String> declaredNames() {
        return declared.keySet().stream()
                .filter(pointer -> pointer.lastIndexOf('/') == 0)
                .map(pointer -> Pointer.unescape(pointer.substring(1)))
                .toList();
    }

    Field get(String name) {
        Field field = known.get(name);
        if (field == null) {
            field = settle(name);
            if (known.size() < REMEMBERED) {
                known.put(name, field);
            }
        }
        return field;
    }

    private Field settle(String name) {
        ColumnType type = declared.get(Rows.pointer(name));
        if (existing == null) {
            return new Field(type, null, childTables && type == null ? elements(name, null) : null);
        }
        String folded = dialect.fold(dialect.columnName(name));
        Session.Existing column = existing.children().containsKey(folded)
                ? null
                : existing.columns().get(folded);
        ExistingTable child = existing.children().get(dialect.fold(dialect.stem(name) + Table.COUNT));
        return column == null && child != null
                ? new Field(null, null, elements(name, child))
                : new Field(type, column, null);
    }

    private Fields elements(String name, @Nullable ExistingTable child) {
        String prefix = elementPointer(name);
        Map<String, ColumnType> inside = new LinkedHashMap<>();
        declared.forEach((pointer, type) -> {
            if (pointer.startsWith(prefix + "/")) {
                inside.put(pointer.substring(prefix.length()), type);
            }
        });
        return new Fields(dialect, inside, child, childTables);
    }

    /** The object with each value as its column holds it, or a {@link DataException}. */
    @SuppressWarnings("ReferenceEquality") // A value that needs no change is given back itself.
    JsonNode admit(JsonNode record) {
        if (existing == null && declared.isEmpty()) {
            return record;
        }
        JsonObject object = JsonObject.of(record);
        JsonObject admitted = object;
        for (int i = 0; i < object.size(); i++) {
            JsonNode value = object.value(i);
            try {
                JsonNode exact = value.isNull() ? value : admit(get(object.name(i)), value);
                admitted = exact == value ? admitted : admitted.withValue(i, exact);
            } catch (DataException e) {
                throw under(Rows.pointer(object.name(i)), e);
            }
        }
        return admitted == object ? record : admitted;
    }

    private JsonNode admit(Field field, JsonNode value) {
        if (field.elements != null) {
            return field.elements.admitArray(value);
        }
        if (existing != null && field.column == null) {
            throw new DataException(
                    "the table " + Dialect.quote(existing.name()) + " has no column for this field",
                    "add the column, remove the field with a rule, or pass --if-exists replace");
        }
        JsonNode exact = field.declared == null
                ? value
                : field.declared.admit(ExactValues.fromEpoch(field.declared.kind(), value));
        return field.column == null ? exact : field.column.type().admit(exact);
    }

    private JsonNode admitArray(JsonNode value) {
        if (existing == null && declared.isEmpty()) {
            return value;
        }
        if (!value.isArray()) {
            return unfit("an array", value);
        }
        JsonArray array = JsonArray.of(value);
        JsonNode[] admitted = new JsonNode[array.size()];
        for (int i = 0; i < admitted.length; i++) {
            try {
                admitted[i] = array.value(i).isObject() ? admit(array.value(i)) : unfit("an object", array.value(i));
            } catch (DataException e) {
                throw under("/" + i, e);
            }
        }
        return JsonArray.wrap(admitted);
    }

    /** Such a value keeps a new table's field in a JSON column, but an existing child table has no place for it. */
    private JsonNode unfit(String expected, JsonNode value) {
        if (existing != null) {
            throw new DataException(
                    "the table " + Dialect.quote(existing.name()) + " needs " + expected + ", found "
                            + Json.describe(value),
                    "make the field an array of objects with a rule");
        }
        return value;
    }

    static DataException under(String pointer, DataException failure) {
        return failure.with(
                failure.diagnostic().withPointer(pointer + failure.diagnostic().pointer()));
    }
}
