package dev.remold;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonObject;

/** One rule for {@link FieldRenamer#add(NameRule)}. None overwrites a value: that is an error. Immutable. */
public final class NameRule {
    final JsonObject settings;

    private NameRule(JsonObject settings) {
        this.settings = settings;
    }

    /** Renames one key. The names are plain keys, never paths. */
    public static NameRule rename(String oldName, String newName) {
        return new NameRule(JavaValues.texts("old", oldName, "new", newName));
    }

    /** Moves the member at one JSON Pointer to another, making the objects on the way. */
    public static NameRule move(String from, String to) {
        return new NameRule(JavaValues.texts("from", from, "to", to));
    }

    /** Replaces the matches of a regular expression, in Python's dialect, in every key. */
    public static NameRule replace(String pattern, String replacement) {
        return new NameRule(JavaValues.texts("pattern", pattern, "replacement", replacement));
    }

    /** Spells every key in lower case, with an underscore between its words. */
    public static NameRule snakeCase() {
        return new NameRule(JavaValues.texts("style", "snake_case"));
    }

    /** Spells every key in lower case. */
    public static NameRule lowerCase() {
        return new NameRule(JavaValues.texts("style", "lower_case"));
    }

    /** The same rule for the objects at a pointer with the wildcards {@code *} and {@code **}, instead of the record. */
    public NameRule in(String pattern) {
        return new NameRule(settings.with("in", TextNode.valueOf(requireNonNull(pattern))));
    }

    /** The same rule, to be saved but not applied. */
    public NameRule disabled() {
        return new NameRule(settings.with("disabled", BooleanNode.TRUE));
    }
}
