package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.json.Pointer;
import dev.remold.lang.transon.Transon;
import dev.remold.load.RuleTree.Leaf;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import dev.remold.step.Conversion;
import dev.remold.step.ExpressionStep;
import dev.remold.step.HostConverter;
import dev.remold.step.RenameStep;
import dev.remold.step.Renaming;
import dev.remold.step.Selection;
import dev.remold.step.TreatmentStep;
import dev.remold.step.ValueStep;
import java.util.List;

/** Checks single rules and compiles them to steps. A disabled rule is kept, but not compiled. */
public final class RuleCompiler {
    private final Registry registry;

    RuleCompiler(Registry registry) {
        this.registry = registry;
    }

    /** A value rule whose converter has no name. */
    public static Leaf unnamed(String pointer, Converter converter) {
        Step step = new ValueStep(
                Pointer.parse(pointer), new Conversion(new HostConverter("", converter), Conversion.Fallback.FAIL));
        JsonNode json = JsonObject.empty().with("pointer", TextNode.valueOf(pointer));
        return new Leaf(json, List.of(step), "converter on " + pointer, Place.UNKNOWN, converter, null);
    }

    Leaf compile(Setting setting, String kind) {
        int before = setting.mistakes();
        JsonObject rule = JsonObject.of(setting.read(Blocks.schema(kind)));
        boolean disabled = rule.path("disabled").booleanValue();
        if (setting.mistakes() == before && kind.equals("stepRule")) {
            rule = disabled ? disabledStepRule(setting, rule) : stepRule(setting, rule);
        }
        if (setting.mistakes() > before || disabled) {
            return new Leaf(rule);
        }
        rule = rule.without("disabled");
        try {
            return switch (kind) {
                case "stepRule" ->
                    leaf(setting, rule, text(rule, "type"), registry.compile(text(rule, "type"), rule.without("type")));
                case "nameRule" -> nameRule(setting, rule);
                case "valueRule" -> valueRule(setting, rule);
                case "transonRule" -> transonRule(setting, rule);
                case "expressionRule" -> expressionRule(setting, rule);
                case "treatment" -> treatment(setting, rule);
                default -> schemaRule(setting, rule);
            };
        } catch (RuleException e) {
            e.diagnostics().forEach(setting::report);
            return new Leaf(rule);
        }
    }

    private JsonObject stepRule(Setting setting, JsonObject common) {
        String name = text(common, "type");
        StepType type = registry.stepType(name);
        if (type == null) {
            List<String> known =
                    registry.stepTypes().stream().map(StepType::name).toList();
            setting.report(unknown(
                            "rule type",
                            name,
                            known,
                            "the types are " + String.join(", ", known) + "; for a plug-in's, pass --plugins")
                    .under("type"));
            return common;
        }
        return JsonObject.of(setting.read(Blocks.stepRule(type)));
    }

    /** In its type's form if it has that form, and otherwise whole, with its keys sorted. */
    private JsonObject disabledStepRule(Setting setting, JsonObject common) {
        Setting unchecked = setting.unchecked();
        JsonObject rule = stepRule(unchecked, common);
        if (unchecked.mistakes() == 0) {
            return rule;
        }
        JsonObject written = JsonObject.of(setting.typed());
        rule = common.without("disabled");
        for (String key : Ordering.sortedNames(written)) {
            rule = common.has(key) ? rule : rule.with(key, written.path(key));
        }
        return rule.with("disabled", BooleanNode.TRUE);
    }

    private static Leaf nameRule(Setting setting, JsonObject rule) {
        Selection within = rule.has("in") ? Target.parse(setting, rule, "in", Selection::parse) : null;
        Renaming renaming = NameRules.renaming(rule);
        return leaf(
                setting,
                rule,
                renaming.describe() + (within == null ? "" : " in " + within),
                List.of(new RenameStep(renaming, within)));
    }

    private Leaf valueRule(Setting setting, JsonObject rule) {
        int before = setting.mistakes();
        Target target = new Target(setting, rule);
        if (rule.has("default")) {
            return leaf(
                    setting,
                    rule,
                    "default for " + target,
                    List.of(target.defaulting(
                            rule.path("default"), rule.path("keep_null").booleanValue())));
        }
        String name = text(rule, "transformer");
        ConverterType type = registry.converter(name);
        if (type == null) {
            List<String> known =
                    registry.converters().stream().map(ConverterType::name).toList();
            throw new RuleException(unknown(
                            "transformer",
                            name,
                            known,
                            "use one of " + String.join(", ", known)
                                    + "; for your own, pass --plugins or add it to the Environment")
                    .under("transformer"));
        }
        Setting given = setting.get("options");
        JsonNode schema = Json.parse(type.optionsSchema());
        JsonNode options = given == null ? JsonObject.empty() : given.read(schema);
        if (setting.mistakes() > before) {
            return new Leaf(rule);
        }
        Converter converter = type.create(
                rule.has("args") ? rule.path("args") : JsonArray.empty(),
                SchemaDefaults.fill(options, schema),
                registry.host());
        return leaf(
                setting,
                given == null ? rule : rule.with("options", options),
                name + " on " + target,
                List.of(target.converting(converter)));
    }

    private static Leaf transonRule(Setting setting, JsonObject rule) {
        Target target = new Target(setting, rule);
        Converter template = Transon.converter(rule.path("template"), "template");
        return leaf(setting, rule, "on " + target, List.of(target.converting(template)));
    }

    private Leaf expressionRule(Setting setting, JsonObject rule) {
        Target target = new Target(setting, rule);
        ExpressionStep step = new ExpressionStep(rule, registry.host());
        return leaf(
                setting,
                rule,
                text(rule, "type") + " on " + target,
                List.of(target.isRecord() ? step : target.converting(step.asConverter())));
    }

    private static Leaf treatment(Setting setting, JsonObject written) {
        JsonObject.Builder rule = JsonObject.builder();
        JsonObject properties = JsonObject.of(Blocks.schema("treatment").path("properties"));
        for (String key : properties.names()) {
            if (written.has(key)) {
                rule.add(key, written.path(key));
            } else if (properties.path(key).path("type").asText().equals("boolean")) {
                rule.add(key, BooleanNode.FALSE);
            }
        }
        return leaf(setting, rule.build(), "", List.of(TreatmentStep.compile(written.without("meta"))));
    }

    private static Leaf schemaRule(Setting setting, JsonObject rule) {
        Target.parse(setting, rule, "pointer", Pointer::parse);
        return new Leaf(rule);
    }

    private static Diagnostic unknown(String what, String name, List<String> known, String help) {
        return Diagnostic.of("unknown " + what + " \"" + name + "\"")
                .withExcerpt(name, 0, name.length())
                .withHelp(help)
                .suggesting(name, known);
    }

    private static Leaf leaf(Setting setting, JsonNode rule, String title, List<Step> steps) {
        return new Leaf(rule, List.copyOf(steps), title, setting.place(), null, null);
    }

    private static String text(JsonNode rule, String key) {
        return rule.path(key).asText();
    }
}
