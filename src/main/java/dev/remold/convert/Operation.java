package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;

/** Python's arithmetic operators. Integers stay exact, booleans count as 0 and 1, and every result is finite. */
public enum Operation {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    FLOOR_DIVIDE("//"),
    REMAINDER("%"),
    POWER("**");

    private static final int MAX_ELEMENTS = 1 << 26;
    private static final int MAX_POWER_BITS = 1 << 16;

    public final String symbol;

    Operation(String symbol) {
        this.symbol = symbol;
    }

    /** Computes with two numbers, joins two strings or arrays, or repeats one. */
    public JsonNode apply(JsonNode left, JsonNode right) {
        JsonNode a = left.isBoolean() ? IntNode.valueOf(left.asInt()) : left;
        JsonNode b = right.isBoolean() ? IntNode.valueOf(right.asInt()) : right;
        if (a.isNumber() && b.isNumber()) {
            if ((this == DIVIDE || this == FLOOR_DIVIDE || this == REMAINDER) && Json.isFalsy(b)) {
                throw new DataException("cannot divide " + Json.describe(a) + " by zero");
            }
            return a.isIntegralNumber() && b.isIntegralNumber()
                    ? onIntegers(a, b)
                    : onFloats(Numbers.toDouble(a), Numbers.toDouble(b));
        }
        if (this == ADD && a.isTextual() && b.isTextual()) {
            return TextNode.valueOf(a.textValue() + b.textValue());
        }
        if (this == ADD && a.isArray() && b.isArray()) {
            return JsonArray.of(a).concat(JsonArray.of(b));
        }
        JsonNode repeated = a.isNumber() ? b : a;
        JsonNode count = a.isNumber() ? a : b;
        if (this == MULTIPLY && count.isIntegralNumber() && (repeated.isTextual() || repeated.isArray())) {
            return repeat(repeated, Math.max(0, (int) count.doubleValue()));
        }
        throw new DataException(
                "cannot apply " + symbol + " to " + Json.describe(a) + " and " + Json.describe(b),
                "convert one of them first, with the function str, int or float");
    }

    private JsonNode onIntegers(JsonNode a, JsonNode b) {
        if (this != POWER && a.canConvertToInt() && b.canConvertToInt()) {
            long x = a.longValue();
            long y = b.longValue();
            return switch (this) {
                case ADD -> LongNode.valueOf(x + y);
                case SUBTRACT -> LongNode.valueOf(x - y);
                case MULTIPLY -> LongNode.valueOf(x * y);
                case FLOOR_DIVIDE -> LongNode.valueOf(Math.floorDiv(x, y));
                case REMAINDER -> LongNode.valueOf(Math.floorMod(x, y));
                default -> onFloats(a.doubleValue(), b.doubleValue());
            };
        }
        BigInteger x = a.bigIntegerValue();
        BigInteger y = b.bigIntegerValue();
        return switch (this) {
            case ADD -> Numbers.of(x.add(y));
            case SUBTRACT -> Numbers.of(x.subtract(y));
            case MULTIPLY -> Numbers.of(x.multiply(y));
            case FLOOR_DIVIDE -> Numbers.of(x.subtract(remainder(x, y)).divide(y));
            case REMAINDER -> Numbers.of(remainder(x, y));
            case POWER -> y.signum() < 0 ? onFloats(x.doubleValue(), y.doubleValue()) : power(x, y);
            case DIVIDE ->
                finite(new BigDecimal(x)
                        .divide(new BigDecimal(y), MathContext.DECIMAL128)
                        .doubleValue());
        };
    }

    private static JsonNode power(BigInteger base, BigInteger exponent) {
        if (exponent.bitLength() >= Integer.SIZE
                || (base.abs().bitLength() - 1L) * exponent.intValue() > MAX_POWER_BITS) {
            throw new DataException("the power is too large: the limit is about " + MAX_POWER_BITS + " bits");
        }
        return Numbers.of(base.pow(exponent.intValue()));
    }

    private JsonNode onFloats(double x, double y) {
        return finite(
                switch (this) {
                    case ADD -> x + y;
                    case SUBTRACT -> x - y;
                    case MULTIPLY -> x * y;
                    case DIVIDE -> x / y;
                    case FLOOR_DIVIDE -> Math.copySign(Math.rint((x - remainder(x, y)) / y), x / y);
                    case REMAINDER -> remainder(x, y);
                    case POWER -> StrictMath.pow(x, y);
                });
    }

    private static JsonNode finite(double result) {
        if (!Double.isFinite(result)) {
            throw new DataException(
                    "the result is " + (Double.isNaN(result) ? "not a real number" : "too large for a float"));
        }
        return DoubleNode.valueOf(result);
    }

    /** With the sign of the divisor. */
    private static BigInteger remainder(BigInteger x, BigInteger y) {
        return y.signum() > 0 ? x.mod(y) : x.negate().mod(y.negate()).negate();
    }

    private static double remainder(double x, double y) {
        double rest = x % y;
        return rest == 0 ? Math.copySign(0, y) : (rest < 0) == (y < 0) ? rest : rest + y;
    }

    private static JsonNode repeat(JsonNode value, int count) {
        int size = value.isTextual() ? value.textValue().length() : value.size();
        int limit = value.isTextual() ? PythonText.MAX_LENGTH : MAX_ELEMENTS;
        if ((long) size * count > limit) {
            throw new DataException("repeating " + Json.describe(value) + " would give a length above " + limit);
        }
        if (value.isTextual()) {
            return TextNode.valueOf(value.textValue().repeat(count));
        }
        JsonArray items = JsonArray.of(value);
        JsonNode[] all = new JsonNode[size * count];
        Arrays.setAll(all, i -> items.value(i % size));
        return JsonArray.wrap(all);
    }
}
