package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the rule of a user's transform was compiled with.
 *
 * @param settings the root settings of its file
 * @param warnings what its type had to say, short of an error
 */
public record TransformRule(Registry registry, JsonObject settings, List<Diagnostic> warnings) {
    /** Whether a pre or post rule is a transform's, in either of its spellings. */
    static boolean isOne(Setting setting, Registry registry) {
        return setting.get(TransformStepType.TYPE) != null
                || (setting.node.get("type") instanceof YamlNode.Scalar name
                        && registry.stepType(name.text()) instanceof TransformStepType);
    }

    static RuleTree.Leaf compile(Setting setting, Registry registry, JsonObject settings) {
        // Beside transform_type, "type" is free to be a setting.
        String typeKey = setting.get(TransformStepType.TYPE) == null ? "type" : TransformStepType.TYPE;
        int before = setting.mistakes();
        JsonNode head = setting.read(headSchema(typeKey));
        String name = head.path(typeKey).asText();
        TransformStepType type = registry.stepType(name) instanceof TransformStepType known ? known : null;
        List<Diagnostic> warnings = new ArrayList<>();
        try {
            JsonObject rule = written(setting, head, type == null ? JsonObject.empty() : type.ruleSchema());
            if (setting.mistakes() > before || head.path("disabled").booleanValue()) {
                return new RuleTree.Leaf(rule);
            }
            if (type == null) {
                throw new RuleException(unknown(name, registry).under(typeKey));
            }
            Step step = type.compile(
                    rule.without(typeKey),
                    TransformStepType.root(settings, registry.host()),
                    warning -> warnings.add(setting.locate(warning)));
            return new RuleTree.Leaf(
                    rule,
                    List.of(step),
                    head.path(TransformStepType.NAME).asText(name),
                    setting.place(),
                    null,
                    new TransformRule(registry, settings, List.copyOf(warnings)));
        } catch (RuleException e) {
            e.diagnostics().forEach(setting::report);
            return new RuleTree.Leaf(head);
        }
    }

    /** The keys that are Remold's. */
    private static JsonNode headSchema(String typeKey) {
        JsonNode anyRule = Blocks.schema("stepRule").path("properties");
        return JsonObject.empty()
                .with(
                        "properties",
                        JsonObject.of(Blocks.schema("transformRule").path("properties"))
                                .with(typeKey, anyRule.path("type"))
                                .with("disabled", anyRule.path("disabled")));
    }

    /** The rule as it is saved: its keys sorted, and no defaults. */
    private static JsonObject written(Setting setting, JsonNode head, JsonNode schema) {
        JsonObject rule = JsonObject.of(TransformSchema.asWritten(setting.node, setting.typed(), schema));
        JsonObject.Builder sorted = JsonObject.builder();
        for (String key : Ordering.sortedNames(rule)) {
            if (!key.equals("disabled") || head.path(key).booleanValue()) {
                sorted.add(key, head.has(key) ? head.path(key) : rule.path(key));
            }
        }
        return sorted.build();
    }

    private static Diagnostic unknown(String name, Registry registry) {
        if (registry.stepType(name) != null) {
            return Diagnostic.of("\"" + name + "\" is a rule type, but not a plug-in's transform")
                    .withHelp("write \"type: " + name + "\", without transform_name and filter_stream");
        }
        List<String> known = registry.stepTypes().stream()
                .filter(TransformStepType.class::isInstance)
                .map(StepType::name)
                .toList();
        return Diagnostic.of("unknown transform type \"" + name + "\"")
                .withHelp((known.isEmpty() ? "no transform is loaded" : "the types are " + String.join(", ", known))
                        + "; name the folder of its jar with --plugins")
                .suggesting(name, known);
    }

    /** The outer settings, and over them the block's own. */
    static JsonObject settings(RuleTree.Block block, JsonObject outer) {
        RuleTree own = block.parts().get("settings");
        return own == null
                ? outer
                : JsonObject.builder()
                        .putAll(outer)
                        .putAll(JsonObject.of(own.json()))
                        .build();
    }

    /** A collection that has the settings of its project too, so that it stands alone. */
    public static RuleTree.Block inheriting(RuleTree.Block collection, RuleTree.Block project) {
        JsonObject outer = settings(project, JsonObject.empty());
        return outer.isEmpty()
                ? collection
                : collection.with("settings", new RuleTree.Leaf(settings(collection, outer)));
    }

    /** The same rules, with each transform that was compiled under other settings compiled again. */
    public static RuleTree.Block settle(RuleTree.Block block, JsonObject outer) {
        JsonObject settings = settings(block, outer);
        RuleTree.Block settled = block;
        for (Map.Entry<String, RuleTree> part : block.parts().entrySet()) {
            settled = settled.with(part.getKey(), settlePart(part.getValue(), settings));
        }
        return settled;
    }

    private static RuleTree settlePart(RuleTree part, JsonObject settings) {
        if (part instanceof RuleTree.Items list) {
            return new RuleTree.Items(list.items().stream()
                    .map(item -> settlePart(item, settings))
                    .toList());
        }
        if (part instanceof RuleTree.Block block) {
            return settle(block, settings);
        }
        TransformRule rule = ((RuleTree.Leaf) part).transform();
        return rule == null || Json.write(rule.settings).equals(Json.write(settings))
                ? part
                : RuleReader.read(RuleSource.of(part.json()), "stepRule", rule.registry, settings);
    }

    /** The warnings of all transforms among these rules. */
    public static List<Diagnostic> warnings(RuleTree rules) {
        if (rules instanceof RuleTree.Leaf leaf) {
            return leaf.transform() == null ? List.of() : leaf.transform().warnings;
        }
        List<Diagnostic> warnings = new ArrayList<>();
        for (RuleTree part : rules instanceof RuleTree.Items list
                ? list.items()
                : ((RuleTree.Block) rules).parts().values()) {
            warnings.addAll(warnings(part));
        }
        return warnings;
    }
}
