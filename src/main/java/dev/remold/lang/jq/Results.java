package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.json.Trees;

/** The numbers that jq computes, and what becomes of those that JSON lacks. */
final class Results {
    /**
     * Whether any program has yet computed NaN or an infinity. Results never depend on it: until it is set, it only
     * spares the search for them in every result.
     */
    private static volatile boolean nonFiniteExists;

    private Results() {}

    /** A whole number is an integer if it fits 64 bits. */
    static JsonNode of(double value) {
        long whole = (long) value;
        if ((double) whole == value && Math.abs(value) < 0x1p63) {
            return new LongNode(whole);
        }
        if (!Double.isFinite(value)) {
            nonFiniteExists = true;
        }
        return new DoubleNode(value);
    }

    static void expectNonFinite() {
        nonFiniteExists = true;
    }

    static boolean isNan(JsonNode value) {
        return value instanceof DoubleNode && Double.isNaN(value.doubleValue());
    }

    /** Whether NaN is anywhere in the value, which makes it differ from itself. */
    static boolean holdsNan(JsonNode value) {
        return holdsNan(value, 0);
    }

    private static boolean holdsNan(JsonNode value, int level) {
        if (!nonFiniteExists || isNan(value)) {
            return nonFiniteExists;
        }
        for (JsonNode child : Trees.mayHold(value, JsonNodeType.NUMBER, level) ? value : JsonArray.empty()) {
            if (holdsNan(child, level + 1)) {
                return true;
            }
        }
        return false;
    }

    /** The value as jq would write it: null for NaN, and the largest double for an infinity. */
    static JsonNode finite(JsonNode value) {
        return nonFiniteExists ? Trees.mapNumbers(value, Results::finiteNumber) : value;
    }

    static JsonNode finiteNumber(JsonNode number) {
        if (Numbers.isFinite(number)) {
            return number;
        }
        return isNan(number)
                ? NullNode.instance
                : new DoubleNode(Math.copySign(Double.MAX_VALUE, number.doubleValue()));
    }
}
