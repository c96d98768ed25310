package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A YAML value as it is written, with aliases and merges resolved. It keeps both readings of a bare scalar, its text
 * and its YAML 1.1 type, and where it stands in the source ({@code start} is -1 when it has no source).
 */
public sealed interface YamlNode {
    /** The index in the source of the first character. */
    int start();

    /** The index in the source after the last character. */
    int end();

    default boolean isNull() {
        return false;
    }

    /** The value under a key of a mapping. */
    default @Nullable YamlNode get(String key) {
        return null;
    }

    /** A scalar. {@code typed} is null for a bare one, whose type follows from its text. */
    record Scalar(String text, @Nullable JsonNode typed, int start, int end) implements YamlNode {
        public JsonNode value() {
            return typed == null ? YamlScalars.resolve(text) : typed;
        }

        @Override
        public boolean isNull() {
            return typed == null ? YamlScalars.isNull(text) : typed.isNull();
        }

        /** Whether YAML reads it as a string. */
        public boolean isText() {
            return typed == null ? YamlScalars.isText(text) : typed.isTextual();
        }
    }

    record Sequence(List<YamlNode> items, int start, int end) implements YamlNode {}

    record Mapping(List<Member> members, int start, int end) implements YamlNode {
        @Override
        public @Nullable YamlNode get(String key) {
            for (Member member : members) {
                if (member.key().text().equals(key)) {
                    return member.value();
                }
            }
            return null;
        }
    }

    record Member(Scalar key, YamlNode value) {}

    /** A JSON value as a node without a source. */
    static YamlNode of(JsonNode value) {
        if (value.isObject()) {
            List<Member> members = new ArrayList<>();
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                members.add(new Member((Scalar) of(TextNode.valueOf(member.getKey())), of(member.getValue())));
            }
            return new Mapping(members, -1, -1);
        }
        if (value.isArray()) {
            return new Sequence(
                    JsonArray.of(value).asList().stream().map(YamlNode::of).toList(), -1, -1);
        }
        return new Scalar(value.isTextual() ? value.textValue() : Json.write(value), value, -1, -1);
    }
}
