package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Trees;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One rule for {@link ValueConverter#add(ValueRule)}, with its less common settings. Immutable. */
public final class ValueRule {
    /** What becomes of a value that the converter refuses. The summary counts those that were caught. */
    public enum OnError {
        FAIL,
        SET_NULL,
        KEEP
    }

    final JsonObject settings;

    private ValueRule(JsonObject settings) {
        this.settings = settings;
    }

    /** A rule that converts the value at a JSON Pointer with a named converter, such as {@code builtins.int}. */
    public static ValueRule of(String pointer, String transformer) {
        return new ValueRule(JavaValues.texts("pointer", pointer, "transformer", transformer));
    }

    /** A rule for every match of a pointer with the wildcards {@code *} and {@code **}. */
    public static ValueRule each(String pattern, String transformer) {
        return new ValueRule(JavaValues.texts("each", pattern, "transformer", transformer));
    }

    /** A rule that stores a value, which may be null, where the field at a pointer is absent or null. */
    public static ValueRule defaultAt(String pointer, @Nullable Object value) {
        return new ValueRule(JavaValues.texts("pointer", pointer)).with("default", JavaValues.toTree(value));
    }

    /** Like {@link #defaultAt}, for a pointer with wildcards. */
    public static ValueRule defaultAtEach(String pattern, @Nullable Object value) {
        return new ValueRule(JavaValues.texts("each", pattern)).with("default", JavaValues.toTree(value));
    }

    /** Makes a default leave a null as it is. */
    public ValueRule keepNull() {
        return with("keep_null", BooleanNode.TRUE);
    }

    /** Sets the arguments of an {@code operator} converter. */
    public ValueRule args(@Nullable Object... args) {
        return with(
                "args",
                JsonArray.copyOf(Arrays.stream(args).map(JavaValues::toTree).toList()));
    }

    /** Sets one of the converter's options, such as a date's {@code order}. */
    public ValueRule option(String name, Object value) {
        return with("options", JsonObject.of(settings.path("options")).with(name, JavaValues.toTree(value)));
    }

    /** By default a value that the converter refuses makes a bad record. */
    public ValueRule onError(OnError choice) {
        return with("on_error", TextNode.valueOf(choice.name().toLowerCase(Locale.ROOT)));
    }

    /** The same rule, to be saved but neither checked nor applied. */
    public ValueRule disabled() {
        return with("disabled", BooleanNode.TRUE);
    }

    private ValueRule with(String key, JsonNode value) {
        return new ValueRule(settings.with(key, Trees.plain(value)));
    }
}
