package dev.remold.convert;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that YAML 1.1 gives to bare scalars. Numbers keep every digit, and dates stay text. */
public final class YamlScalars {
    private YamlScalars() {}

    /** Compiled only when a scalar starts like a number. */
    private static final class Patterns {
        static final Pattern INTEGER = Pattern.compile(
                "[-+]?(0b_*[01][01_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*|0[0-7_]*|[1-9][0-9_]*+(:[0-5]?[0-9])*+)");
        static final Pattern FLOAT = Pattern.compile(
                "([-+]?[0-9][0-9_]*+\\.[0-9_]*+|\\.[0-9][0-9_]*+)([eE][-+][0-9]+)?|[-+]?[0-9][0-9_]*+(:[0-5]?[0-9])++\\.[0-9_]*");
        static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
    }

    static boolean isNull(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> true;
            default -> false;
        };
    }

    private static @Nullable JsonNode word(String text) {
        return switch (text) {
            case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON" -> BooleanNode.TRUE;
            case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF" -> BooleanNode.FALSE;
            default -> isNull(text) ? NullNode.instance : null;
        };
    }

    /** Whether the text, written bare, is read as a string. */
    public static boolean isText(String text) {
        return word(text) == null && !isNumber(text);
    }

    private static boolean isNumber(String text) {
        return "+-.0123456789".indexOf(text.charAt(0)) >= 0
                && (Patterns.INTEGER.matcher(text).matches()
                        || Patterns.FLOAT.matcher(text).matches()
                        || Patterns.NOT_FINITE.matcher(text).matches());
    }

    static JsonNode resolve(String text) {
        if (text.length() == 1 && text.charAt(0) >= '0' && text.charAt(0) <= '9') {
            return NumberLiteral.of(text); // Nearly every rule file has `version: 1`, and few need the patterns.
        }
        JsonNode word = word(text);
        if (word != null) {
            return word;
        }
        if (!isNumber(text)) {
            return TextNode.valueOf(text);
        }
        if (Patterns.NOT_FINITE.matcher(text).matches()) {
            throw new DataException("JSON has no number " + text, "put it in quotes to keep it as text");
        }
        String sign = text.startsWith("-") ? "-" : "";
        String digits = text.substring(text.startsWith("+") ? 1 : sign.length()).replace("_", "");
        int point = digits.indexOf('.');
        if (point < 0) {
            BigInteger magnitude = integer(digits);
            return Numbers.of(sign.isEmpty() ? magnitude : magnitude.negate());
        }
        String rest = digits.substring(point + 1);
        boolean hasFraction = !rest.isEmpty() && Character.isDigit(rest.charAt(0));
        return Json.parse(sign + sexagesimal("0" + digits.substring(0, point)) + (hasFraction ? "." : ".0") + rest);
    }

    private static BigInteger integer(String digits) {
        if (digits.startsWith("0x") || digits.startsWith("0b")) {
            return new BigInteger(digits.substring(2), digits.charAt(1) == 'x' ? 16 : 2);
        }
        return digits.startsWith("0") ? new BigInteger(digits, 8) : sexagesimal(digits);
    }

    private static BigInteger sexagesimal(String digits) {
        BigInteger value = BigInteger.ZERO;
        for (String part : digits.split(":", -1)) {
            value = value.multiply(BigInteger.valueOf(60)).add(NumberInput.parseBigInteger(part, true));
        }
        return value;
    }
}
