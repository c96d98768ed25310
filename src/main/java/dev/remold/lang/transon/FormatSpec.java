package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows the colon in a field of Python's {@code str.format}. */
final class FormatSpec {
    private static final Pattern SPEC = Pattern.compile(
            "(?:(.)?([<>^=]))?([-+ ])?(#)?(0)?([0-9]{1,6})?([,_])?(?:\\.([0-9]{1,4}))?([sdboxXcfFeEgG%])?",
            Pattern.DOTALL);

    private final String text;
    private final String fill;
    private final String align;
    private final String sign;
    private final boolean alternate;
    private final boolean zeros;
    private final int width;
    private final String grouping;
    /** Negative when there is none. */
    private final int precision;
    /** A space when there is none. */
    private final char type;

    FormatSpec(String text) {
        Matcher parts = SPEC.matcher(text);
        if (!parts.matches()) {
            throw new DataException(
                    "\"" + text + "\" is not a format spec",
                    "write [[fill]align][sign][#][0][width][grouping][.precision][type], as in >8,.2f");
        }
        this.text = text;
        zeros = parts.group(5) != null;
        fill = Objects.requireNonNullElse(parts.group(1), zeros ? "0" : " ");
        align = Objects.requireNonNullElse(parts.group(2), "");
        sign = Objects.requireNonNullElse(parts.group(3), "");
        alternate = parts.group(4) != null;
        width = Integer.parseInt(Objects.requireNonNullElse(parts.group(6), "0"));
        grouping = Objects.requireNonNullElse(parts.group(7), "");
        precision = Integer.parseInt(Objects.requireNonNullElse(parts.group(8), "-1"));
        type = Objects.requireNonNullElse(parts.group(9), " ").charAt(0);
    }

    String format(JsonNode value) {
        if (value.isTextual() && is(" s") && (sign + grouping).isEmpty() && !alternate && !align.equals("=")) {
            String whole = value.textValue();
            boolean cut = precision >= 0 && precision < PythonText.length(whole);
            return pad("", cut ? whole.substring(0, whole.offsetByCodePoints(0, precision)) : whole, "<");
        }
        if (value.isIntegralNumber() && is(" dboxXc")) {
            return integer(value);
        }
        if (value.isNumber() && is(" fFeEgG%")) {
            return fractional(value);
        }
        throw unfit(value);
    }

    private boolean is(String types) {
        return types.indexOf(type) >= 0;
    }

    private DataException unfit(JsonNode value) {
        return new DataException("the format spec \"" + text + "\" does not suit " + Json.describe(value));
    }

    private String integer(JsonNode value) {
        BigInteger number = value.bigIntegerValue();
        if (precision >= 0 || (grouping.equals(",") && !is(" d"))) {
            throw unfit(value);
        }
        if (type == 'c') {
            int point = Values.integer(value);
            if (!Character.isValidCodePoint(point) || Character.getType(point) == Character.SURROGATE) {
                throw unfit(value);
            }
            return pad("", Character.toString(point), ">");
        }
        int base = type == 'b' ? 2 : type == 'o' ? 8 : is("xX") ? 16 : 10;
        String prefix = signOf(number.signum() < 0) + (alternate && base != 10 ? "0" + type : "");
        return number(prefix, cased(number.abs().toString(base)), "", base == 10 ? 3 : 4);
    }

    private String fractional(JsonNode value) {
        double number = Numbers.toDouble(value) * (type == '%' ? 100 : 1);
        if (!Double.isFinite(number)) {
            throw unfit(value);
        }
        BigDecimal exact = new BigDecimal(Math.abs(number));
        int digits = precision < 0 ? 6 : precision;
        String body;
        if (is("fF%")) {
            body = pointed(exact.setScale(digits, RoundingMode.HALF_EVEN).toPlainString()) + (type == '%' ? "%" : "");
        } else if (is("eE")) {
            body = scientific(rounded(exact, digits + 1));
        } else if (type == ' ' && precision < 0) {
            body = PythonText.removePrefix(Json.textForm(value), "-");
            body = alternate && !body.contains(".") ? body.replace("e", ".e") : body;
        } else {
            body = general(exact, Math.max(1, digits));
        }
        int whole = body.length() - PythonText.lstrip(body, "0123456789").length();
        return number(signOf(Math.copySign(1, number) < 0), body.substring(0, whole), cased(body.substring(whole)), 3);
    }

    /** With exactly this many digits, which for zero stand in its scale. */
    private static BigDecimal rounded(BigDecimal exact, int digits) {
        BigDecimal value = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
        return value.setScale(value.scale() + digits - value.precision());
    }

    private static int exponent(BigDecimal value) {
        return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
    }

    private String scientific(BigDecimal value) {
        int exponent = exponent(value);
        return pointed(value.scaleByPowerOfTen(-exponent).toPlainString())
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** As C's {@code g}. Without a type, a whole number keeps one decimal. */
    private String general(BigDecimal exact, int digits) {
        BigDecimal value =
                alternate ? rounded(exact, digits) : rounded(exact, digits).stripTrailingZeros();
        if (exponent(value) < -4 || exponent(value) >= (type == ' ' ? digits - 1 : digits)) {
            return scientific(value);
        }
        return type == ' ' && value.scale() <= 0 ? value.toPlainString() + ".0" : pointed(value.toPlainString());
    }

    private String pointed(String digits) {
        return alternate && digits.indexOf('.') < 0 ? digits + "." : digits;
    }

    private String cased(String digits) {
        return is("XEG") ? digits.toUpperCase(Locale.ROOT) : digits;
    }

    private String signOf(boolean negative) {
        return negative ? "-" : sign.equals("-") ? "" : sign;
    }

    /** Groups the whole digits. Zeros that pad them are grouped too. */
    private String number(String prefix, String whole, String rest, int groupSize) {
        String usual = zeros ? "=" : ">";
        boolean padsDigits = fill.equals("0") && (align.isEmpty() ? usual : align).equals("=");
        int least = padsDigits ? width - prefix.length() - rest.length() : 0;
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < whole.length() || digits.length() < least; i++) {
            digits.append(i > 0 && i % groupSize == 0 ? grouping : "");
            digits.append(i < whole.length() ? whole.charAt(whole.length() - 1 - i) : '0');
        }
        return pad(prefix, digits.reverse() + rest, usual);
    }

    private String pad(String prefix, String body, String usual) {
        int room = Math.max(0, width - prefix.length() - PythonText.length(body));
        return switch (align.isEmpty() ? usual : align) {
            case "<" -> prefix + body + fill.repeat(room);
            case ">" -> fill.repeat(room) + prefix + body;
            case "=" -> prefix + fill.repeat(room) + body;
            default -> fill.repeat(room / 2) + prefix + body + fill.repeat(room - room / 2);
        };
    }
}
