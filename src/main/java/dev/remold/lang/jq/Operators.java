package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.json.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Arithmetic and comparison. Integers stay exact within 64 bits, and go on as doubles beyond. */
final class Operators {
    private static final int LONGEST_REPEAT = 1 << 30;

    private Operators() {}

    static BinaryOperator<JsonNode> named(String symbol) {
        return switch (symbol) {
            case "+" -> Operators::add;
            case "-" -> Operators::subtract;
            case "*" -> Operators::multiply;
            case "/" -> Operators::divide;
            case "%" -> Operators::remainder;
            case "==" -> (a, b) -> BooleanNode.valueOf(equal(a, b));
            case "!=" -> (a, b) -> BooleanNode.valueOf(!equal(a, b));
            case "<" -> (a, b) -> BooleanNode.valueOf(compare(a, b) < 0);
            case "<=" -> (a, b) -> BooleanNode.valueOf(compare(a, b) <= 0);
            case ">" -> (a, b) -> BooleanNode.valueOf(compare(a, b) > 0);
            case ">=" -> (a, b) -> BooleanNode.valueOf(compare(a, b) >= 0);
            default -> throw new IllegalArgumentException(symbol);
        };
    }

    /** Cheaper than asking the node. */
    private static boolean isNumber(JsonNode value) {
        return value instanceof NumericNode;
    }

    static boolean equal(JsonNode a, JsonNode b) {
        return Ordering.equal(a, b) && !Results.holdsNan(a);
    }

    /** NaN is below everything, itself included. */
    static int compare(JsonNode a, JsonNode b) {
        int order = Ordering.compare(a, b);
        return order == 0 && Results.holdsNan(a) ? -1 : order;
    }

    static JsonNode add(JsonNode a, JsonNode b) {
        if (isNumber(a) && isNumber(b)) {
            if (Numbers.isLong(a) && Numbers.isLong(b)) {
                long sum = a.longValue() + b.longValue();
                if (((a.longValue() ^ sum) & (b.longValue() ^ sum)) >= 0) {
                    return new LongNode(sum);
                }
            }
            return beyondLong(a, b, Numbers.toDouble(a) + Numbers.toDouble(b));
        }
        if (a.isNull() || b.isNull()) {
            return a.isNull() ? b : a;
        }
        if (a.isTextual() && b.isTextual()) {
            return GrowingText.concat(a, b.textValue());
        }
        if (a.isArray() && b.isArray()) {
            return JsonArray.of(a).concat(JsonArray.of(b));
        }
        if (a.isObject() && b.isObject()) {
            return merge(JsonObject.of(a), JsonObject.of(b), false);
        }
        throw JqError.about(a, b, "cannot be added");
    }

    /** The result of two integers that overflowed stays a float, although rounding may bring it back into range. */
    private static JsonNode beyondLong(JsonNode a, JsonNode b, double result) {
        return Numbers.isLong(a) && Numbers.isLong(b) ? new DoubleNode(result) : Results.of(result);
    }

    private static JsonNode merge(JsonObject base, JsonObject more, boolean deep) {
        JsonObject merged = base;
        for (int i = 0; i < more.size(); i++) {
            JsonNode value = more.value(i);
            JsonNode old = deep && value.isObject() ? base.get(more.name(i)) : null;
            merged = merged.with(
                    more.name(i),
                    old != null && old.isObject() ? merge(JsonObject.of(old), JsonObject.of(value), true) : value);
        }
        return merged;
    }

    static JsonNode subtract(JsonNode a, JsonNode b) {
        if (isNumber(a) && isNumber(b)) {
            if (Numbers.isLong(a) && Numbers.isLong(b)) {
                long difference = a.longValue() - b.longValue();
                if (((a.longValue() ^ b.longValue()) & (a.longValue() ^ difference)) >= 0) {
                    return new LongNode(difference);
                }
            }
            return beyondLong(a, b, Numbers.toDouble(a) - Numbers.toDouble(b));
        }
        if (!a.isArray() || !b.isArray()) {
            throw JqError.about(a, b, "cannot be subtracted");
        }
        Set<JsonNode> unwanted = new TreeSet<>(Ordering::compare);
        unwanted.addAll(JsonArray.of(b).asList());
        List<JsonNode> kept = new ArrayList<>(JsonArray.of(a).asList());
        kept.removeIf(element -> unwanted.contains(element) && !Results.holdsNan(element));
        return JsonArray.copyOf(kept);
    }

    private static JsonNode multiply(JsonNode a, JsonNode b) {
        if (isNumber(a) && isNumber(b)) {
            if (Numbers.isLong(a) && Numbers.isLong(b)) {
                long product = a.longValue() * b.longValue();
                if (Math.multiplyHigh(a.longValue(), b.longValue()) == product >> 63) {
                    return new LongNode(product);
                }
            }
            return beyondLong(a, b, Numbers.toDouble(a) * Numbers.toDouble(b));
        }
        if ((a.isTextual() && isNumber(b)) || (isNumber(a) && b.isTextual())) {
            return a.isTextual() ? repeat(a.textValue(), b.doubleValue()) : repeat(b.textValue(), a.doubleValue());
        }
        if (a.isObject() && b.isObject()) {
            return merge(JsonObject.of(a), JsonObject.of(b), true);
        }
        throw JqError.about(a, b, "cannot be multiplied");
    }

    private static JsonNode repeat(String text, double times) {
        if (times < 0 || Double.isNaN(times)) {
            return NullNode.instance;
        }
        if ((long) text.length() * (int) times >= LONGEST_REPEAT) {
            throw new JqError("Repeat string result too long");
        }
        return TextNode.valueOf(text.repeat((int) times));
    }

    private static JsonNode divide(JsonNode a, JsonNode b) {
        if (!isNumber(a) || !isNumber(b)) {
            if (a.isTextual() && b.isTextual()) {
                return Strings.split(a, b);
            }
            throw JqError.about(a, b, "cannot be divided");
        }
        double divisor = Numbers.toDouble(b);
        if (divisor == 0) {
            throw JqError.about(a, b, "cannot be divided because the divisor is zero");
        }
        if (Numbers.isLong(a) && Numbers.isLong(b) && a.longValue() % b.longValue() == 0) {
            return divisor == -1 ? multiply(a, b) : new LongNode(a.longValue() / b.longValue());
        }
        return Results.of(Numbers.toDouble(a) / divisor);
    }

    private static JsonNode remainder(JsonNode a, JsonNode b) {
        if (!isNumber(a) || !isNumber(b)) {
            throw JqError.about(a, b, "cannot be divided (remainder)");
        }
        if (Results.isNan(a) || Results.isNan(b)) {
            return Results.isNan(a) ? a : b;
        }
        if (saturated(b) == 0) {
            throw JqError.about(a, b, "cannot be divided (remainder) because the divisor is zero");
        }
        if (a.isIntegralNumber() && b.isIntegralNumber() && !(Numbers.isLong(a) && Numbers.isLong(b))) {
            return Numbers.of(a.bigIntegerValue().remainder(b.bigIntegerValue()));
        }
        return new LongNode(saturated(a) % saturated(b));
    }

    private static long saturated(JsonNode number) {
        return Numbers.isLong(number) ? number.longValue() : (long) number.doubleValue();
    }

    /** Keeps every digit, as the sign is all that changes. */
    static JsonNode negate(JsonNode value) {
        if (!value.isNumber()) {
            throw JqError.about(value, "cannot be negated");
        }
        if (value.isIntegralNumber()) {
            return Numbers.of(value.bigIntegerValue().negate());
        }
        if (!Numbers.isFinite(value)
                || (value.isDouble() && (value.doubleValue() % 1 != 0 || Math.abs(value.doubleValue()) >= 0x1p63))) {
            return Results.of(-value.doubleValue());
        }
        String literal = Json.write(value);
        if (literal.startsWith("-")) {
            return NumberLiteral.of(literal.substring(1));
        }
        return Numbers.decimal(value).signum() == 0 ? value : NumberLiteral.of("-" + literal);
    }
}
