package dev.remold;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Trees;
import java.util.Locale;

/** One rule for {@link MokshaTransformation#add}, with its less common settings. Immutable. */
public final class MokshaRule {
    /** What a jq or rson rule makes of several outputs. Without a choice, a second one that is not null is an error. */
    public enum Outputs {
        /** The array of all outputs. */
        ALL,
        /** The first output; the others are dropped. */
        FIRST
    }

    final JsonObject settings;

    MokshaRule(JsonObject settings) {
        this.settings = settings;
    }

    /** A rule of a type that has no {@code expression}. */
    public static MokshaRule of(String type) {
        return new MokshaRule(JavaValues.texts("type", type));
    }

    /** A rule of the type {@code jq}, {@code jmes}, {@code rson}, {@code jsonpath} or {@code transon}. */
    public static MokshaRule of(String type, Object expression) {
        return of(type).with("expression", expression);
    }

    public MokshaRule outputs(Outputs choice) {
        return with("outputs", choice.name().toLowerCase(Locale.ROOT));
    }

    /** The same rule, to be saved but neither checked nor applied. */
    public MokshaRule disabled() {
        return with("disabled", BooleanNode.TRUE);
    }

    /** Sets any key of the rule. */
    public MokshaRule with(String key, Object value) {
        return new MokshaRule(settings.with(key, Trees.plain(JavaValues.toTree(value))));
    }
}
