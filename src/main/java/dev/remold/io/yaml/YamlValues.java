package dev.remold.io.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.spi.DataException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Types YAML data. A bare scalar is a null, boolean or number only where YAML 1.2 says so and nothing is lost by it:
 * {@code NO}, {@code 007} and {@code 12:30}, which YAML 1.1 would make false, 7 and 750, stay text.
 */
final class YamlValues {
    private static final Pattern NUMBER =
            Pattern.compile("(-?)(0|[1-9][0-9]*+|(?=\\.[0-9]))(\\.[0-9]*+)?([eE][-+]?[0-9]{1,9})?");

    private YamlValues() {}

    static JsonNode toJson(YamlNode node) {
        if (node instanceof YamlNode.Scalar scalar) {
            return scalar.typed() != null ? scalar.typed() : scalar.isNull() ? NullNode.instance : bare(scalar.text());
        }
        if (node instanceof YamlNode.Sequence list) {
            return JsonArray.copyOf(
                    list.items().stream().map(YamlValues::toJson).toList());
        }
        List<YamlNode.Member> members = ((YamlNode.Mapping) node).members();
        JsonObject.Builder builder = JsonObject.builder();
        members.forEach(member -> builder.put(member.key().text(), toJson(member.value())));
        JsonObject object = builder.build();
        if (object.size() < members.size()) {
            throw new DataException("a key is given twice, once in quotes and once bare", "rename one of the two");
        }
        return object;
    }

    private static JsonNode bare(String text) {
        return switch (text) {
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> "-.0123456789".indexOf(text.charAt(0)) < 0 ? TextNode.valueOf(text) : numberOrText(text);
        };
    }

    private static JsonNode numberOrText(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return TextNode.valueOf(text);
        }
        String fraction = Objects.toString(number.group(3), "");
        return NumberLiteral.of(number.group(1)
                + (number.group(2).isEmpty() ? "0" : number.group(2))
                + (fraction.equals(".") ? ".0" : fraction)
                + Objects.toString(number.group(4), ""));
    }
}
