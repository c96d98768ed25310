package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.Pointer;
import dev.remold.lang.jq.Source.Span;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A failure that {@code try} can catch. Its value is jq's own message, since programs can read it. */
final class JqError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient JsonNode value;
    private transient @Nullable Span span;
    private String pointer = "";
    private String help = "";

    JqError(JsonNode value) {
        super(null, null, false, false);
        this.value = value;
    }

    JqError(String message) {
        this(TextNode.valueOf(message));
    }

    /** As in {@code number (1) has no keys}. */
    static JqError about(JsonNode value, String complaint) {
        return new JqError(Texts.typed(value) + " " + complaint);
    }

    static JqError about(JsonNode first, JsonNode second, String complaint) {
        return about(first, "and " + Texts.typed(second) + " " + complaint);
    }

    JqError withHelp(String advice) {
        help = advice;
        return this;
    }

    /** Notes where in the program it happened, unless that is known. */
    JqError at(@Nullable Span where) {
        span = span == null ? where : span;
        return this;
    }

    /** Notes that it happened while this member or element was updated. */
    JqError under(String key) {
        pointer = "/" + Pointer.escape(key) + pointer;
        return this;
    }

    DataException uncaught() {
        String message = value.isTextual() ? value.textValue() : "the rule raised " + Json.describe(value);
        return new DataException((span == null ? Diagnostic.of(message) : span.diagnostic(message))
                .withPointer(pointer)
                .withHelp(help.isEmpty() ? "fix the value in an earlier rule, or handle it with if or try" : help));
    }
}
