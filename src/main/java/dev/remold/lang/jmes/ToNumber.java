package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import org.jspecify.annotations.Nullable;

/** The function {@code to_number}. */
final class ToNumber {
    private ToNumber() {}

    /** Reads a decimal number, keeping the digits that a double would lose. Anything else gives null. */
    static JsonNode apply(JsonNode value) {
        if (!value.isTextual()) {
            return value.isNumber() ? value : NullNode.instance;
        }
        String token = asJson(value.textValue().strip());
        if (token == null) {
            return NullNode.instance;
        }
        // Only an exponent can make a well-formed number one that the scanner refuses.
        JsonNode number = token.indexOf('e') < 0 ? NumberLiteral.of(token) : Json.parse(token);
        return !number.isIntegralNumber() && Numbers.fitsDouble(number)
                ? DoubleNode.valueOf(number.doubleValue())
                : number;
    }

    /** Respells {@code +007}, {@code 1_000}, {@code .5} and {@code 5.} as JSON has them. */
    private static @Nullable String asJson(String text) {
        StringBuilder json = new StringBuilder(text.startsWith("-") ? "-0" : "0");
        int first = json.length() - 1;
        int start = afterSign(text, 0);
        int at = copyDigits(text, start, json);
        boolean hasDigits = at > start;
        int significant = first;
        while (significant < json.length() - 1 && json.charAt(significant) == '0') {
            significant++;
        }
        json.delete(first, significant);
        if (text.startsWith(".", at)) {
            start = at + 1;
            at = copyDigits(text, start, json.append('.'));
            hasDigits |= at > start;
            json.append(at > start ? "" : "0");
        }
        if (text.startsWith("e", at) || text.startsWith("E", at)) {
            start = afterSign(text, at + 1);
            at = copyDigits(text, start, json.append('e').append(text, at + 1, start));
            hasDigits &= at > start;
        }
        return hasDigits && at == text.length() ? json.toString() : null;
    }

    private static int afterSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    private static int copyDigits(String text, int start, StringBuilder json) {
        int at = start;
        while (digit(text, at) >= 0) {
            json.append(digit(text, at));
            at += text.startsWith("_", at + 1) && digit(text, at + 2) >= 0 ? 2 : 1;
        }
        return at;
    }

    private static int digit(String text, int at) {
        return at < text.length() ? Character.digit(text.charAt(at), 10) : -1;
    }
}
