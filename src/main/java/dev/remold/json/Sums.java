package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/**
 * A total of numbers, added from the left: exactly up to the first float, and in doubles from there on. A result may be
 * infinite, which the caller must refuse.
 */
public final class Sums {
    private BigInteger whole = BigInteger.ZERO;
    private boolean exact = true;
    private double rounded;
    private long count;

    public static JsonNode sum(JsonArray numbers) {
        return of(numbers).sum();
    }

    public static JsonNode average(JsonArray numbers) {
        return of(numbers).average();
    }

    private static Sums of(JsonArray numbers) {
        Sums total = new Sums();
        for (int i = 0; i < numbers.size(); i++) {
            total.add(numbers.value(i));
        }
        return total;
    }

    public void add(JsonNode number) {
        if (exact && number.isIntegralNumber()) {
            whole = whole.add(number.bigIntegerValue());
        } else {
            rounded = (exact ? whole.doubleValue() : rounded) + Numbers.toDouble(number);
            exact = false;
        }
        count++;
    }

    public JsonNode sum() {
        return exact ? Numbers.of(whole) : DoubleNode.valueOf(rounded);
    }

    /** A float, or null for no numbers. */
    public JsonNode average() {
        if (count == 0) {
            return NullNode.instance;
        }
        return DoubleNode.valueOf(
                exact
                        ? new BigDecimal(whole)
                                .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                                .doubleValue()
                        : rounded / (double) count);
    }
}
