package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** Totals of arrays that hold only numbers. A result may be infinite, which the caller must refuse. */
public final class Sums {
    private Sums() {}

    /** Adds from the left: exactly up to the first float, and in doubles from there on. */
    public static JsonNode sum(JsonArray numbers) {
        BigInteger whole = BigInteger.ZERO;
        int at = 0;
        for (; at < numbers.size() && numbers.value(at).isIntegralNumber(); at++) {
            whole = whole.add(numbers.value(at).bigIntegerValue());
        }
        if (at == numbers.size()) {
            return Numbers.of(whole);
        }
        double total = whole.doubleValue();
        for (; at < numbers.size(); at++) {
            total += Numbers.toDouble(numbers.value(at));
        }
        return DoubleNode.valueOf(total);
    }

    /** A float, or null for no numbers. */
    public static JsonNode average(JsonArray numbers) {
        if (numbers.isEmpty()) {
            return NullNode.instance;
        }
        JsonNode sum = sum(numbers);
        if (!sum.isIntegralNumber()) {
            return DoubleNode.valueOf(sum.doubleValue() / numbers.size());
        }
        BigDecimal mean = sum.decimalValue().divide(BigDecimal.valueOf(numbers.size()), MathContext.DECIMAL128);
        return DoubleNode.valueOf(mean.doubleValue());
    }
}
