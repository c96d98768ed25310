package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** What a {@code pre} or {@code post} rule may name as its {@code type}. */
public interface StepType {
    /** What a rule writes as its {@code type}. */
    String name();

    /** One or two sentences of Markdown. */
    String description();

    /** A worked example for the reference, which the tests run. */
    default Optional<Example> example() {
        return Optional.empty();
    }

    /** The JSON Schema of an object with the rule's keys other than {@code type} and {@code disabled}. */
    String schema();

    /**
     * Checks one rule and compiles it to the steps that, run in order, give its result.
     *
     * @param settings an object with the keys and types that {@link #schema} asks for, and its defaults
     * @throws RuleException with every mistake, each addressed by its path in the settings
     */
    List<Step> compile(JsonNode settings, Host host);
}
