package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.load.RuleTree;
import java.util.Map;

/** The {@code pre} or {@code post} rules of a collection: expressions over the whole document, one after another. */
public final class MokshaTransformation extends Rules {
    private final RuleTree.Block rules;
    final Environment environment;

    MokshaTransformation(RuleTree.Block rules, Environment environment) {
        this.rules = rules;
        this.environment = environment;
    }

    public static MokshaTransformation create() {
        return create(Environment.standard());
    }

    /** Starts rules that may use the types, variables, modules and functions of this environment. */
    public static MokshaTransformation create(Environment environment) {
        return new MokshaTransformation(RuleTree.Block.empty("steps"), environment);
    }

    /** Adds a jq program that has one output. */
    public MokshaTransformation jq(String expression) {
        return add(MokshaRule.of("jq", expression));
    }

    /** Adds a JMESPath expression. */
    public MokshaTransformation jmes(String expression) {
        return add(MokshaRule.of("jmes", expression));
    }

    /** Adds an RFC 9535 JSONPath, without filters and functions, that has one match. */
    public MokshaTransformation rson(String expression) {
        return add(MokshaRule.of("rson", expression));
    }

    /** Adds a JSONPath in Jayway's dialect. */
    public MokshaTransformation jsonPath(String expression) {
        return add(MokshaRule.of("jsonpath", expression));
    }

    /** Adds a transon template, given as a map or a {@code JsonNode}. */
    public MokshaTransformation transon(Object template) {
        return add(MokshaRule.of("transon", template));
    }

    /** Adds a rule that turns MongoDB's Extended JSON into plain values. */
    public MokshaTransformation mongo() {
        return add(MokshaRule.of("mongo"));
    }

    /** Adds a rule that lifts the members of nested objects into each record, joining their keys by a separator. */
    public MokshaTransformation flatten(String separator) {
        return add(MokshaRule.of("flatten").with("separator", separator));
    }

    /** Adds a rule that checks each record against a JSON Schema, given as a map or a {@code JsonNode}. */
    public MokshaTransformation validate(Object schema) {
        return add(MokshaRule.of("validate").with("schema", schema));
    }

    /** Adds a rule that turns each record into a row of the table's columns. */
    public MokshaTransformation columns(ColumnTable table) {
        return add(new MokshaRule(table.settings));
    }

    /** Adds a rule with its settings, such as a step of a playbook: {@code step("distinct", Map.of("value", key))}. */
    public MokshaTransformation step(String type, Map<String, ?> settings) {
        MokshaRule rule = MokshaRule.of(type);
        for (Map.Entry<String, ?> setting : settings.entrySet()) {
            rule = rule.with(setting.getKey(), setting.getValue());
        }
        return add(rule);
    }

    /** Adds Python code that defines the generator {@code transform(records)}. */
    public MokshaTransformation python(String code) {
        return add(MokshaRule.of("python", code));
    }

    /** Adds any rule. Like the other methods, it throws a {@link dev.remold.spi.RuleException} for a mistake. */
    public MokshaTransformation add(MokshaRule rule) {
        return new MokshaTransformation(
                rules.append("rules", environment.compile("stepRule", rule.settings)), environment);
    }

    /** The result of these rules alone. */
    public JsonNode apply(JsonNode document) {
        return CollectionTransformation.builder().pre(this).build().apply(document);
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
