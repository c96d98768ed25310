package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Python's functions on numbers. Booleans count as 0 and 1; any other value that is not a finite number, null
 * included, is a {@link DataException}.
 */
public final class Arithmetic {
    private static final double[] SCALES = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};

    private Arithmetic() {}

    /** The value as a finite number node. */
    static JsonNode number(JsonNode value, String expected) {
        if (value.isBoolean()) {
            return IntNode.valueOf(value.booleanValue() ? 1 : 0);
        }
        if (!value.isNumber() || !Numbers.isFinite(value)) {
            throw Mismatch.of(expected, value);
        }
        return value;
    }

    private static JsonNode number(JsonNode value) {
        return number(value, "a number");
    }

    /** The nearest double, which is neither an infinity nor a zero that stands for something else. */
    static double toDouble(JsonNode number, JsonNode shown) {
        double value = Numbers.toDouble(number);
        if (Double.isInfinite(value) || (value == 0 && !Json.isFalsy(number))) {
            throw new DataException(
                    Json.describe(shown) + " is too " + (value == 0 ? "close to zero" : "large") + " for a float");
        }
        return value;
    }

    /** The absolute value, of the same kind and with all its digits. */
    public static JsonNode abs(JsonNode value) {
        JsonNode number = number(value);
        if (Numbers.isLong(number) && number.longValue() != Long.MIN_VALUE) {
            return new LongNode(Math.abs(number.longValue()));
        }
        if (!number.isIntegralNumber() && Numbers.fitsDouble(number)) {
            return new DoubleNode(Math.abs(Numbers.toDouble(number)));
        }
        String token = Json.write(number);
        return token.startsWith("-") ? NumberLiteral.of(token.substring(1)) : number;
    }

    public static JsonNode floor(JsonNode value) {
        return toInteger(number(value), RoundingMode.FLOOR);
    }

    public static JsonNode ceil(JsonNode value) {
        return toInteger(number(value), RoundingMode.CEILING);
    }

    static JsonNode trunc(JsonNode value) {
        return toInteger(number(value), RoundingMode.DOWN);
    }

    /** The nearest integer, ties to even. */
    public static JsonNode round(JsonNode value) {
        return toInteger(number(value), RoundingMode.HALF_EVEN);
    }

    static JsonNode toInteger(JsonNode number, RoundingMode mode) {
        if (number.isIntegralNumber()) {
            return number instanceof NumberLiteral && Numbers.isLong(number)
                    ? new LongNode(number.longValue())
                    : number;
        }
        double value = Numbers.toDouble(number);
        if (Math.rint(value * 2) == value * 2) {
            // On a whole or half number, digits that the double lost may decide.
            return Numbers.toInteger(number, mode);
        }
        double rounded =
                switch (mode) {
                    case FLOOR -> Math.floor(value);
                    case CEILING -> Math.ceil(value);
                    case HALF_EVEN -> Math.rint(value);
                    default -> value;
                };
        return new LongNode((long) rounded);
    }

    /**
     * Rounds to a number of decimals, which may be negative, with ties to even. The kind stays. A float goes by the
     * exact value of its double, so 2.675 to two decimals is 2.67.
     */
    public static JsonNode round(JsonNode value, int decimals) {
        JsonNode number = number(value);
        if (number.isIntegralNumber()) {
            return decimals >= 0
                    ? number
                    : Numbers.of(round(number.decimalValue(), decimals).toBigInteger());
        }
        double exact = toDouble(number, value);
        if (decimals >= 0 && decimals < SCALES.length) {
            double scaled = exact * SCALES[decimals];
            double nearest = Math.rint(scaled);
            // The product is off by less than 0.001 here, so away from a tie it rounds as the exact one does.
            if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
                return new DoubleNode(nearest / SCALES[decimals]);
            }
        }
        return finite(Math.copySign(round(new BigDecimal(exact), decimals).doubleValue(), exact), value);
    }

    private static BigDecimal round(BigDecimal value, int decimals) {
        if (decimals >= value.scale()) {
            return value;
        }
        boolean allDigitsGo = (long) value.precision() - value.scale() + decimals < 0;
        return allDigitsGo ? BigDecimal.ZERO : value.setScale(decimals, RoundingMode.HALF_EVEN);
    }

    static JsonNode sqrt(JsonNode value) {
        double operand = toDouble(number(value), value);
        if (operand < 0) {
            throw Mismatch.of("a number that is not negative", value);
        }
        return new DoubleNode(Math.sqrt(operand));
    }

    static JsonNode log10(JsonNode value) {
        double operand = toDouble(number(value), value);
        if (operand <= 0) {
            throw Mismatch.of("a number above zero", value);
        }
        return new DoubleNode(StrictMath.log10(operand));
    }

    /** Adds integers exactly, and floats with Neumaier's compensation. */
    static JsonNode sum(JsonNode value) {
        if (!value.isArray()) {
            throw Mismatch.of("an array of numbers", value);
        }
        JsonArray array = JsonArray.of(value);
        BigInteger integers = BigInteger.ZERO;
        CompensatedSum floats = null;
        for (int i = 0; i < array.size(); i++) {
            JsonNode number = number(array.value(i), "only numbers in the array");
            if (number.isIntegralNumber()) {
                integers = integers.add(number.bigIntegerValue());
            } else {
                floats = floats == null ? new CompensatedSum() : floats;
                floats.add(Numbers.toDouble(number));
            }
        }
        if (floats == null) {
            return Numbers.of(integers);
        }
        floats.add(integers.doubleValue());
        return finite(floats.total + floats.lost, value);
    }

    private static JsonNode finite(double result, JsonNode input) {
        if (!Double.isFinite(result)) {
            throw new DataException("the result for " + Json.describe(input) + " is too large for a float");
        }
        return new DoubleNode(result);
    }

    private static final class CompensatedSum {
        double total;
        double lost;

        void add(double value) {
            double next = total + value;
            lost += Math.abs(total) >= Math.abs(value) ? (total - next) + value : (value - next) + total;
            total = next;
        }
    }
}
