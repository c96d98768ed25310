package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import org.jspecify.annotations.Nullable;

/** Reads short numbers straight from a string, making nothing but the result. */
final class PlainNumbers {
    /** With no more digits than this, the integer and the power of ten are exact, and their quotient rounds right. */
    private static final int MAX_LENGTH = 15;

    private PlainNumbers() {}

    /** Digits with an optional minus and, for a float, one point. Null for all else. */
    static @Nullable JsonNode read(String text, boolean asFloat) {
        int length = text.length();
        if (length == 0 || length > MAX_LENGTH) {
            return null;
        }
        int first = text.charAt(0) == '-' ? 1 : 0;
        long digits = 0;
        long scale = 0;
        for (int at = first; at < length; at++) {
            char next = text.charAt(at);
            if (next >= '0' && next <= '9') {
                digits = digits * 10 + (next - '0');
                scale *= 10;
            } else if (next == '.' && asFloat && scale == 0 && at > first) {
                scale = 1;
            } else {
                return null;
            }
        }
        if (first > 0 && digits == 0) {
            return null;
        }
        digits = first > 0 ? -digits : digits;
        return asFloat ? new DoubleNode((double) digits / (double) Math.max(1, scale)) : new LongNode(digits);
    }
}
