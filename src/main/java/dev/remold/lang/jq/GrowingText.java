package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.StringNode;
import org.jspecify.annotations.Nullable;

/** A long string that shares its buffer with the one it was made from, so that adding to it again and again is linear. */
final class GrowingText extends StringNode {
    private static final long serialVersionUID = 1;
    private static final int SHORT = 1024;

    /** Only appended to, under its own lock. Each string sees its own prefix. */
    private final StringBuilder buffer;

    private final int length;
    private @Nullable String text;

    private GrowingText(StringBuilder buffer) {
        this.buffer = buffer;
        this.length = buffer.length();
    }

    static JsonNode concat(JsonNode first, String second) {
        if (first instanceof GrowingText growing) {
            synchronized (growing.buffer) {
                if (growing.buffer.length() == growing.length) {
                    return new GrowingText(growing.buffer.append(second));
                }
            }
        }
        String start = first.textValue();
        return start.length() < SHORT
                ? TextNode.valueOf(start.concat(second))
                : new GrowingText(new StringBuilder(start).append(second));
    }

    @Override
    public String textValue() {
        synchronized (buffer) {
            if (text == null) {
                text = buffer.substring(0, length);
            }
            return text;
        }
    }
}
