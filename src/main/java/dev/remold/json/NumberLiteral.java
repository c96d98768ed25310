package dev.remold.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A number that keeps the text it was read from: any float, {@code -0}, or an integer of more than 18 digits. */
public final class NumberLiteral extends NumericNode {
    private static final long serialVersionUID = 1;
    private static final int LONG_DIGITS = 18;

    final byte[] bytes;
    final int start;
    final int end;
    private final boolean integral;

    NumberLiteral(byte[] bytes, int start, int end, boolean integral) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.integral = integral;
    }

    /** The number for a token that is valid JSON. */
    public static JsonNode of(String token) {
        byte[] bytes = token.getBytes(ISO_8859_1);
        boolean integral = token.indexOf('.') < 0 && token.indexOf('e') < 0 && token.indexOf('E') < 0;
        return integral ? integer(bytes, 0, bytes.length) : new NumberLiteral(bytes, 0, bytes.length, false);
    }

    static JsonNode integer(byte[] bytes, int start, int end) {
        JsonNode common = shortInteger(bytes, start, end);
        return common != null ? common : anyInteger(bytes, start, end);
    }

    /** An integer of up to eight digits, the first not zero; otherwise null. Signs are random, so none is branched on. */
    private static @Nullable JsonNode shortInteger(byte[] bytes, int start, int end) {
        int minus = (((bytes[start] ^ '-') & 0xFF) - 1) >> 31;
        int first = start - minus;
        long digits = first < end && bytes[first] != '0' ? Digits.read(bytes, first, end) : -1;
        return digits < 0 ? null : new LongNode((digits ^ minus) - minus);
    }

    private static JsonNode anyInteger(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        if (end - first > LONG_DIGITS) {
            return new NumberLiteral(bytes, start, end, true);
        }
        long value = 0;
        for (int at = first; at < end; at++) {
            value = value * 10 + (bytes[at] - '0');
        }
        if (first == start) {
            return new LongNode(value);
        }
        return value == 0 ? new NumberLiteral(bytes, start, end, true) : new LongNode(-value);
    }

    NumberLiteral copy() {
        return new NumberLiteral(Arrays.copyOfRange(bytes, start, end), 0, end - start, integral);
    }

    @Override
    public double doubleValue() {
        return Doubles.parse(bytes, start, end);
    }

    @Override
    public BigDecimal decimalValue() {
        return NumberInput.parseBigDecimal(asText(), true);
    }

    @Override
    public BigInteger bigIntegerValue() {
        return integral
                ? NumberInput.parseBigInteger(asText(), true)
                : Numbers.truncate(this).bigIntegerValue();
    }

    @Override
    public long longValue() {
        return integral ? bigIntegerValue().longValue() : (long) doubleValue();
    }

    @Override
    public int intValue() {
        return integral ? (int) longValue() : (int) doubleValue();
    }

    @Override
    public Number numberValue() {
        return integral ? bigIntegerValue() : decimalValue();
    }

    @Override
    public boolean canConvertToInt() {
        return doubleValue() >= Integer.MIN_VALUE && doubleValue() <= Integer.MAX_VALUE;
    }

    @Override
    public boolean canConvertToLong() {
        return integral
                ? end - start <= LONG_DIGITS + 2 && bigIntegerValue().bitLength() < Long.SIZE
                : Math.abs(doubleValue()) < 0x1p63;
    }

    @Override
    public boolean isIntegralNumber() {
        return integral;
    }

    @Override
    public boolean isFloatingPointNumber() {
        return !integral;
    }

    @Override
    public JsonParser.NumberType numberType() {
        return integral ? JsonParser.NumberType.BIG_INTEGER : JsonParser.NumberType.BIG_DECIMAL;
    }

    @Override
    public JsonToken asToken() {
        return integral ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** The token as it was read. */
    @Override
    public String asText() {
        return new String(bytes, start, end - start, ISO_8859_1);
    }

    @Override
    public void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
        generator.writeNumber(asText());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NumberLiteral literal && Numbers.compare(this, literal) == 0;
    }

    @Override
    public int hashCode() {
        return Ordering.hash(this);
    }

    @Override
    public String toString() {
        return asText();
    }

    /**
     * The number that a short string spells in JSON's way, without an exponent; null for any other string. This is the
     * usual case of every reader of numbers, and it decodes nothing.
     */
    public static @Nullable JsonNode ofPlainText(JsonNode text) {
        if (text instanceof LazyText lazy) {
            JsonNode common = shortInteger(lazy.bytes, lazy.start + 1, lazy.end - 1);
            return common != null ? common : plain(lazy.bytes, lazy.start + 1, lazy.end - 1);
        }
        byte[] bytes = text.textValue().getBytes(ISO_8859_1);
        return plain(bytes, 0, bytes.length);
    }

    private static @Nullable JsonNode plain(byte[] bytes, int start, int end) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        if (first == end || end - first > Doubles.EXACT_DIGITS) {
            return null;
        }
        long digits = 0;
        int point = end;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == '.' && point == end && at > first && at < end - 1) {
                point = at;
            } else {
                return null;
            }
        }
        if ((bytes[first] == '0' && point > first + 1) || (digits == 0 && first > start)) {
            return null;
        }
        return point < end
                ? new NumberLiteral(bytes, start, end, false)
                : new LongNode(first == start ? digits : -digits);
    }
}
