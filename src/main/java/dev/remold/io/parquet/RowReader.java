package dev.remold.io.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.table.Rows;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Puts rows together again from their columns and levels. Not thread-safe. */
final class RowReader {
    /** Values are pulled from the readers, so none is ever pushed here. */
    private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

    private final List<Field> leaves;
    private final ColumnReader[] columns;

    /** The values that each column still has, so that a damaged file cannot be read past its end. */
    private final long[] left;

    private final Supplier<JsonNode> rows;
    private final int maxBytes;
    private @Nullable DataException fault;

    // Of the current row.
    private long valueCount;
    private long binaryBytes;

    /** A row, or what is wrong with one of its values, and roughly its size in bytes. */
    record Row(JsonNode value, @Nullable DataException fault, long weight) {}

    RowReader(Field root, int maxBytes) {
        this.maxBytes = maxBytes;
        leaves = root.leaves();
        columns = new ColumnReader[leaves.size()];
        left = new long[columns.length];
        rows = struct(root);
    }

    void start(RowGroup group, FileChannel file, LongConsumer progress) {
        for (int i = 0; i < columns.length; i++) {
            ColumnChunk chunk = group.columns.get(i);
            if (chunk.isSetFile_path() || chunk.isSetCrypto_metadata()) {
                throw new DataException(
                        "a column is encrypted or lies in another file", "export the data as one plain Parquet file");
            }
            left[i] = chunk.meta_data.num_values;
            columns[i] = new ColumnReaderImpl(
                    leaves.get(i).column(), new Pages(file, chunk.meta_data, progress, maxBytes), UNUSED, null);
        }
    }

    /** Checks that the last group's rows have used all its values. */
    void end() {
        if (Arrays.stream(left).anyMatch(count -> count != 0)) {
            throw new IllegalStateException("a column has more values than the rows need");
        }
    }

    Row next() {
        fault = null;
        valueCount = 0;
        binaryBytes = 0;
        return new Row(rows.get(), fault, Long.BYTES * valueCount + binaryBytes);
    }

    private void advance(int column) {
        if (--left[column] < 0) {
            throw new IllegalStateException("a column has fewer values than the rows need");
        }
        // A small page can repeat a value without end. In JSON each would take a character and a comma.
        if (2 * ++valueCount + binaryBytes > maxBytes) {
            throw Parquet.oversized("a row", maxBytes);
        }
        columns[column].consume();
    }

    /** Passes over the field if it is null or has no elements here, which takes one value of each of its columns. */
    private boolean skipAbsent(Field field) {
        if (columns[field.firstLeaf].getCurrentDefinitionLevel() >= field.definition) {
            return false;
        }
        for (int column = field.firstLeaf; column < field.endLeaf; column++) {
            advance(column);
        }
        return true;
    }

    private Supplier<JsonNode> member(Field field) {
        Supplier<JsonNode> present = value(field);
        return field.isRepeated()
                ? repeated(field, present)
                : () -> skipAbsent(field) ? NullNode.instance : present.get();
    }

    private Supplier<JsonNode> repeated(Field field, Supplier<JsonNode> element) {
        return () -> {
            if (skipAbsent(field)) {
                return JsonArray.empty();
            }
            List<JsonNode> elements = new ArrayList<>();
            do {
                elements.add(element.get());
            } while (columns[field.firstLeaf].getCurrentRepetitionLevel() == field.repetition);
            return JsonArray.copyOf(elements);
        };
    }

    private Supplier<JsonNode> value(Field field) {
        if (field.children.isEmpty()) {
            return scalar(field);
        }
        if (field.is(LogicalType._Fields.VARIANT)) {
            throw new DataException(
                    "Remold does not read the VARIANT column \"" + field.name() + "\"", "export that column as JSON");
        }
        Field inner = field.children.get(0);
        if (field.children.size() == 1 && inner.isRepeated()) {
            if (field.is(ConvertedType.LIST, LogicalType._Fields.LIST)) {
                return repeated(inner, isElement(inner, field) ? value(inner) : member(inner.children.get(0)));
            }
            if (inner.children.size() == 2
                    && (field.is(ConvertedType.MAP, LogicalType._Fields.MAP)
                            || field.element.converted_type == ConvertedType.MAP_KEY_VALUE)) {
                return map(field, inner);
            }
        }
        return struct(field);
    }

    /** Whether a list is in one of the older forms, which have no group around each element. */
    private static boolean isElement(Field repeated, Field list) {
        return repeated.children.size() != 1
                || repeated.children.get(0).isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }

    private Supplier<JsonNode> struct(Field field) {
        String[] names = field.children.stream().map(Field::name).distinct().toArray(String[]::new);
        if (names.length < field.children.size()) {
            throw new DataException("two Parquet columns have the same name", "rename one where the file is written");
        }
        List<Supplier<JsonNode>> members =
                field.children.stream().map(this::member).toList();
        return () -> {
            JsonNode[] values = new JsonNode[names.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = members.get(i).get();
            }
            return JsonObject.wrap(names, values);
        };
    }

    private Supplier<JsonNode> map(Field field, Field entry) {
        Supplier<JsonNode> entries = repeated(entry, struct(entry));
        return () -> {
            JsonNode all = entries.get();
            JsonObject.Builder builder = JsonObject.builder();
            for (JsonNode each : all) {
                JsonObject pair = JsonObject.of(each);
                builder.put(
                        pair.value(0).isContainerNode()
                                ? Json.write(pair.value(0))
                                : pair.value(0).asText(),
                        pair.value(1));
            }
            JsonObject map = builder.build();
            return map.size() == all.size()
                    ? map
                    : blame(
                            field,
                            new DataException("a map has one key twice", "remove one where the file is written"));
        };
    }

    private Supplier<JsonNode> scalar(Field field) {
        Function<ColumnReader, JsonNode> decoder = Scalars.decoder(field);
        boolean variesInSize = field.element.type == org.apache.parquet.format.Type.BYTE_ARRAY;
        int fixedSize = field.element.type == org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY
                ? field.element.type_length
                : 0;
        return () -> {
            ColumnReader column = columns[field.firstLeaf];
            binaryBytes += variesInSize ? column.getBinary().length() : fixedSize;
            JsonNode value;
            try {
                value = decoder.apply(column);
            } catch (DataException e) {
                value = blame(field, e);
            }
            advance(field.firstLeaf);
            return value;
        };
    }

    /** The row is still read to its end, so that the next one can be. */
    private JsonNode blame(Field field, DataException cause) {
        fault = new DataException(Diagnostic.of(cause.diagnostic().message())
                .withHelp(cause.diagnostic().help())
                .withPointer(Rows.pointer(field.path.get(0))));
        return NullNode.instance;
    }
}
