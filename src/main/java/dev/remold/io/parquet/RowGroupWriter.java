package dev.remold.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.IsoDates;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonWriter;
import dev.remold.json.Numbers;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.Binary;

/** Splits the records of one row group into columns and levels, in memory. Not thread-safe. */
final class RowGroupWriter {
    private final Field root;
    private final Map<ColumnDescriptor, ColumnPages> pages = new LinkedHashMap<>();
    private final ColumnWriteStore store;
    private final ColumnWriter[] columns;
    private final JsonWriter json;
    private long rows;

    /** The schema must be what {@link Schemas} chose for these records. */
    RowGroupWriter(Field root, int maxDepth) {
        this.root = root;
        this.json = new JsonWriter(maxDepth);
        root.leaves().forEach(leaf -> pages.put(leaf.column(), new ColumnPages(leaf)));
        store = ParquetProperties.builder()
                // The default factory is shared with all else in the process that writes Parquet.
                .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
                .withSizeStatisticsEnabled(false)
                .withDictionaryPageSize(256 * 1024)
                .build()
                .newColumnWriteStore(root.message(), column -> requireNonNull(pages.get(column)));
        columns = pages.keySet().stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
    }

    void add(JsonNode record) {
        writeMembers(root, record, 0);
        store.endRecord();
        rows++;
    }

    private void writeMembers(Field struct, JsonNode value, int repetition) {
        JsonObject object = JsonObject.of(value);
        int next = 0;
        for (Field member : struct.children) {
            int index = next < object.size() && object.name(next).equals(member.name())
                    ? next
                    : object.indexOf(member.name());
            write(member, index < 0 ? NullNode.instance : object.value(index), repetition);
            next = index < 0 ? next : index + 1;
        }
    }

    private void write(Field field, JsonNode value, int repetition) {
        if (value.isNull()) {
            writeAbsent(field, repetition);
        } else if (field.children.isEmpty()) {
            writeLeaf(field, value, repetition);
        } else if (value.isObject()) {
            writeMembers(field, value, repetition);
        } else {
            Field list = field.children.get(0);
            JsonArray elements = JsonArray.of(value);
            if (elements.isEmpty()) {
                writeAbsent(list, repetition);
            }
            for (int i = 0; i < elements.size(); i++) {
                write(list.children.get(0), elements.value(i), i == 0 ? repetition : list.repetition);
            }
        }
    }

    private void writeAbsent(Field field, int repetition) {
        for (int column = field.firstLeaf; column < field.endLeaf; column++) {
            columns[column].writeNull(repetition, field.definition - 1);
        }
    }

    private void writeLeaf(Field field, JsonNode value, int repetition) {
        ColumnWriter column = columns[field.firstLeaf];
        int definition = field.definition;
        ConvertedType meaning = field.element.converted_type;
        switch (field.element.type) {
            case BOOLEAN -> column.write(value.booleanValue(), repetition, definition);
            case DOUBLE -> column.write(value.doubleValue(), repetition, definition);
            case INT32 -> column.write((int) LocalDate.parse(value.textValue()).toEpochDay(), repetition, definition);
            case INT64 -> column.write(integer(value, field), repetition, definition);
            case FIXED_LEN_BYTE_ARRAY -> column.write(fixed(unscaled(value, field)), repetition, definition);
            default ->
                column.write(
                        Binary.fromConstantByteArray(
                                meaning == ConvertedType.UTF8
                                        ? value.textValue().getBytes(UTF_8)
                                        : asJson(value)),
                        repetition,
                        definition);
        }
    }

    private static long integer(JsonNode value, Field field) {
        if (field.is(LogicalType._Fields.TIME)) {
            return LocalTime.parse(value.textValue()).toNanoOfDay() / 1000;
        }
        if (field.is(LogicalType._Fields.TIMESTAMP)) {
            DateFields time = requireNonNull(IsoDates.read(value.textValue()));
            return time.epochSecond() * 1_000_000 + time.micro();
        }
        return field.is(LogicalType._Fields.DECIMAL) ? unscaled(value, field).longValueExact() : value.longValue();
    }

    private static BigInteger unscaled(JsonNode number, Field field) {
        return Numbers.decimal(number)
                .setScale(field.element.scale, RoundingMode.UNNECESSARY)
                .unscaledValue();
    }

    private static Binary fixed(BigInteger value) {
        byte[] shortest = value.toByteArray();
        byte[] bytes = new byte[Schemas.DECIMAL_BYTES];
        Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, bytes.length - shortest.length, shortest.length);
        return Binary.fromConstantByteArray(bytes);
    }

    private byte[] asJson(JsonNode value) {
        json.truncate(0);
        json.write(value);
        return Arrays.copyOf(json.buffer(), json.size());
    }

    /** Encodes what is still buffered. */
    void finish() {
        store.close();
    }

    /** Writes the finished group at this position of the file, and describes it for the footer. */
    RowGroup writeTo(OutputStream out, long position) throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        long size = 0;
        long plainSize = 0;
        for (ColumnPages column : pages.values()) {
            ColumnChunk chunk = column.writeTo(out, position + size);
            chunks.add(chunk);
            size += chunk.meta_data.total_compressed_size;
            plainSize += chunk.meta_data.total_uncompressed_size;
        }
        return new RowGroup(chunks, plainSize, rows).setFile_offset(position).setTotal_compressed_size(size);
    }
}
