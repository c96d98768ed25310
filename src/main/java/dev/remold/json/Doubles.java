package dev.remold.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;

/** Doubles to and from decimal text. */
public final class Doubles {
    /** Decimals of up to this many digits survive the way through a double. */
    static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private Doubles() {}

    /** Reads a valid JSON number. */
    public static double parse(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        if (end - first <= EXACT_DIGITS) {
            long digits = 0;
            int point = end - 1;
            int at = first;
            for (; at < end && bytes[at] <= '9'; at++) {
                if (bytes[at] == '.') {
                    point = at;
                } else {
                    digits = digits * 10 + (bytes[at] - '0');
                }
            }
            if (at == end) {
                // Both operands are exact, so the quotient is rounded correctly.
                double magnitude = (double) digits / POWERS_OF_TEN[end - 1 - point];
                return first == start ? magnitude : -magnitude;
            }
        }
        return NumberInput.parseDouble(new String(bytes, start, end - start, ISO_8859_1), true);
    }

    /** The decimal with the fewest digits that reads back as this finite double. */
    public static BigDecimal shortest(double value) {
        BigDecimal decimal = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
        if (decimal.precision() == 2 && Math.abs(value) < Double.MIN_NORMAL) {
            // Java's notation always has two digits, although one may do for the very smallest.
            BigDecimal single = decimal.round(new MathContext(1));
            return single.doubleValue() == value ? single : decimal;
        }
        return decimal;
    }

    /** A finite double as it is written to JSON: {@code 3.0}, {@code 0.00001}, {@code 1e-7}, {@code 1.5e+300}. */
    public static String toJson(double value) {
        double magnitude = Math.abs(value);
        return magnitude == 0 || (magnitude >= 1e-3 && magnitude < 1e7)
                ? NumberOutput.toString(value, true)
                : layOut(shortest(value), -5, 1);
    }

    /** Writes all digits, plainly from ten to the {@code plainFrom} to below 1e16, and otherwise with an exponent. */
    static String layOut(BigDecimal stripped, int plainFrom, int exponentDigits) {
        long exponent = (long) stripped.precision() - stripped.scale() - 1;
        if (exponent >= plainFrom && exponent < 16) {
            return stripped.scale() > 0 ? stripped.toPlainString() : stripped.toPlainString() + ".0";
        }
        String digits = stripped.unscaledValue().abs().toString();
        String power = Long.toString(Math.abs(exponent));
        return (stripped.signum() < 0 ? "-" : "")
                + digits.charAt(0)
                + (digits.length() > 1 ? "." + digits.substring(1) : "")
                + (exponent < 0 ? "e-" : "e+")
                + "0".repeat(Math.max(0, exponentDigits - power.length()))
                + power;
    }
}
