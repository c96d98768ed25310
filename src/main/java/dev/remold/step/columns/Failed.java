package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.StringNode;

/** A value that a cast refused. It travels on as its text, so that a later stage can repair it. */
final class Failed extends StringNode {
    private static final long serialVersionUID = 1;

    private final String text;

    final String reason;

    Failed(JsonNode value, String reason) {
        this.text = value.isNumber() ? value.asText() : Json.textForm(value);
        this.reason = reason;
    }

    /** Says that the value that this was made of is not of the type, and why. */
    String describe(JsonNode value, Datatype type) {
        return "cannot cast " + Json.describe(value) + " to " + type.label() + ": " + reason;
    }

    @Override
    public String textValue() {
        return text;
    }
}
