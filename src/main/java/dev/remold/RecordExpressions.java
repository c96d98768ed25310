package dev.remold;

import dev.remold.load.RuleTree;

/** jq and JMESPath expressions that each see one record, or one value in it, one rule after another. */
public final class RecordExpressions extends Rules {
    private final RuleTree.Block rules;
    private final Environment environment;

    RecordExpressions(RuleTree.Block rules, Environment environment) {
        this.rules = rules;
        this.environment = environment;
    }

    public static RecordExpressions create() {
        return create(Environment.standard());
    }

    /** Starts rules that may use the variables, modules and functions of this environment. */
    public static RecordExpressions create(Environment environment) {
        return new RecordExpressions(RuleTree.Block.empty("expressions"), environment);
    }

    /** Adds a jq program, each of whose outputs is a record. */
    public RecordExpressions jq(String expression) {
        return add(MokshaRule.of("jq", expression));
    }

    /** Adds a jq program whose one output replaces the value at a pointer. */
    public RecordExpressions jq(String pointer, String expression) {
        return add(MokshaRule.of("jq", expression).with("pointer", pointer));
    }

    /** Adds a JMESPath expression whose value replaces the record. */
    public RecordExpressions jmes(String expression) {
        return add(MokshaRule.of("jmes", expression));
    }

    /** Adds a JMESPath expression whose value replaces the value at a pointer. */
    public RecordExpressions jmes(String pointer, String expression) {
        return add(MokshaRule.of("jmes", expression).with("pointer", pointer));
    }

    /** Adds a {@code jq} or {@code jmes} rule, which may have {@code pointer} or {@code each}. */
    public RecordExpressions add(MokshaRule rule) {
        return new RecordExpressions(
                rules.append("rules", environment.compile("expressionRule", rule.settings)), environment);
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
