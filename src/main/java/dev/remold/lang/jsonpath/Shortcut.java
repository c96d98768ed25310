package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Members;
import dev.remold.json.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers a filter where no rule of Jayway's own comes into it: a member's number against a number, or its string
 * against a string. Most filters are no more than that, and Jayway is slow to load and to warm up.
 */
@FunctionalInterface
interface Shortcut {
    Shortcut NONE = record -> null;

    /** Null when only Jayway can tell. */
    @Nullable
    Boolean test(JsonNode record);

    static Shortcut comparing(List<String> keys, String operator, JsonNode constant) {
        int orders = orders(operator);
        boolean isEquality = operator.equals("==") || operator.equals("!=");
        if (orders == 0 || !(constant.isNumber() || (constant.isTextual() && isEquality))) {
            return NONE;
        }
        String[] path = keys.toArray(new String[0]);
        return record -> {
            JsonNode value = Members.at(record, path);
            if (value == null
                    || value.getNodeType() != constant.getNodeType()
                    || (value.isNumber() && !Numbers.isFinite(value))) {
                return null;
            }
            int order = value.isNumber()
                    ? Numbers.compare(value, constant)
                    : value.textValue().compareTo(constant.textValue());
            return (orders & (order < 0 ? 0b100 : order == 0 ? 0b010 : 0b001)) != 0;
        };
    }

    /** A bit each for less, equal and greater. */
    private static int orders(String operator) {
        return switch (operator) {
            case "<" -> 0b100;
            case "<=" -> 0b110;
            case "==" -> 0b010;
            case "!=" -> 0b101;
            case ">=" -> 0b011;
            case ">" -> 0b001;
            default -> 0;
        };
    }

    default Shortcut negated() {
        return equals(NONE)
                ? NONE
                : record -> {
                    Boolean passes = test(record);
                    return passes == null ? null : !passes;
                };
    }

    /** The parts joined by {@code ||} if {@code decisive} is true, and by {@code &&} if it is false. */
    static Shortcut joined(List<Shortcut> parts, boolean decisive) {
        return parts.contains(NONE)
                ? NONE
                : record -> {
                    for (Shortcut part : parts) {
                        Boolean passes = part.test(record);
                        if (passes == null || passes == decisive) {
                            return passes;
                        }
                    }
                    return !decisive;
                };
    }
}
