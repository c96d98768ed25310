package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.load.RuleTree;

/** Renames top-level keys of a record, one rule after another. A renamed field keeps its position. */
public final class FieldRenamer extends Rules {
    private final RuleTree.Block rules;

    FieldRenamer(RuleTree.Block rules) {
        this.rules = rules;
    }

    public static FieldRenamer create() {
        return new FieldRenamer(RuleTree.Block.empty("names"));
    }

    /** Adds a rule. A record without {@code oldName} is left alone; one with both names is an error. */
    public FieldRenamer add(String oldName, String newName) {
        return add(JavaValues.texts("old", oldName, "new", newName));
    }

    /** Adds a rule that is saved but not applied. */
    public FieldRenamer addDisabled(String oldName, String newName) {
        return add(JavaValues.texts("old", oldName, "new", newName).with("disabled", BooleanNode.TRUE));
    }

    private FieldRenamer add(JsonNode rule) {
        return new FieldRenamer(rules.append("rules", Environment.standard().compile("nameRule", rule)));
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
