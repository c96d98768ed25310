package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import dev.remold.json.Ordering;
import dev.remold.json.Ranked;
import dev.remold.spi.DataException;

/** Python's equality and order: booleans are the numbers 0 and 1, and only like values have an order. */
public final class Comparison {
    private Comparison() {}

    /** Deep equality, where {@code 1}, {@code 1.0} and {@code true} are equal and key order is ignored. */
    public static boolean equal(JsonNode a, JsonNode b) {
        if (isNumeric(a) && isNumeric(b)) {
            return compare(a, b) == 0;
        }
        if (a.isMissingNode() || b.isMissingNode()) {
            return a.isMissingNode() && b.isMissingNode();
        }
        if (!a.isContainerNode() || a.getNodeType() != b.getNodeType() || a.size() != b.size()) {
            return Ordering.equal(a, b);
        }
        JsonObject object = a.isObject() ? JsonObject.of(a) : null;
        for (int i = 0, size = a.size(); i < size; i++) {
            JsonNode other = object == null ? b.get(i) : b.get(object.name(i));
            if (other == null || !equal(object == null ? a.path(i) : object.value(i), other)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Orders two numbers, two strings, or two arrays by their first unequal pair and then their length.
     *
     * @throws DataException for any other pair
     */
    public static int compare(JsonNode a, JsonNode b) {
        if (a.isTextual() && b.isTextual()) {
            return Ordering.compareText(a.textValue(), b.textValue());
        }
        if (isNumeric(a) && isNumeric(b)) {
            return Numbers.compare(Arithmetic.number(a, "a finite number"), Arithmetic.number(b, "a finite number"));
        }
        if (!a.isArray() || !b.isArray()) {
            throw new DataException(
                    "cannot compare " + Json.describe(a) + " with " + Json.describe(b),
                    "only two numbers, two strings or two arrays have an order");
        }
        for (int i = 0, shared = Math.min(a.size(), b.size()); i < shared; i++) {
            JsonNode left = a.path(i);
            JsonNode right = b.path(i);
            int order = !left.isArray() && equal(left, right) ? 0 : compare(left, right);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static boolean isNumeric(JsonNode value) {
        return value.isNumber() || value.isBoolean();
    }

    /** The elements in stable ascending order. */
    public static JsonArray sorted(JsonArray items) {
        return Ranked.sort(items, items, Comparison::compare);
    }

    /** The first least of one or more elements. */
    public static JsonNode min(JsonArray items) {
        return extreme(items, -1);
    }

    /** The first greatest of one or more elements. */
    public static JsonNode max(JsonArray items) {
        return extreme(items, 1);
    }

    private static JsonNode extreme(JsonArray items, int direction) {
        if (items.size() == 0) {
            throw new DataException("expected at least one item to find the " + (direction < 0 ? "least" : "greatest")
                    + ", found none");
        }
        JsonNode best = items.value(0);
        for (int i = 1; i < items.size(); i++) {
            if (Integer.signum(compare(items.value(i), best)) == direction) {
                best = items.value(i);
            }
        }
        return best;
    }
}
