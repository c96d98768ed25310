package dev.remold.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Exact work on number nodes. A number is an integer ({@code isIntegralNumber}) or a float. A double counts as the
 * shortest decimal that reads back as it, so a value means the same before and after it is written.
 */
public final class Numbers {
    /** An exponent may stand for this many digits at most where they must all be written out. */
    private static final int MAX_EXPANSION = 10_000;

    private static final int PRINTED_DIGITS = 17;

    private Numbers() {}

    /** Whether the node is an integer that {@code longValue} gives exactly. */
    public static boolean isLong(JsonNode node) {
        return node instanceof LongNode
                || node instanceof IntNode
                || (!(node instanceof DoubleNode) && node.isIntegralNumber() && node.canConvertToLong());
    }

    public static JsonNode of(BigInteger value) {
        return value.bitLength() < Long.SIZE ? new LongNode(value.longValue()) : new BigIntegerNode(value);
    }

    /** Whether a number is neither NaN nor an infinity. A literal beyond the range of doubles is finite. */
    public static boolean isFinite(JsonNode number) {
        return !isBinary(number) || Double.isFinite(number.doubleValue());
    }

    private static boolean isBinary(JsonNode number) {
        return number instanceof DoubleNode || number instanceof FloatNode;
    }

    /** The nearest double. A caller's {@code 0.1f} counts as 0.1. */
    public static double toDouble(JsonNode number) {
        return number instanceof FloatNode
                ? Double.parseDouble(NumberOutput.toString(number.floatValue(), true))
                : number.doubleValue();
    }

    /** The decimal value of a finite number. */
    public static BigDecimal decimal(JsonNode number) {
        return isBinary(number) ? Doubles.shortest(toDouble(number)) : number.decimalValue();
    }

    /** Compares by exact value, whatever the kinds. NaN is below every number and equal to itself. */
    public static int compare(JsonNode a, JsonNode b) {
        if (isLong(a) && isLong(b)) {
            return Long.compare(a.longValue(), b.longValue());
        }
        double x = toDouble(a);
        double y = toDouble(b);
        if (x != y) {
            return x < y ? -1 : x > y ? 1 : Boolean.compare(!Double.isNaN(x), !Double.isNaN(y));
        }
        if (isShort(a) && isShort(b)) {
            return 0;
        }
        if (!isFinite(a) || !isFinite(b)) {
            return (x > 0 ? 1 : -1) * Boolean.compare(!isFinite(a), !isFinite(b));
        }
        return decimal(a).compareTo(decimal(b));
    }

    /** Whether it is cheap to tell that the number's double says all about it. */
    private static boolean isShort(JsonNode number) {
        if (number instanceof NumberLiteral literal) {
            double magnitude = Math.abs(literal.doubleValue());
            return literal.end - literal.start <= Doubles.EXACT_DIGITS
                    && magnitude >= Double.MIN_NORMAL
                    && magnitude <= Double.MAX_VALUE;
        }
        return isBinary(number) ? isFinite(number) : number.isIntegralNumber() && Math.abs(number.doubleValue()) < 1e15;
    }

    /** Whether the number's double reads back as the same decimal value. */
    public static boolean fitsDouble(JsonNode number) {
        if (isBinary(number) || isShort(number)) {
            return true;
        }
        double value = number.doubleValue();
        return Double.isFinite(value) && Doubles.shortest(value).compareTo(number.decimalValue()) == 0;
    }

    /**
     * Whether the number is its double, correctly rounded to as many digits as it has and at most 17. That holds for
     * all that {@link #fitsDouble}, and for floats from programs that print doubles with {@code %.16g} or {@code %.17g}.
     */
    public static boolean spellsDouble(JsonNode number) {
        if (fitsDouble(number)) {
            return true;
        }
        BigDecimal written = number.decimalValue();
        double value = number.doubleValue();
        return !number.isIntegralNumber()
                && written.precision() <= PRINTED_DIGITS
                && Double.isFinite(value)
                && new BigDecimal(value)
                                .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(written)
                        == 0;
    }

    /** Cuts a finite number toward zero. */
    public static JsonNode truncate(JsonNode number) {
        return toInteger(number, RoundingMode.DOWN);
    }

    /** Rounds a finite number to an integer, by its decimal value. */
    public static JsonNode toInteger(JsonNode number, RoundingMode mode) {
        if (number.isIntegralNumber()) {
            return number;
        }
        BigDecimal value = decimal(number);
        if (value.signum() != 0 && value.scale() < -MAX_EXPANSION) {
            throw new DataException(Json.describe(number) + " has too many digits to be written as an integer");
        }
        if (value.signum() == 0 || (long) value.scale() - value.precision() > 1) {
            // Everything below 0.01 rounds alike, and a huge scale would be slow to remove.
            value = BigDecimal.valueOf(value.signum(), 2);
        }
        return of(value.setScale(0, mode).toBigInteger());
    }

    /** The text form: an integer's digits, or a float with every digit and an exponent of two digits or more. */
    static String textForm(JsonNode number) {
        if (number.isIntegralNumber()) {
            return number.asText();
        }
        if (!isFinite(number)) {
            return Json.write(number);
        }
        BigDecimal value = decimal(number);
        return value.signum() == 0
                ? Double.toString(number.doubleValue())
                : Doubles.layOut(value.stripTrailingZeros(), -4, 2);
    }
}
