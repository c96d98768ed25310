package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Copies of values that outlive what they were made from. */
public final class Trees {
    private Trees() {}

    /** The same value, with nothing left in it that stands on a scanner's buffer. */
    public static JsonNode detach(JsonNode node) {
        if (node instanceof LazyObject object) {
            return object.tape.recycled ? new LazyObject(object.tape.copy(object.at), 0) : node;
        }
        if (node instanceof LazyArray array) {
            return array.tape.recycled ? new LazyArray(array.tape.copy(array.at), 0) : node;
        }
        if (node instanceof EditedObject edited) {
            return new EditedObject(edited, (LazyObject) detach(edited.base));
        }
        if (node instanceof Patch) {
            return detach(Patch.settle(node));
        }
        if (node instanceof LazyText text) {
            return TextNode.valueOf(text.textValue());
        }
        if (node instanceof NumberLiteral literal) {
            return literal.copy();
        }
        if (node.isObject()) {
            JsonObject object = JsonObject.of(node);
            return object.withValues(detachAll(object.valueArray()));
        }
        return node.isArray() && !JsonArray.isStored(node) ? JsonArray.wrap(detachAll(JsonArray.of(node))) : node;
    }

    private static JsonNode[] detachAll(JsonArray array) {
        JsonNode[] values = array.toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = detach(values[i]);
        }
        return values;
    }

    /**
     * A tree of Jackson's own classes that shares no container with anything. Numbers get the class that Jackson's
     * reader would give them, except that a float whose digits a double would lose is a {@code DecimalNode}.
     */
    public static JsonNode plain(JsonNode node) {
        return node instanceof TextNode || node instanceof IntNode ? node : plainCopy(node);
    }

    private static JsonNode plainCopy(JsonNode node) {
        return switch (Json.type(node)) {
            case OBJECT -> plainObject(node);
            case ARRAY -> plainArray(node instanceof ArrayNode ? node : JsonArray.of(node));
            case STRING -> TextNode.valueOf(node.textValue());
            case NUMBER -> plainNumber(node);
            default -> node;
        };
    }

    private static JsonNode plainObject(JsonNode node) {
        if (node instanceof ObjectNode own && own.size() <= SmallMap.MAX_SIZE) {
            SmallMap members = new SmallMap(own.size());
            for (Map.Entry<String, JsonNode> member : own.properties()) {
                members.add(member.getKey(), plain(member.getValue()));
            }
            return new ObjectNode(JsonNodeFactory.instance, members);
        }
        JsonObject object = JsonObject.of(node);
        int size = object.size();
        if (size > SmallMap.MAX_SIZE) {
            Map<String, JsonNode> members = new LinkedHashMap<>(size * 4 / 3 + 1);
            for (int i = 0; i < size; i++) {
                members.put(object.name(i), plain(object.value(i)));
            }
            return new ObjectNode(JsonNodeFactory.instance, members);
        }
        SmallMap members = new SmallMap(size);
        for (int i = 0; i < size; i++) {
            members.add(object.name(i), plain(object.value(i)));
        }
        return new ObjectNode(JsonNodeFactory.instance, members);
    }

    private static JsonNode plainArray(JsonNode array) {
        ArrayNode copy = new ArrayNode(JsonNodeFactory.instance, array.size());
        for (int i = 0; i < array.size(); i++) {
            copy.add(plain(array.get(i)));
        }
        return copy;
    }

    private static JsonNode plainNumber(JsonNode number) {
        if (number instanceof LongNode) {
            return number.canConvertToInt() ? IntNode.valueOf(number.intValue()) : number;
        }
        if (!(number instanceof NumberLiteral)) {
            return number;
        }
        if (number.isIntegralNumber()) {
            return plainNumber(Numbers.of(number.bigIntegerValue()));
        }
        return Numbers.fitsDouble(number)
                ? DoubleNode.valueOf(number.doubleValue())
                : DecimalNode.valueOf(number.decimalValue());
    }

    /** Whether writing the value and scanning it again gives nodes that nothing can tell from these. */
    public static boolean survivesText(JsonNode node) {
        if (node instanceof LazyObject || node instanceof LazyText || node instanceof LazyArray) {
            return true;
        }
        if (node instanceof EditedObject edited) {
            return edited.survivesText();
        }
        if (!node.isContainerNode()) {
            return node instanceof TextNode
                    || node instanceof NumberLiteral
                    || node.isIntegralNumber()
                    || node.isBoolean()
                    || node.isNull();
        }
        for (JsonNode child : node) {
            if (!survivesText(child)) {
                return false;
            }
        }
        return true;
    }

    /**
     * False when it is cheap to tell that no value of this type is inside the node, at any depth.
     *
     * @param level how far the caller's walk has descended; see {@link Children#SEARCHED_LEVELS}
     */
    public static boolean mayHold(JsonNode node, JsonNodeType type, int level) {
        if (level >= Children.SEARCHED_LEVELS) {
            return node.isContainerNode();
        }
        if (node instanceof LazyObject object) {
            return object.tape.holds(object.at, type);
        }
        return node instanceof LazyArray array ? array.tape.holds(array.at, type) : node.isContainerNode();
    }

    /** The same value with each number replaced. */
    public static JsonNode mapNumbers(JsonNode node, UnaryOperator<JsonNode> change) {
        return mapNumbers(node, change, 0);
    }

    private static JsonNode mapNumbers(JsonNode node, UnaryOperator<JsonNode> change, int level) {
        if (!mayHold(node, JsonNodeType.NUMBER, level)) {
            return node.isNumber() ? change.apply(node) : node;
        }
        JsonObject object = node.isObject() ? JsonObject.of(node) : null;
        JsonNode[] values = (object == null ? JsonArray.of(node) : object.valueArray()).toArray();
        for (int i = 0; i < values.length; i++) {
            values[i] = mapNumbers(values[i], change, level + 1);
        }
        return object == null ? JsonArray.wrap(values) : object.withValues(values);
    }
}
