package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code to_decimal}: exact numbers from text. */
final class Decimals {
    private static final int MAX_DIGITS = 1000;

    private Decimals() {}

    /** The number that plain text spells, or a number itself. Null for blank text. */
    private static JsonNode read(JsonNode value) {
        if (value.isNumber()) {
            return value;
        }
        String text = Mismatch.text(value, "a number");
        String token = NumberSpelling.decimal(text);
        if (token == null && !PythonText.strip(text, null).isEmpty()) {
            throw Mismatch.of("a number", value, "for separators and units, use to_number first");
        }
        return token == null ? NullNode.instance : NumberLiteral.of(token);
    }

    static Converter toDecimal(JsonNode options) {
        if (!options.has("scale")) {
            if (options.has("rounding")) {
                throw new RuleException(Diagnostic.of("rounding needs a scale").under("rounding"));
            }
            return Decimals::read;
        }
        if (options.path("scale").doubleValue() > MAX_DIGITS) {
            throw new RuleException(
                    Diagnostic.of("the scale is at most " + MAX_DIGITS).under("scale"));
        }
        int scale = options.path("scale").intValue();
        RoundingMode mode =
                RoundingMode.valueOf(LetterCase.upper(options.path("rounding").asText("unnecessary")));
        return value -> scaled(read(value), scale, mode);
    }

    private static JsonNode scaled(JsonNode number, int scale, RoundingMode mode) {
        if (number.isNull()) {
            return number;
        }
        BigDecimal exact = Numbers.decimal(Arithmetic.number(number, "a finite number"));
        if (Math.abs((long) exact.scale()) > 2 * MAX_DIGITS) {
            throw new DataException(Json.describe(number) + " has too many digits to be written out");
        }
        try {
            return NumberLiteral.of(exact.setScale(scale, mode).toPlainString());
        } catch (ArithmeticException e) {
            throw Mismatch.of("at most " + scale + " decimals", number, "raise the scale, or set rounding: half_even");
        }
    }
}
