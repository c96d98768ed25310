package dev.remold.convert;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Values to integers, floats and booleans. Each method throws a {@link DataException} for a value that does not suit. */
public final class Casts {
    private Casts() {}

    /** A number cut toward zero, a boolean as 0 or 1, or the integer that a string spells. Null is refused. */
    public static JsonNode toInt(JsonNode value) {
        if (!value.isTextual()) {
            return Arithmetic.toInteger(Arithmetic.number(value, "an integer"), RoundingMode.DOWN);
        }
        JsonNode plain = NumberLiteral.ofPlainText(value);
        return plain instanceof LongNode ? plain : toInt(value, 10);
    }

    /** The integer that a string spells in a base from 2 to 36. A matching {@code 0x}, {@code 0o} or {@code 0b} may lead. */
    public static JsonNode toInt(JsonNode value, int base) {
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
            throw new DataException("expected a base from 2 to 36, found " + base);
        }
        String digits = value.isTextual() ? NumberSpelling.integer(value.textValue(), base) : null;
        if (digits != null) {
            return base == 10
                    ? NumberLiteral.of(digits)
                    : Numbers.of(NumberInput.parseBigIntegerWithRadix(digits, base, true));
        }
        if (base != 10) {
            throw Mismatch.of("a string with an integer in base " + base, value);
        }
        boolean isFloat = value.isTextual() && NumberSpelling.decimal(value.textValue()) != null;
        throw Mismatch.of(
                "an integer", value, isFloat ? "to cut off the fraction, convert the value to a float first" : "");
    }

    /**
     * The nearest double to a number, a boolean, or the number that a string spells. Refuses null, a whole number that
     * would change, and a number beyond the range of doubles at either end.
     */
    public static JsonNode toFloat(JsonNode value) {
        if (value instanceof LongNode && value.canConvertToInt()) {
            return new DoubleNode(value.doubleValue());
        }
        if (!value.isTextual()) {
            return nearest(Arithmetic.number(value, "a number"), value);
        }
        JsonNode plain = NumberLiteral.ofPlainText(value);
        if (plain != null) {
            return new DoubleNode(plain.doubleValue());
        }
        String token = NumberSpelling.decimal(value.textValue());
        if (token == null) {
            throw Mismatch.of("a number", value);
        }
        return nearest(NumberLiteral.of(token), value);
    }

    /** The exact number that a string spells as an integer or a float, or null when it spells none. */
    public static @Nullable JsonNode spelledNumber(JsonNode text) {
        JsonNode plain = NumberLiteral.ofPlainText(text);
        String token =
                plain == null && text.textValue().indexOf(',') < 0 ? NumberSpelling.decimal(text.textValue()) : null;
        return token == null ? plain : NumberLiteral.of(token);
    }

    private static JsonNode nearest(JsonNode number, JsonNode shown) {
        double value = Arithmetic.toDouble(number, shown);
        if (Math.abs(value) >= 0x1p53 && !isExactDouble(number)) {
            // 1e23 is no double either, but it reads and writes as itself.
            boolean changes = number.isIntegralNumber() || (!Numbers.fitsDouble(number) && isWhole(number));
            if (changes) {
                throw new DataException(
                        "a float cannot hold " + Json.describe(shown) + " exactly", "keep it as an integer or as text");
            }
        }
        return new DoubleNode(value);
    }

    private static boolean isWhole(JsonNode number) {
        return Numbers.compare(Numbers.truncate(number), number) == 0;
    }

    /** Whether some double has exactly this number's value. */
    public static boolean isExactDouble(JsonNode number) {
        double value = Numbers.toDouble(number);
        return (number.isIntegralNumber() && Math.abs(value) < 0x1p53)
                || (Double.isFinite(value) && new BigDecimal(value).compareTo(Numbers.decimal(number)) == 0);
    }

    /** False for a falsy value, null included, else true. Refuses text that spells false, which would become true. */
    public static JsonNode toBool(JsonNode value) {
        if (value.isTextual()) {
            switch (keyword(value.textValue())) {
                case "false", "no", "off", "0" ->
                    throw new DataException(
                            Json.describe(value)
                                    + " spells false, but would become true like any text that is not empty",
                            "use the transformer to_bool, which reads such words");
                default -> {}
            }
        }
        return BooleanNode.valueOf(!Json.isFalsy(value));
    }

    /** The boolean that a word or the number 0 or 1 stands for. Blank text gives null. */
    static JsonNode readBool(JsonNode value) {
        if (value.isBoolean()) {
            return value;
        }
        String word = value.isTextual() ? keyword(value.textValue()) : "?";
        if (value.isNumber()) {
            word = Json.isFalsy(value) ? "0" : Numbers.compare(value, IntNode.valueOf(1)) == 0 ? "1" : word;
        }
        return switch (word) {
            case "true", "yes", "on", "y", "t", "1" -> BooleanNode.TRUE;
            case "false", "no", "off", "n", "f", "0" -> BooleanNode.FALSE;
            case "" -> NullNode.instance;
            default -> throw Mismatch.of("true, yes, on, y, t or 1, or false, no, off, n, f or 0", value);
        };
    }

    /** Text as it is looked up among fixed words: in lower case, without surrounding space. */
    static String keyword(String text) {
        return LetterCase.lower(PythonText.strip(text, null));
    }
}
