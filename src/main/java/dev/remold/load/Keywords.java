package dev.remold.load;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode;
import dev.remold.convert.YamlNode.Mapping;
import dev.remold.convert.YamlNode.Member;
import dev.remold.convert.YamlNode.Scalar;
import dev.remold.convert.YamlNode.Sequence;
import dev.remold.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The liberties of a playbook: keywords in any case, and options left out or given as one word. */
public final class Keywords {
    private Keywords() {}

    /** The keyword that a word is, whatever its case, or null. */
    public static @Nullable String spelling(String word, List<String> known) {
        return known.contains(word)
                ? word
                : known.stream().filter(word::equalsIgnoreCase).findFirst().orElse(null);
    }

    /** The one text option that a schema needs, whose value may stand for the whole mapping; or null. */
    public static @Nullable String shortKey(JsonNode schema) {
        JsonNode required = schema.path("required");
        String key = required.path(0).asText();
        return required.size() == 1
                        && schema.path("properties")
                                .path(key)
                                .path("type")
                                .asText()
                                .equals("string")
                ? key
                : null;
    }

    /** The options as a mapping, when they are null or one word. */
    static YamlNode expanded(YamlNode node, JsonNode schema) {
        String key = shortKey(schema);
        if (node.isNull() && schema.path("type").asText().equals("object")) {
            return new Mapping(List.of(), node.start(), node.end());
        }
        return node instanceof Scalar && key != null
                ? new Mapping(List.of(new Member(text(key, node), node)), node.start(), node.end())
                : node;
    }

    /** The node with the schema's spelling of each key, and {@code True} as {@code true} where text is needed. */
    static YamlNode respelt(YamlNode node, JsonNode schema, Consumer<Scalar> repeated) {
        if (node instanceof Scalar word) {
            boolean isTruth =
                    word.text().equalsIgnoreCase("true") || word.text().equalsIgnoreCase("false");
            return isTruth && !word.isText() && schema.path("type").asText().equals("string")
                    ? text(word.text().toLowerCase(Locale.ROOT), word)
                    : word;
        }
        if (node instanceof Sequence list) {
            return new Sequence(
                    list.items().stream()
                            .map(item -> respelt(item, schema.path("items"), repeated))
                            .toList(),
                    node.start(),
                    node.end());
        }
        if (schema.path("additionalProperties").asBoolean(true)) {
            return node; // Its keys are the user's.
        }
        List<String> known = List.of(JsonObject.of(schema.path("properties")).names());
        Map<String, Member> members = new LinkedHashMap<>();
        for (Member member : ((Mapping) node).members()) {
            String key = requireNonNullElse(
                    spelling(member.key().text(), known), member.key().text());
            YamlNode value = respelt(member.value(), schema.path("properties").path(key), repeated);
            if (members.putIfAbsent(key, new Member(text(key, member.key()), value)) != null) {
                repeated.accept(member.key());
            }
        }
        return new Mapping(List.copyOf(members.values()), node.start(), node.end());
    }

    private static Scalar text(String text, YamlNode at) {
        return new Scalar(text, TextNode.valueOf(text), at.start(), at.end());
    }
}
