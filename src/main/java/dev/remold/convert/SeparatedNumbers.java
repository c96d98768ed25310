package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.NumberLiteral;
import dev.remold.spi.Converter;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code to_number}: numbers as people write them. Which mark is the decimal one is never guessed. */
final class SeparatedNumbers implements Converter {
    /** Spaces of three widths, and both apostrophes. */
    private static final String GROUP_MARKS = " \u00A0\u2009\u202F'\u2019";

    private final char decimal;
    private final String groupMarks;
    private final List<String> units;
    private final String help;

    SeparatedNumbers(JsonNode options) {
        decimal = options.path("decimal").asText(".").charAt(0);
        groupMarks = GROUP_MARKS + (!options.has("decimal") ? "" : decimal == '.' ? "," : ".");
        units = options.path("units")
                .valueStream()
                .map(JsonNode::asText)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        help = (options.has("decimal")
                        ? "the decimal mark is \"" + decimal + "\", and digits are grouped in threes"
                        : "for a comma, set options: {decimal: \",\"} or {decimal: \".\"}")
                + "; list texts such as a currency under units";
    }

    @Override
    public JsonNode convert(JsonNode value) {
        if (value.isNumber()) {
            return value;
        }
        String text = PythonText.strip(Mismatch.text(value, "a number"), null);
        if (text.isEmpty()) {
            return NullNode.instance;
        }
        String plain = ungrouped(withoutUnit(text));
        String token = plain == null ? null : NumberSpelling.decimal(plain);
        if (token == null) {
            throw Mismatch.of("a number", value, help);
        }
        return NumberLiteral.of(token);
    }

    /** Also makes a minus of brackets, which like a sign may stand outside the unit. */
    private String withoutUnit(String text) {
        boolean bracketed = text.startsWith("(") && text.endsWith(")");
        String rest = (bracketed ? "-" + text.substring(1, text.length() - 1) : text).replace('\u2212', '-');
        String sign = rest.startsWith("-") || rest.startsWith("+") ? rest.substring(0, 1) : "";
        rest = rest.substring(sign.length());
        for (String unit : units) {
            if (rest.startsWith(unit) || rest.endsWith(unit)) {
                rest = rest.startsWith(unit) ? rest.substring(unit.length()) : PythonText.removeSuffix(rest, unit);
                break;
            }
        }
        return sign + PythonText.strip(rest, null);
    }

    /** Null unless the groups are 1,234,567 or the Indian 12,34,567, so that a misplaced decimal mark is noticed. */
    private @Nullable String ungrouped(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int first = at;
        plain.append(text, 0, at);
        int run = 0;
        char mark = 0;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isDigit(c)) {
                plain.append(c);
                run++;
            } else if (groupMarks.indexOf(c) < 0) {
                break;
            } else if (run > 3 || (mark == 0 ? run == 0 || text.charAt(first) == '0' : run < 2 || c != mark)) {
                return null;
            } else {
                mark = c;
                run = 0;
            }
        }
        String rest = text.substring(at);
        if ((mark != 0 && run != 3) || (decimal == ',' && rest.contains("."))) {
            return null;
        }
        return plain.append(rest.replace(decimal, '.')).toString();
    }
}
