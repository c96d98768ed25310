package dev.remold;

import dev.remold.json.Json;
import dev.remold.json.Ordering;
import dev.remold.json.Trees;
import dev.remold.load.RuleTree;
import dev.remold.load.RuleWriter;
import dev.remold.spi.RuleException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block of rules. Immutable and thread-safe. Two are equal when they would be saved alike. */
public abstract sealed class Rules
        permits Transformation,
                FieldRenamer,
                ValueConverter,
                SchemaDefinition,
                MokshaTransformation,
                TransonTransformation,
                RecordExpressions,
                Treatment {
    Rules() {}

    abstract RuleTree tree();

    /**
     * The rules as YAML.
     *
     * @throws RuleException when a converter has no name
     */
    public final String toYaml() {
        return RuleWriter.toYaml(tree());
    }

    /** The rules as indented JSON. */
    public final String toJson() {
        return Json.writePretty(RuleWriter.toTree(tree())) + "\n";
    }

    /** The rules as fresh maps and lists. */
    @SuppressWarnings("unchecked")
    public final Map<String, Object> toMap() {
        return JavaValues.fromTree(Trees.plain(RuleWriter.toTree(tree())), Map.class);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Rules rules && getClass() == rules.getClass() && tree().sameAs(rules.tree());
    }

    @Override
    public final int hashCode() {
        return Ordering.hash(tree().json());
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + Json.write(tree().json());
    }
}
