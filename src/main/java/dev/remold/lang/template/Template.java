package dev.remold.lang.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.spi.RuleException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Handlebars template over a record, called {@code row}, and the parameters, called {@code config} or {@code params}.
 * The result is always text, and nothing is escaped. Immutable.
 */
public final class Template {
    /** A number whose exponent stands for more digits keeps it. */
    private static final int MAX_ZEROS = 400;

    private final Part body;
    private final boolean usesRow;

    private Template(Part body, boolean usesRow) {
        this.body = body;
        this.usesRow = usesRow;
    }

    /** Throws a {@link RuleException} for bad syntax, and for a parameter that is not among these. */
    public static Template compile(String text, Map<String, String> parameters) {
        TemplateParser parser = new TemplateParser(text, parameters, true, null);
        return new Template(parser.parse(), parser.usesRow());
    }

    /** Renders a template that has no record to see, such as the name of a file to read. */
    public static String constant(String text, Map<String, String> parameters) {
        return new Template(new TemplateParser(text, parameters, false, null).parse(), false).render(NullNode.instance);
    }

    /** The parameters that a template mentions, declared or not, in order. */
    public static Set<String> parameterNames(String text) {
        Set<String> names = new LinkedHashSet<>();
        new TemplateParser(text, new HashMap<>(), true, names).parse();
        return names;
    }

    /** False when every record gives the same text. */
    public boolean usesRow() {
        return usesRow;
    }

    public String render(JsonNode row) {
        return text(body.value(row, null));
    }

    /** The result as a string node, which may be a part of the record and is then not decoded. */
    public JsonNode renderNode(JsonNode row) {
        JsonNode value = body.value(row, null);
        return value != null && value.isTextual() ? value : TextNode.valueOf(text(value));
    }

    /** How a template shows a value: null as nothing, a list as its items run together, an object as JSON. */
    public static String text(@Nullable JsonNode value) {
        if (value == null) {
            return "";
        }
        return switch (value.getNodeType()) {
            case STRING -> value.textValue();
            case NULL, MISSING -> "";
            case NUMBER -> number(value);
            case ARRAY -> items(JsonArray.of(value));
            default -> Json.write(value);
        };
    }

    private static String number(JsonNode number) {
        if (number.isIntegralNumber() || !Numbers.isFinite(number)) {
            return number.asText();
        }
        BigDecimal decimal = Numbers.decimal(number);
        return Math.abs((long) decimal.scale()) > MAX_ZEROS || decimal.precision() > MAX_ZEROS
                ? Json.write(number)
                : decimal.stripTrailingZeros().toPlainString();
    }

    private static String items(JsonArray list) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < list.size(); i++) {
            text.append(text(list.value(i)));
        }
        return text.toString();
    }
}
