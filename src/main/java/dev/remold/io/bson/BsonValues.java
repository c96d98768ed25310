package dev.remold.io.bson;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Utf8;
import dev.remold.json.Doubles;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Nesting;
import dev.remold.json.NumberLiteral;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.bson.BSONException;
import org.bson.BsonBinary;
import org.bson.BsonBinaryReader;
import org.bson.BsonDbPointer;
import org.bson.BsonReaderMark;
import org.bson.BsonRegularExpression;
import org.bson.BsonTimestamp;
import org.bson.BsonType;
import org.bson.ByteBufNIO;
import org.bson.io.ByteBufferBsonInput;
import org.bson.types.ObjectId;

/** Makes a BSON document into the relaxed Extended JSON that {@code mongoexport} prints for it. */
final class BsonValues {
    private static final long YEAR_10000 = 253_402_300_800_000L;

    private final BsonBinaryReader reader;
    private final int maxDepth;

    private BsonValues(BsonBinaryReader reader, int maxDepth) {
        this.reader = reader;
        this.maxDepth = maxDepth;
    }

    static JsonNode read(byte[] bytes, int start, int end, int maxDepth) {
        try (BsonBinaryReader reader = new BsonBinaryReader(new StrictInput(bytes, start, end))) {
            return new BsonValues(reader, maxDepth).document(1);
        } catch (BSONException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new DataException(
                    Diagnostic.of("this BSON document is damaged: " + e.getMessage())
                            .withHelp("dump the collection again"),
                    e);
        }
    }

    /** The library would put a replacement character in place of bytes that are not UTF-8. */
    private static final class StrictInput extends ByteBufferBsonInput {
        private final byte[] bytes;
        private final int offset;

        StrictInput(byte[] bytes, int start, int end) {
            super(new ByteBufNIO(ByteBuffer.wrap(bytes, start, end - start).slice()));
            this.bytes = bytes;
            this.offset = start;
        }

        @Override
        public String readString() {
            int start = getPosition() + Integer.BYTES;
            return checked(super.readString(), start);
        }

        @Override
        public String readCString() {
            int start = getPosition();
            return checked(super.readCString(), start);
        }

        private String checked(String text, int start) {
            return text.indexOf('\uFFFD') < 0 ? text : Utf8.decode(bytes, offset + start, offset + getPosition() - 1);
        }
    }

    private JsonNode document(int depth) {
        checkDepth(depth);
        JsonObject.Builder members = JsonObject.builder();
        reader.readStartDocument();
        while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
            members.put(reader.readName(), value(depth));
        }
        reader.readEndDocument();
        return members.build();
    }

    private JsonNode array(int depth) {
        checkDepth(depth);
        List<JsonNode> elements = new ArrayList<>();
        reader.readStartArray();
        while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
            elements.add(value(depth));
        }
        reader.readEndArray();
        return JsonArray.copyOf(elements);
    }

    private void checkDepth(int depth) {
        if (depth > maxDepth) {
            throw new DataException(Nesting.exceeded("this document", maxDepth), Nesting.HELP);
        }
    }

    private JsonNode value(int depth) {
        return switch (reader.getCurrentBsonType()) {
            case STRING -> TextNode.valueOf(reader.readString());
            case INT32 -> new LongNode(reader.readInt32());
            case INT64 -> new LongNode(reader.readInt64());
            case DOUBLE -> floating(reader.readDouble());
            case BOOLEAN -> BooleanNode.valueOf(reader.readBoolean());
            case DOCUMENT -> document(depth + 1);
            case ARRAY -> array(depth + 1);
            case OBJECT_ID -> id(reader.readObjectId());
            case DATE_TIME -> one("$date", date(reader.readDateTime()));
            case DECIMAL128 -> one("$numberDecimal", reader.readDecimal128().toString());
            case BINARY -> one("$binary", binary());
            case REGULAR_EXPRESSION -> one("$regularExpression", regex(reader.readRegularExpression()));
            case TIMESTAMP -> one("$timestamp", timestamp(reader.readTimestamp()));
            case DB_POINTER -> one("$dbPointer", pointer(reader.readDBPointer()));
            case SYMBOL -> one("$symbol", reader.readSymbol());
            case JAVASCRIPT -> one("$code", reader.readJavaScript());
            case JAVASCRIPT_WITH_SCOPE ->
                one("$code", reader.readJavaScriptWithScope()).with("$scope", document(depth + 1));
            case UNDEFINED -> constant(one("$undefined", BooleanNode.TRUE));
            case MIN_KEY -> constant(one("$minKey", new LongNode(1)));
            case MAX_KEY -> constant(one("$maxKey", new LongNode(1)));
            case NULL, END_OF_DOCUMENT -> constant(NullNode.instance);
        };
    }

    private JsonNode constant(JsonNode value) {
        reader.skipValue();
        return value;
    }

    /** Even the spelling is mongoexport's, so that a JSON column gets the same text from both. */
    private static JsonNode floating(double value) {
        if (!Double.isFinite(value)) {
            return one("$numberDouble", Double.toString(value));
        }
        if (value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6)) {
            return DoubleNode.valueOf(value);
        }
        BigDecimal shortest = Doubles.shortest(value);
        int exponent = shortest.precision() - shortest.scale() - 1;
        return NumberLiteral.of(shortest.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "E-" : "E+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent));
    }

    private static JsonNode id(ObjectId id) {
        return one("$oid", id.toHexString());
    }

    private static JsonNode date(long millis) {
        if (millis < 0 || millis >= YEAR_10000) {
            return one("$numberLong", Long.toString(millis));
        }
        String text = Instant.ofEpochMilli(millis).toString();
        int zeros = millis % 1000 == 0 ? 0 : millis % 100 == 0 ? 2 : millis % 10 == 0 ? 1 : 0;
        return TextNode.valueOf(zeros == 0 ? text : text.substring(0, text.length() - 1 - zeros) + "Z");
    }

    private JsonNode binary() {
        // Skipped first, as reading would allocate whatever length a damaged document claims.
        BsonReaderMark start = reader.getMark();
        reader.skipValue();
        start.reset();
        BsonBinary binary = reader.readBinaryData();
        return one("base64", Base64.getEncoder().encodeToString(binary.getData()))
                .with("subType", TextNode.valueOf(HexFormat.of().toHexDigits(binary.getType())));
    }

    private static JsonNode regex(BsonRegularExpression regex) {
        return one("pattern", regex.getPattern()).with("options", TextNode.valueOf(regex.getOptions()));
    }

    private static JsonNode timestamp(BsonTimestamp time) {
        return one("t", new LongNode(Integer.toUnsignedLong(time.getTime())))
                .with("i", new LongNode(Integer.toUnsignedLong(time.getInc())));
    }

    private static JsonNode pointer(BsonDbPointer pointer) {
        return one("$ref", pointer.getNamespace()).with("$id", id(pointer.getId()));
    }

    private static JsonObject one(String name, String text) {
        return one(name, TextNode.valueOf(text));
    }

    private static JsonObject one(String name, JsonNode value) {
        return JsonObject.wrap(new String[] {name}, new JsonNode[] {value});
    }
}
