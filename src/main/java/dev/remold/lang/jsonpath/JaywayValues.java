package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.jayway.jsonpath.internal.filter.ValueNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import dev.remold.json.Ordering;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Our values as Jayway sees them. Containers stay nodes; strings, booleans and nulls become Java's own; and a number
 * is wrapped, so that it comes back with its literal and Jayway compares all of its digits.
 */
final class JaywayValues {
    private JaywayValues() {}

    static @Nullable Object toJayway(JsonNode node) {
        return switch (Json.type(node)) {
            case STRING -> node.textValue();
            case BOOLEAN -> node.booleanValue();
            case NUMBER -> new ExactNumber(node);
            case NULL -> null;
            default -> node;
        };
    }

    /** Takes what {@link #toJayway} gave, what Jayway built from that, or a literal of a filter. */
    static JsonNode toNode(@Nullable Object value) {
        if (value instanceof Wrapper wrapper) {
            return wrapper.node();
        }
        if (value instanceof List<?> list) {
            return JsonArray.copyOf(list.stream().map(JaywayValues::toNode).toList());
        }
        if (value instanceof Map<?, ?> map) {
            JsonObject.Builder object = JsonObject.builder();
            map.forEach((key, member) -> object.add(key.toString(), toNode(member)));
            return object.build();
        }
        if (value instanceof String text) {
            return TextNode.valueOf(text);
        }
        return value instanceof JsonNode node ? node : Json.parse(String.valueOf(value));
    }

    /** A container as the list or map that a filter's operators work on. */
    static Object toOperand(JsonNode container) {
        return container.isArray() ? new Elements(container) : new Members(container);
    }

    private static boolean equal(JsonNode node, @Nullable Object other) {
        return (other instanceof List || other instanceof Map) && Ordering.equal(node, toNode(other));
    }

    private interface Wrapper {
        JsonNode node();
    }

    private static final class ExactNumber extends Number implements Wrapper {
        private static final long serialVersionUID = 1;

        private final transient JsonNode node;

        ExactNumber(JsonNode node) {
            this.node = node;
        }

        @Override
        public JsonNode node() {
            return node;
        }

        @Override
        public int intValue() {
            return node.intValue();
        }

        @Override
        public long longValue() {
            return node.longValue();
        }

        @Override
        public float floatValue() {
            return node.floatValue();
        }

        @Override
        public double doubleValue() {
            return Numbers.toDouble(node);
        }

        @Override
        public String toString() {
            return node.asText();
        }
    }

    /** Hands out ready-made operands, because Jayway would take a string that starts with {@code $} for a path. */
    private static final class Elements extends AbstractList<ValueNode> implements Wrapper {
        private final JsonNode node;

        Elements(JsonNode node) {
            this.node = node;
        }

        @Override
        public JsonNode node() {
            return node;
        }

        @Override
        public ValueNode get(int index) {
            JsonNode element = node.get(index);
            if (element.isContainerNode()) {
                return ValueNode.createJsonNode(toOperand(element));
            }
            return element.isTextual()
                    ? ValueNode.createStringNode(element.textValue(), false)
                    : ValueNode.toValueNode(toJayway(element));
        }

        @Override
        public int size() {
            return node.size();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return equal(node, other);
        }

        @Override
        public int hashCode() {
            return Ordering.hash(node);
        }
    }

    private static final class Members extends AbstractMap<String, JsonNode> implements Wrapper {
        private final JsonNode node;

        Members(JsonNode node) {
            this.node = node;
        }

        @Override
        public JsonNode node() {
            return node;
        }

        @Override
        public Set<Map.Entry<String, JsonNode>> entrySet() {
            return node.properties();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return equal(node, other);
        }

        @Override
        public int hashCode() {
            return Ordering.hash(node);
        }
    }
}
