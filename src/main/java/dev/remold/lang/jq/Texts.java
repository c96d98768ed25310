package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values to text and back, in jq's spelling. */
final class Texts {
    /** jq's messages show a value in this many bytes at most. */
    private static final int SHOWN = 29;

    /** A double is written without an exponent while that adds no more zeros than this. */
    private static final int MOST_ZEROS = 15;

    private static final int MAX_EXPONENT = 999_999_999;

    private Texts() {}

    static String toJson(JsonNode value) {
        try {
            return Json.write(Trees.mapNumbers(value, Texts::spelled)).replace("\u007f", "\\u007f");
        } catch (DataException e) {
            throw new JqError(e.diagnostic().message()).withHelp(e.diagnostic().help());
        }
    }

    static String toText(JsonNode value) {
        return value.isTextual() ? value.textValue() : value instanceof LongNode ? value.asText() : toJson(value);
    }

    /** A literal keeps its digits, with the exponent in canonical form; a computed float gets the fewest digits. */
    private static JsonNode spelled(JsonNode value) {
        JsonNode number = Results.finiteNumber(value);
        if (!number.isFloatingPointNumber()) {
            return number;
        }
        BigDecimal decimal = Numbers.decimal(number);
        if (!number.isDouble() && !number.isFloat()) {
            boolean negativeZero = decimal.signum() == 0 && number.asText().startsWith("-");
            return NumberLiteral.of((negativeZero ? "-" : "") + decimal);
        }
        boolean plain = Math.abs(number.doubleValue()) >= 0x1p63 && -decimal.scale() <= MOST_ZEROS;
        return NumberLiteral.of(plain ? decimal.toPlainString() : Json.textForm(number));
    }

    /** The start of the value's JSON, as jq's messages show it. */
    static String brief(JsonNode value) {
        String text = value.isNumber() ? toJson(value) : Json.shorten(Results.finite(value), SHOWN + 1);
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length <= SHOWN) {
            return text;
        }
        String end = value.isTextual() ? "...\"" : value.isArray() ? "...]" : value.isObject() ? "...}" : "...";
        int kept = SHOWN - end.length();
        while ((bytes[kept] & 0xC0) == 0x80) {
            kept--;
        }
        return new String(bytes, 0, kept, UTF_8) + end;
    }

    /** As in {@code number (1)}. */
    static String typed(JsonNode value) {
        return Json.typeName(value) + " (" + brief(value) + ")";
    }

    static JsonNode fromJson(JsonNode value) {
        if (!value.isTextual()) {
            throw JqError.about(value, "only strings can be parsed");
        }
        String text = value.textValue();
        try {
            return Json.parse(text);
        } catch (DataException e) {
            JsonNode number = parseNumber(text.strip());
            if (number == null) {
                throw new JqError(badWord(text, e.diagnostic().message()) + " (while parsing '" + text + "')");
            }
            return number;
        }
    }

    /** jq's complaint about the first bare word that is no value, which is the usual fault; else {@code otherwise}. */
    private static String badWord(String text, String otherwise) {
        Matcher tokens = Pattern.compile("\"(?:\\\\.|[^\"\\\\]++)*+\"?|([^\\s\"\\[\\]{},:]++)")
                .matcher(text);
        while (tokens.find()) {
            String word = tokens.group(1);
            if (word != null && !List.of("true", "false", "null").contains(word) && parseNumber(word) == null) {
                String complaint = word.startsWith("'")
                        ? "Invalid string literal; expected \", but got '"
                        : word.startsWith("t") || word.startsWith("f") || word.startsWith("nu")
                                ? "Invalid literal"
                                : "Invalid numeric literal";
                String read = text.substring(0, Math.min(text.length(), tokens.end() + 1));
                return complaint + (tokens.end() == text.length() ? " at EOF" : "")
                        + " at line " + (read.chars().filter(c -> c == '\n').count() + 1)
                        + ", column " + (read.length() - read.lastIndexOf('\n') - 1);
            }
        }
        return otherwise;
    }

    static JsonNode toNumber(JsonNode value) {
        JsonNode number = value.isNumber() ? value : null;
        if (value.isTextual()) {
            number = NumberLiteral.ofPlainText(value);
            number = number != null ? number : parseNumber(value.textValue());
        }
        if (number == null) {
            throw JqError.about(value, "cannot be parsed as a number");
        }
        return number;
    }

    /** Reads what JSON allows, and also {@code +1}, {@code .5}, {@code 1.}, {@code 007}, NaN and the infinities. */
    private static @Nullable JsonNode parseNumber(String text) {
        int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int point = digitsEnd(text, first);
        int exponent = text.startsWith(".", point) ? digitsEnd(text, point + 1) : point;
        if (point == first && exponent <= point + 1) {
            return switch (text.substring(first).toLowerCase(Locale.ROOT)) {
                case "nan" -> Results.of(Double.NaN);
                case "inf", "infinity" ->
                    Results.of(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
                default -> null;
            };
        }
        if (exponent < text.length()) {
            int digits = text.startsWith("-", exponent + 1) || text.startsWith("+", exponent + 1)
                    ? exponent + 2
                    : exponent + 1;
            if ((text.charAt(exponent) | 0x20) != 'e'
                    || digits == text.length()
                    || digitsEnd(text, digits) < text.length()) {
                return null;
            }
            if (Double.parseDouble(text.substring(digits)) > MAX_EXPONENT) {
                return Results.of(Double.parseDouble(text));
            }
        }
        boolean isJson = !text.startsWith("+")
                && point > first
                && exponent != point + 1
                && (text.charAt(first) != '0' || point == first + 1);
        return NumberLiteral.of(isJson ? text : new BigDecimal(text).toString());
    }

    private static int digitsEnd(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    static JsonNode toBoolean(JsonNode value) {
        if (!value.isBoolean() && !"true".equals(value.textValue()) && !"false".equals(value.textValue())) {
            throw JqError.about(value, "cannot be parsed as a boolean");
        }
        return BooleanNode.valueOf(value.asText().equals("true"));
    }
}
