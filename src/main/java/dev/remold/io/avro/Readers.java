package dev.remold.io.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.StoredValues;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Compiles a schema to a reader of its values, which threads may share. */
final class Readers {
    interface Reader {
        JsonNode read(Datums in) throws IOException;
    }

    private final boolean jsonEncoding;
    private final Map<String, Reader> records = new HashMap<>();

    Readers(AvroSettings settings) {
        this.jsonEncoding = settings.jsonEncoding();
    }

    Reader of(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> in -> NullNode.instance;
            case BOOLEAN -> in -> BooleanNode.valueOf(in.decoder.readBoolean());
            case FLOAT -> in -> StoredValues.widened(in.decoder.readFloat());
            case DOUBLE -> in -> DoubleNode.valueOf(in.decoder.readDouble());
            case STRING -> in -> TextNode.valueOf(in.text());
            case INT, LONG -> {
                LongFunction<JsonNode> meaning = integers(logicalName(schema));
                yield in -> meaning.apply(in.decoder.readLong());
            }
            case BYTES, FIXED -> {
                Function<byte[], JsonNode> meaning = bytes(schema);
                boolean isFixed = schema.getType() == Schema.Type.FIXED;
                yield in -> meaning.apply(in.bytes(isFixed ? schema.getFixedSize() : in.decoder.readInt()));
            }
            case ENUM ->
                choice(schema.getEnumSymbols().stream()
                        .map(TextNode::valueOf)
                        .<Reader>map(symbol -> in -> symbol)
                        .toList());
            case UNION -> choice(schema.getTypes().stream().map(this::branch).toList());
            case ARRAY -> array(of(schema.getElementType()));
            case MAP -> map(of(schema.getValueType()));
            case RECORD -> record(schema);
        };
    }

    private String logicalName(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        return jsonEncoding || logical == null ? "" : logical.getName();
    }

    private static LongFunction<JsonNode> integers(String logical) {
        long perSecond =
                logical.endsWith("millis") ? 1000 : logical.endsWith("micros") ? 1_000_000 : StoredValues.BILLION;
        if (logical.contains("timestamp-")) {
            return StoredValues.timestamps(perSecond, !logical.startsWith("local-"));
        }
        if (logical.startsWith("time-")) {
            return value ->
                    TextNode.valueOf(StoredValues.time(Math.multiplyExact(value, StoredValues.BILLION / perSecond)));
        }
        return logical.equals("date") ? StoredValues::date : LongNode::new;
    }

    private Function<byte[], JsonNode> bytes(Schema schema) {
        if (jsonEncoding) {
            return bytes -> TextNode.valueOf(new String(bytes, ISO_8859_1));
        }
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return bytes -> decimal(bytes, decimal.getScale());
        }
        return switch (logicalName(schema)) {
            case "uuid" -> StoredValues::uuid;
            case "duration" -> StoredValues::interval;
            case "big-decimal" -> Readers::bigDecimal;
            default -> StoredValues::base64;
        };
    }

    private static JsonNode decimal(byte[] unscaled, int scale) {
        BigDecimal value = new BigDecimal(new BigInteger(unscaled), scale);
        return Math.abs((long) scale) < StoredValues.MAX_SCALE
                ? StoredValues.decimal(value)
                : NumberLiteral.of(value.toString());
    }

    private static JsonNode bigDecimal(byte[] bytes) {
        Datums parts = new Datums(bytes, 1);
        try {
            return decimal(parts.bytes(parts.decoder.readInt()), parts.decoder.readInt());
        } catch (IOException e) {
            throw new IllegalArgumentException("a big-decimal is cut short", e);
        }
    }

    private static Reader choice(List<Reader> options) {
        Reader[] readers = options.toArray(new Reader[0]);
        return in -> {
            int index = in.decoder.readInt();
            if (index < 0 || index >= readers.length) {
                throw new IOException("a value picks choice " + index + " of " + readers.length);
            }
            return readers[index].read(in);
        };
    }

    private Reader branch(Schema schema) {
        Reader reader = of(schema);
        if (!jsonEncoding || schema.getType() == Schema.Type.NULL) {
            return reader;
        }
        String[] name = {schema.getFullName()};
        return in -> JsonObject.wrap(name, new JsonNode[] {reader.read(in)});
    }

    private static Reader array(Reader item) {
        return in -> {
            in.enter();
            List<JsonNode> items = new ArrayList<>();
            for (long left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
                items.add(item.read(in));
            }
            return in.leave(JsonArray.copyOf(items));
        };
    }

    private static Reader map(Reader value) {
        return in -> {
            in.enter();
            JsonObject.Builder members = JsonObject.builder();
            for (long left = in.items(); left > 0; left = left > 1 ? left - 1 : in.items()) {
                members.put(in.text(), value.read(in));
            }
            return in.leave(members.build());
        };
    }

    private Reader record(Schema schema) {
        Reader known = records.get(schema.getFullName());
        if (known != null) {
            return known;
        }
        String[] names = schema.getFields().stream().map(Schema.Field::name).toArray(String[]::new);
        Reader[] fields = new Reader[names.length];
        Reader reader = in -> {
            in.enter();
            JsonNode[] values = new JsonNode[names.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = fields[i].read(in);
            }
            return in.leave(JsonObject.wrap(names, values));
        };
        // Before the fields, which may be of this type again.
        records.put(schema.getFullName(), reader);
        Arrays.setAll(fields, i -> of(schema.getFields().get(i).schema()));
        return reader;
    }
}
