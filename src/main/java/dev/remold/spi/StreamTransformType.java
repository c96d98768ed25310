package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;

/** A rule type that is a {@link StreamTransform}. A plug-in lists it in {@code META-INF/services}. */
public interface StreamTransformType {
    /** What a rule writes as its {@code type}. */
    String name();

    /** One or two sentences of Markdown. */
    default String description() {
        return "Transforms a stream of records.";
    }

    /** The JSON Schema of an object with the rule's keys other than {@code type} and {@code disabled}. */
    default String schema() {
        return "{\"type\": \"object\", \"properties\": {}, \"additionalProperties\": false}";
    }

    /**
     * Makes the transform of one rule.
     *
     * @throws RuleException with every mistake, each addressed by its path in the settings
     */
    StreamTransform create(JsonNode settings);
}
