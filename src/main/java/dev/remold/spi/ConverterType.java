package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** What a value rule may name as its {@code transformer}. The schemas and the reference are derived from these. */
public interface ConverterType {
    /** What a rule writes as its {@code transformer}. */
    String name();

    /** Other names that a rule may use. */
    default List<String> aliases() {
        return List.of();
    }

    /** One or two sentences of Markdown. */
    String description();

    /** A worked example for the reference, which the tests run. */
    default Optional<Example> example() {
        return Optional.empty();
    }

    /** The JSON Schema of the rule's {@code options}. */
    default String optionsSchema() {
        return "{\"type\":\"object\",\"properties\":{},\"additionalProperties\":false}";
    }

    /**
     * Checks one rule's settings and makes its converter.
     *
     * @param args an array, empty when the rule has none
     * @param options an object that follows {@link #optionsSchema}, empty when the rule has none
     * @throws RuleException addressed under {@code args} or {@code options}
     */
    Converter create(JsonNode args, JsonNode options);

    /** Like {@link #create(JsonNode, JsonNode)}, for a converter that needs what the host lets rules see. */
    default Converter create(JsonNode args, JsonNode options, Host host) {
        return create(args, options);
    }
}
