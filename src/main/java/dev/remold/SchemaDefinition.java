package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.load.RuleTree;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Field types, which a {@link Database} gives to its columns. They convert no value, and other outputs ignore them. */
public final class SchemaDefinition extends Rules {
    private final RuleTree.Block rules;

    SchemaDefinition(RuleTree.Block rules) {
        this.rules = rules;
    }

    public static SchemaDefinition create() {
        return new SchemaDefinition(RuleTree.Block.empty("schema"));
    }

    /** Declares the type of the field at a JSON Pointer into the result. */
    public SchemaDefinition add(String pointer, String type) {
        JsonNode rule = JavaValues.texts("pointer", pointer, "type", type);
        return new SchemaDefinition(rules.append("rules", Environment.standard().compile("schemaRule", rule)));
    }

    /** The type for each pointer, in order and without the disabled ones. */
    public Map<String, String> types() {
        Map<String, String> types = new LinkedHashMap<>();
        for (RuleTree rule : rules.items("rules")) {
            if (!rule.json().has("disabled")) {
                types.put(
                        rule.json().path("pointer").asText(),
                        rule.json().path("type").asText());
            }
        }
        return Collections.unmodifiableMap(types);
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
