package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.step.sifter.SchemaFiles.Located;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A schema and all that it refers to, as one document of draft 2020-12 with only the keywords that check something. So
 * the validator needs no files, and ids, formats and unknown keywords play no part.
 */
final class SchemaBundle {
    private static final String PREFIX = "#/$defs/";
    private static final Set<String> PLAIN = words("type enum const multipleOf maximum exclusiveMaximum minimum"
            + " exclusiveMinimum maxLength minLength pattern maxItems minItems uniqueItems maxContains minContains"
            + " maxProperties minProperties required dependentRequired");
    private static final Set<String> WITH_NAMED_SCHEMAS = words("properties patternProperties dependentSchemas");
    private static final Set<String> WITH_SCHEMAS = words("items prefixItems unevaluatedItems contains not if then else"
            + " additionalProperties unevaluatedProperties propertyNames allOf anyOf oneOf");

    private final SchemaFiles files;
    private final IdentityHashMap<JsonNode, Integer> numbers = new IdentityHashMap<>();
    private final List<Located> sources = new ArrayList<>();
    private final ObjectNode definitions = JsonNodeFactory.instance.objectNode();

    SchemaBundle(SchemaFiles files, Located root) {
        this.files = files;
        refer(root);
        for (int i = 0; i < sources.size(); i++) {
            definitions.set(Integer.toString(i), copy(sources.get(i)));
        }
        for (JsonNode each : definitions) {
            JsonNode at = each;
            for (int hops = 0; at.has("$ref"); at = target(at)) {
                if (++hops > sources.size()) {
                    throw new RuleException("the $refs from " + root.file() + " go round in a circle");
                }
            }
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    JsonNode root() {
        return definitions.path("0");
    }

    /** What a part's {@code $ref} leads to. */
    JsonNode target(JsonNode part) {
        return definitions.path(part.path("$ref").asText().substring(PREFIX.length()));
    }

    /** A whole schema that checks what this part does. */
    JsonNode document(JsonNode part) {
        ObjectNode document = JsonNodeFactory.instance.objectNode();
        document.set("$defs", definitions);
        document.putArray("allOf").add(part);
        return document;
    }

    /** The file that a mistake at this path of a {@link #document} comes from. */
    Path fileAt(List<Object> path) {
        boolean defined = path.size() > 1 && path.get(0).equals("$defs");
        return sources.get(defined ? Integer.parseInt(path.get(1).toString()) : 0)
                .file();
    }

    private String refer(Located target) {
        if (numbers.putIfAbsent(target.schema(), sources.size()) == null) {
            sources.add(target);
        }
        return PREFIX + numbers.get(target.schema());
    }

    private JsonNode copy(Located from) {
        JsonNode schema = from.schema();
        if (schema.isArray()) {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            schema.forEach(item -> list.add(copy(from.at(item))));
            return list;
        }
        if (!schema.isObject()) {
            return schema;
        }
        ObjectNode copy = JsonNodeFactory.instance.objectNode();
        if (schema.has("$ref")) {
            copy.put("$ref", refer(files.resolve(from)));
            if (from.document().path("$schema").asText().contains("/draft-0")) {
                return copy; // Up to draft 7, nothing counts beside a $ref.
            }
        } else if (schema.has("$dynamicRef") || schema.has("$recursiveRef")) {
            throw new RuleException(Diagnostic.of(from.file() + " has a dynamic reference, which is not supported")
                    .withHelp("use $ref"));
        }
        modern((ObjectNode) schema).forEachEntry((key, value) -> {
            if (WITH_NAMED_SCHEMAS.contains(key) && value.isObject()) {
                ObjectNode named = copy.putObject(key);
                value.forEachEntry((name, inner) -> named.set(name, copy(from.at(inner))));
            } else if (WITH_SCHEMAS.contains(key)) {
                copy.set(key, copy(from.at(value)));
            } else if (PLAIN.contains(key) || WITH_NAMED_SCHEMAS.contains(key)) {
                copy.set(key, value);
            }
        });
        return copy;
    }

    /** Respells the keywords of earlier drafts. */
    private static ObjectNode modern(ObjectNode written) {
        ObjectNode schema = written.objectNode().setAll(written);
        if (written.path("items").isArray()) {
            schema.set("prefixItems", written.get("items"));
            schema.set("items", written.has("additionalItems") ? written.get("additionalItems") : BooleanNode.TRUE);
        }
        Map.of("exclusiveMinimum", "minimum", "exclusiveMaximum", "maximum").forEach((exclusive, bound) -> {
            if (written.path(exclusive).isBoolean()) {
                schema.remove(exclusive);
                if (written.path(exclusive).booleanValue() && written.has(bound)) {
                    schema.set(exclusive, schema.remove(bound));
                }
            }
        });
        written.path("dependencies")
                .forEachEntry((name, need) -> schema.withObjectProperty(
                                need.isArray() ? "dependentRequired" : "dependentSchemas")
                        .set(name, need));
        return schema;
    }
}
