package dev.remold.lang;

import com.fasterxml.jackson.databind.JsonNode;

/** What becomes of a query's outputs. */
public enum Outputs {
    /** The first is the result, and a later one that is not null is an error. */
    ONE,
    FIRST,
    /** The result is the array of them all. */
    ALL;

    public static final String ADVICE =
            "add \"outputs: all\" to the rule for an array of them all, or \"outputs: first\"";

    /** What a rule's {@code outputs} setting says. */
    public static Outputs of(JsonNode settings) {
        return switch (settings.path("outputs").asText()) {
            case "all" -> ALL;
            case "first" -> FIRST;
            default -> ONE;
        };
    }
}
