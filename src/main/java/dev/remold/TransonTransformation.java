package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleTree;

/** Replaces the values at JSON Pointers by what transon templates make of them, one rule after another. */
public final class TransonTransformation extends Rules {
    private final RuleTree.Block rules;

    TransonTransformation(RuleTree.Block rules) {
        this.rules = rules;
    }

    public static TransonTransformation create() {
        return new TransonTransformation(RuleTree.Block.empty("transon"));
    }

    /** Adds a template, given as a {@code JsonNode} or as a map that keeps its order. */
    public TransonTransformation add(String pointer, Object template) {
        return add(rule(pointer, template));
    }

    /** Adds a template for every match of a pointer with the wildcards {@code *} and {@code **}. */
    public TransonTransformation each(String pattern, Object template) {
        return add(JavaValues.texts("each", pattern).with("template", JavaValues.toTree(template)));
    }

    /** Adds a rule that is saved but neither checked nor applied. */
    public TransonTransformation addDisabled(String pointer, Object template) {
        return add(rule(pointer, template).with("disabled", BooleanNode.TRUE));
    }

    private static JsonObject rule(String pointer, Object template) {
        return JavaValues.texts("pointer", pointer).with("template", JavaValues.toTree(template));
    }

    private TransonTransformation add(JsonNode rule) {
        return new TransonTransformation(
                rules.append("rules", Environment.standard().compile("transonRule", rule)));
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
