package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.Arrays;

/** Equality and order of JSON values. Numbers go by exact value, strings by code point, and key order is ignored. */
public final class Ordering {
    private Ordering() {}

    public static boolean equal(JsonNode a, JsonNode b) {
        JsonNodeType type = Json.type(a);
        if (type != Json.type(b)) {
            return false;
        }
        return switch (type) {
            case STRING -> Json.startsWith(a, b.textValue()) && a.textValue().equals(b.textValue());
            case NUMBER -> Numbers.compare(a, b) == 0;
            case BOOLEAN -> a.booleanValue() == b.booleanValue();
            case ARRAY -> a.size() == b.size() && equalElements(JsonArray.of(a), JsonArray.of(b));
            case OBJECT -> a.size() == b.size() && equalMembers(JsonObject.of(a), b);
            default -> true;
        };
    }

    private static boolean equalElements(JsonArray a, JsonArray b) {
        for (int i = 0; i < a.size(); i++) {
            if (!equal(a.value(i), b.value(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean equalMembers(JsonObject a, JsonNode b) {
        for (int i = 0; i < a.size(); i++) {
            JsonNode other = b.get(a.name(i));
            if (other == null || !equal(a.value(i), other)) {
                return false;
            }
        }
        return true;
    }

    /** A hash that agrees with {@link #equal}. */
    public static int hash(JsonNode node) {
        int hash = 0;
        switch (Json.type(node)) {
            case STRING -> hash = node.textValue().hashCode();
            case NUMBER -> hash = Double.hashCode(Numbers.toDouble(node) + 0.0);
            case BOOLEAN -> hash = Boolean.hashCode(node.booleanValue());
            case ARRAY -> {
                JsonArray array = JsonArray.of(node);
                for (int i = 0; i < array.size(); i++) {
                    hash = hash * 92821 + hash(array.value(i)) + 1;
                }
            }
            case OBJECT -> {
                JsonObject object = JsonObject.of(node);
                for (int i = 0; i < object.size(); i++) {
                    hash += (object.name(i).hashCode() | 1) * (hash(object.value(i)) + 1);
                }
            }
            default -> {}
        }
        return hash;
    }

    /** jq's total order: null, false, true, numbers, strings, arrays, objects. */
    public static int compare(JsonNode a, JsonNode b) {
        JsonNodeType type = Json.type(a);
        if (type != Json.type(b)) {
            return Integer.compare(rank(type), rank(Json.type(b)));
        }
        return switch (type) {
            case STRING -> compareText(a.textValue(), b.textValue());
            case NUMBER -> Numbers.compare(a, b);
            case BOOLEAN -> Boolean.compare(a.booleanValue(), b.booleanValue());
            case ARRAY -> compareArrays(JsonArray.of(a), JsonArray.of(b));
            case OBJECT -> compareObjects(JsonObject.of(a), JsonObject.of(b));
            default -> 0;
        };
    }

    private static int rank(JsonNodeType type) {
        return switch (type) {
            case BOOLEAN -> 1;
            case NUMBER -> 2;
            case STRING -> 3;
            case ARRAY -> 4;
            case OBJECT -> 5;
            default -> 0;
        };
    }

    private static int compareArrays(JsonArray a, JsonArray b) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            int order = compare(a.value(i), b.value(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static int compareObjects(JsonObject a, JsonObject b) {
        String[] names = sortedNames(a);
        int order = Arrays.compare(names, sortedNames(b), Ordering::compareText);
        for (int i = 0; order == 0 && i < names.length; i++) {
            order = compare(a.path(names[i]), b.path(names[i]));
        }
        return order;
    }

    public static String[] sortedNames(JsonObject object) {
        String[] names = object.names();
        Arrays.sort(names, Ordering::compareText);
        return names;
    }

    /** Orders by code point, where {@code String.compareTo} would put an emoji before U+FFFD. */
    public static int compareText(String a, String b) {
        for (int i = 0, shared = Math.min(a.length(), b.length()); i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }
}
