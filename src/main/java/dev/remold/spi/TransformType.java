package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/**
 * A kind of {@link Transform}, which a {@code pre} or {@code post} rule names as its {@code type} or {@code
 * transform_type}. It is found by {@link java.util.ServiceLoader}, or added with {@code Environment.withTransform}.
 *
 * <p>On loading, Remold applies the {@link #aliases}, fills in the defaults of the {@link #schema} and checks the
 * result. If it fits, {@link #clean} is called, and if that gives no error, {@link #create}.
 */
public interface TransformType {
    /** What a rule writes as its {@code type}. */
    String name();

    /** One or two sentences, for {@code remold list}. */
    String description();

    /**
     * The JSON Schema of the settings. {@code transform_type}, {@code transform_name} and {@code filter_stream} need
     * not be declared. Any other key that it does not name is a mistake, unless it says otherwise.
     */
    String schema();

    /** Other spellings of settings, each with the setting that it stands for. Using one gives a warning. */
    default Map<String, String> aliases() {
        return Map.of();
    }

    /**
     * The checks that a schema cannot express.
     *
     * @param config the rule's settings and the three common keys; {@link #create} gets it as this method leaves it
     * @param root the {@code settings} of the rule file, overridden by the environment's variables; read-only
     */
    default List<Message> clean(ObjectNode config, JsonNode root) {
        return List.of();
    }

    /** Makes the transform of one rule, which then serves every run of that rule. */
    Transform create(JsonNode config, JsonNode root);

    /** Which rows {@link Transform#process} gets together. */
    Batching batching();
}
