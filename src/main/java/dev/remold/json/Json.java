package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Everyday questions about a value, and JSON text in memory. */
public final class Json {
    private static final int SHOWN = 80;

    private Json() {}

    /** One of JSON's six types. A caller's tree may hold other nodes, which are refused. */
    public static JsonNodeType type(JsonNode node) {
        JsonNodeType type = node.getNodeType();
        if (type == JsonNodeType.POJO || type == JsonNodeType.BINARY || type == JsonNodeType.MISSING) {
            throw new DataException(
                    "expected a JSON value, found a " + node.getClass().getSimpleName(),
                    "put only objects, arrays, strings, numbers, booleans and nulls in the tree");
        }
        return type;
    }

    /** {@code null}, {@code boolean}, {@code number}, {@code string}, {@code array} or {@code object}. */
    public static String typeName(JsonNode node) {
        return switch (type(node)) {
            case BOOLEAN -> "boolean";
            case NUMBER -> "number";
            case STRING -> "string";
            case ARRAY -> "array";
            case OBJECT -> "object";
            default -> "null";
        };
    }

    /** Null, false, zero, and the empty string, array and object. jq and JMESPath have their own ideas. */
    public static boolean isFalsy(JsonNode node) {
        return switch (type(node)) {
            case BOOLEAN -> !node.booleanValue();
            case NUMBER -> Numbers.compare(node, IntNode.valueOf(0)) == 0;
            case STRING ->
                node instanceof LazyText lazy
                        ? lazy.end - lazy.start == 2
                        : node.textValue().isEmpty();
            default -> node.isEmpty();
        };
    }

    /** Whether the value is an array whose first element is an object. */
    public static boolean isArrayOfObjects(JsonNode node) {
        return node.isArray() && node.path(0).isObject();
    }

    /** Whether a string starts with the prefix. */
    public static boolean startsWith(JsonNode text, String prefix) {
        return text instanceof LazyText lazy
                ? lazy.startsWith(prefix)
                : text.textValue().startsWith(prefix);
    }

    /** A string is itself, a number has its text form, and anything else is its compact JSON. */
    public static String textForm(JsonNode node) {
        return node.isTextual() ? node.textValue() : node.isNumber() ? Numbers.textForm(node) : write(node);
    }

    /** For messages: {@code the string "12,50 EUR"}, shortened. */
    public static String describe(JsonNode node) {
        return node.isNull() ? "null" : "the " + typeName(node) + " " + shorten(node, SHOWN);
    }

    /** The start of the value's compact JSON, for messages. Takes little time even for a huge value. */
    public static String shorten(JsonNode node, int codePoints) {
        StringBuilder text = new StringBuilder();
        appendStart(node, text, codePoints * 2);
        return text.codePointCount(0, text.length()) <= codePoints
                ? text.toString()
                : text.substring(0, text.offsetByCodePoints(0, codePoints)) + "...";
    }

    private static void appendStart(JsonNode node, StringBuilder text, int enough) {
        if (node.isContainerNode()) {
            JsonObject object = node.isObject() ? JsonObject.of(node) : null;
            text.append(object == null ? '[' : '{');
            for (int i = 0; i < node.size() && text.length() <= enough; i++) {
                text.append(i == 0 ? "" : ",");
                if (object != null) {
                    appendStart(TextNode.valueOf(object.name(i)), text, enough);
                    text.append(':');
                }
                appendStart(object == null ? node.get(i) : object.value(i), text, enough);
            }
            text.append(object == null ? ']' : '}');
        } else if (node.isTextual()) {
            String start =
                    node.textValue().substring(0, Math.min(node.textValue().length(), enough));
            // The round trip replaces half a surrogate pair, which cannot be written.
            text.append(write(TextNode.valueOf(new String(start.getBytes(UTF_8), UTF_8))));
        } else {
            text.append(node.isNumber() && Numbers.isFinite(node) ? write(node) : node.asText());
        }
    }

    /** Compact JSON. */
    public static String write(JsonNode node) {
        return new String(toBytes(node), UTF_8);
    }

    /** JSON indented by two spaces. */
    public static String writePretty(JsonNode node) {
        JsonWriter writer = new JsonWriter(Nesting.limit());
        writer.writePretty(node, 0);
        return new String(writer.buffer(), 0, writer.size(), UTF_8);
    }

    public static byte[] toBytes(JsonNode node) {
        JsonWriter writer = new JsonWriter(Nesting.limit());
        writer.write(node);
        return Arrays.copyOf(writer.buffer(), writer.size());
    }

    /**
     * Reads exactly one value, keeping the text of its numbers.
     *
     * @throws DataException when the text is anything else
     */
    public static JsonNode parse(String text) {
        return parse(text.getBytes(UTF_8), Nesting.limit());
    }

    /** Like {@link #parse(String)}, for bytes that should be UTF-8. */
    public static JsonNode parse(byte[] text, int maxDepth) {
        return parse(text, maxDepth, true).value(0);
    }

    /** Reads a file that is packed beside a class. */
    public static JsonNode resource(Class<?> owner, String name) {
        return parse(Resources.text(owner, name));
    }

    /** Reads any number of values, one after another. */
    public static JsonArray parseAll(String text) {
        return parse(text.getBytes(UTF_8), Nesting.limit(), false);
    }

    private static JsonArray parse(byte[] encoded, int maxDepth, boolean exactlyOne) {
        byte[] bytes = Arrays.copyOf(encoded, encoded.length + JsonScanner.PADDING);
        JsonScanner scanner = JsonScanner.withKeysOfThread(maxDepth, encoded.length);
        scanner.reset(bytes);
        List<JsonNode> values = new ArrayList<>(1);
        try {
            for (int at = scanner.skipSpace(0); at < encoded.length || (exactlyOne && values.isEmpty()); ) {
                if (exactlyOne && !values.isEmpty()) {
                    throw new SyntaxFault("the end of the text", at);
                }
                int value = scanner.scan(at, 0);
                values.add(scanner.node(value));
                at = scanner.skipSpace(scanner.end(value));
            }
            return JsonArray.copyOf(values);
        } catch (SyntaxFault fault) {
            throw new DataException(fault.describe(bytes, encoded.length));
        }
    }
}
