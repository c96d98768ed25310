package dev.remold;

import dev.remold.load.RuleTree;

/** Renames and moves the members of a record, one rule after another. A renamed field keeps its position. */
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
        return add(NameRule.rename(oldName, newName));
    }

    /** Moves the member at one JSON Pointer to another. */
    public FieldRenamer move(String from, String to) {
        return add(NameRule.move(from, to));
    }

    /** Spells every key at every depth in snake_case. For less, see {@link NameRule#snakeCase}. */
    public FieldRenamer snakeCaseEverywhere() {
        return add(NameRule.snakeCase().in("/**"));
    }

    public FieldRenamer add(NameRule rule) {
        return new FieldRenamer(rules.append("rules", Environment.standard().compile("nameRule", rule.settings)));
    }

    /** Adds a rule that is saved but not applied. */
    public FieldRenamer addDisabled(String oldName, String newName) {
        return add(NameRule.rename(oldName, newName).disabled());
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
