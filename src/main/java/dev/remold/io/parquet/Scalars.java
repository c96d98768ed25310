package dev.remold.io.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.StoredValues;
import dev.remold.io.Utf8;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** How the values of a column become JSON: numbers with every digit, times as ISO text, and other bytes as base64. */
final class Scalars {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private Scalars() {}

    /** Gives a reader's current value. */
    static Function<ColumnReader, JsonNode> decoder(Field field) {
        Type type = field.element.type;
        return switch (type) {
            case BOOLEAN -> column -> BooleanNode.valueOf(column.getBoolean());
            case FLOAT -> column -> StoredValues.widened(column.getFloat());
            case DOUBLE -> column -> DoubleNode.valueOf(column.getDouble());
            case INT32, INT64 -> {
                LongFunction<JsonNode> meaning = integers(field);
                yield column -> meaning.apply(type == Type.INT32 ? column.getInteger() : column.getLong());
            }
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                Function<byte[], JsonNode> meaning = bytes(field);
                yield column -> meaning.apply(column.getBinary().getBytes());
            }
        };
    }

    private static LongFunction<JsonNode> integers(Field field) {
        LogicalType logical = field.element.logicalType;
        String older = String.valueOf(field.element.converted_type);
        long olderPerSecond = older.endsWith("MILLIS") ? 1000 : 1_000_000;
        if (field.is(ConvertedType.DECIMAL, LogicalType._Fields.DECIMAL)) {
            int scale = scale(field);
            return value -> StoredValues.decimal(BigDecimal.valueOf(value, scale));
        }
        if (field.is(ConvertedType.DATE, LogicalType._Fields.DATE)) {
            return StoredValues::date;
        }
        if (field.is(LogicalType._Fields.TIMESTAMP)) {
            return StoredValues.timestamps(
                    perSecond(logical.getTIMESTAMP().unit), logical.getTIMESTAMP().isAdjustedToUTC);
        }
        if (older.startsWith("TIMESTAMP_")) {
            return StoredValues.timestamps(olderPerSecond, true);
        }
        if (field.is(LogicalType._Fields.TIME) || older.startsWith("TIME_")) {
            boolean isNewer = field.is(LogicalType._Fields.TIME);
            long nanos = StoredValues.BILLION / (isNewer ? perSecond(logical.getTIME().unit) : olderPerSecond);
            String zone = isNewer && logical.getTIME().isAdjustedToUTC ? "Z" : "";
            return value -> TextNode.valueOf(StoredValues.time(value * nanos) + zone);
        }
        if (older.startsWith("UINT_") || (field.is(LogicalType._Fields.INTEGER) && !logical.getINTEGER().isSigned)) {
            return field.element.type == Type.INT32
                    ? value -> new LongNode(Integer.toUnsignedLong((int) value))
                    : value -> value >= 0 ? new LongNode(value) : NumberLiteral.of(Long.toUnsignedString(value));
        }
        return LongNode::new;
    }

    private static long perSecond(TimeUnit unit) {
        return unit.isSetMILLIS() ? 1000 : unit.isSetMICROS() ? 1_000_000 : StoredValues.BILLION;
    }

    private static int scale(Field field) {
        SchemaElement element = field.element;
        int scale = field.is(LogicalType._Fields.DECIMAL) ? element.logicalType.getDECIMAL().scale : element.scale;
        return Objects.checkIndex(scale, StoredValues.MAX_SCALE);
    }

    private static Function<byte[], JsonNode> bytes(Field field) {
        if (field.is(ConvertedType.UTF8, LogicalType._Fields.STRING)
                || field.is(ConvertedType.ENUM, LogicalType._Fields.ENUM)) {
            return bytes -> TextNode.valueOf(Utf8.decode(bytes, 0, bytes.length));
        }
        if (field.is(ConvertedType.JSON, LogicalType._Fields.JSON)) {
            return bytes -> Json.parse(Utf8.decode(bytes, 0, bytes.length));
        }
        if (field.is(ConvertedType.DECIMAL, LogicalType._Fields.DECIMAL)) {
            int scale = scale(field);
            return bytes -> StoredValues.decimal(new BigDecimal(new BigInteger(bytes), scale));
        }
        if (field.is(LogicalType._Fields.UUID)) {
            return StoredValues::uuid;
        }
        if (field.is(LogicalType._Fields.FLOAT16)) {
            return bytes -> half(littleEndian(bytes).getShort());
        }
        if (field.element.converted_type == ConvertedType.INTERVAL) {
            return StoredValues::interval;
        }
        if (field.element.type == Type.INT96) {
            return bytes -> StoredValues.timestamp(
                    (littleEndian(bytes).getInt(8) - JULIAN_DAY_OF_1970) * 86_400,
                    littleEndian(bytes).getLong(0),
                    false);
        }
        return StoredValues::base64;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static JsonNode half(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        return DoubleNode.valueOf(bits < 0 ? -magnitude : magnitude);
    }
}
