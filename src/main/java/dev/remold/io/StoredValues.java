package dev.remold.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Digests;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;

/** How typed values of binary formats become JSON: numbers with every digit, times as ISO text, bytes as base64. */
public final class StoredValues {
    public static final long BILLION = 1_000_000_000;
    public static final int MAX_SCALE = 10_000;

    private StoredValues() {}

    /** The double of the float's shortest decimal, so that 0.1 stays 0.1. */
    public static JsonNode widened(float value) {
        return DoubleNode.valueOf(Numbers.toDouble(FloatNode.valueOf(value)));
    }

    public static JsonNode decimal(BigDecimal value) {
        return NumberLiteral.of(value.toPlainString());
    }

    public static JsonNode date(long daysSince1970) {
        return TextNode.valueOf(LocalDate.ofEpochDay(daysSince1970).toString());
    }

    public static String time(long nanos) {
        return nanos == 86_400 * BILLION
                ? "24:00:00"
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos));
    }

    public static LongFunction<JsonNode> timestamps(long perSecond, boolean utc) {
        return value -> timestamp(
                Math.floorDiv(value, perSecond), Math.floorMod(value, perSecond) * (BILLION / perSecond), utc);
    }

    public static JsonNode timestamp(long seconds, long nanos, boolean utc) {
        LocalDateTime time =
                LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).plusNanos(nanos);
        return TextNode.valueOf(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + (utc ? "Z" : ""));
    }

    public static JsonNode uuid(byte[] bytes) {
        return TextNode.valueOf(Digests.uuid(bytes));
    }

    /** Three unsigned integers, lowest byte first. */
    public static JsonNode interval(byte[] bytes) {
        ByteBuffer parts = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        JsonObject.Builder interval = JsonObject.builder();
        for (String unit : List.of("months", "days", "milliseconds")) {
            interval.add(unit, new LongNode(Integer.toUnsignedLong(parts.getInt())));
        }
        return interval.build();
    }

    public static JsonNode base64(byte[] bytes) {
        return TextNode.valueOf(Base64.getEncoder().encodeToString(bytes));
    }

    /** For readers that give only text: the bytes as UTF-8 if they are that, and otherwise {@code 0x} and hex digits. */
    public static JsonNode textOrHex(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return TextNode.valueOf(
                Arrays.equals(text.getBytes(UTF_8), bytes)
                        ? text
                        : "0x" + HexFormat.of().formatHex(bytes));
    }
}
