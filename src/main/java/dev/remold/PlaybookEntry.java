package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Trees;
import dev.remold.spi.RuleException;
import java.util.List;
import java.util.Map;

/** An input, a step or an output for {@link Playbook.Builder}: its kind, and its options as YAML names them. Immutable. */
public final class PlaybookEntry {
    private final String kind;
    private final JsonNode options;

    private PlaybookEntry(String kind, JsonNode options) {
        this.kind = kind;
        this.options = options;
    }

    /** Any driver or step type, such as {@code xml}, {@code lookup} or a plug-in's. */
    public static PlaybookEntry of(String kind) {
        return new PlaybookEntry(kind, JsonObject.empty());
    }

    /** JSON Lines, as an input or an output. */
    public static PlaybookEntry json(String path) {
        return of("json").with("path", path);
    }

    /** A table, as an input or an output. An output needs the columns; an input needs them when it has no header. */
    public static PlaybookEntry table(String path, String... columns) {
        PlaybookEntry table = of("table").with("path", path);
        return columns.length == 0 ? table : table.with("columns", List.of(columns));
    }

    /** The files that match a pattern, each read by a driver such as {@code of("table")}. */
    public static PlaybookEntry glob(String pattern, PlaybookEntry driver) {
        return of("glob").with("path", pattern).with(driver.kind, driver.options);
    }

    /** An input of these maps, nodes or POJOs. */
    public static PlaybookEntry embedded(List<?> records) {
        return new PlaybookEntry("embedded", JavaValues.toTree(records));
    }

    /** A program, as an input or a step. */
    public static PlaybookEntry plugin(String commandLine) {
        return of("plugin").with("commandLine", commandLine);
    }

    /** Sets fields from templates. */
    public static PlaybookEntry project(Map<String, ?> mapping) {
        return of("project").with("mapping", mapping);
    }

    /** Keeps the records whose field has this text. */
    public static PlaybookEntry filter(String field, String match) {
        return of("filter").with("field", field).with("match", match);
    }

    /** Replaces each record by what a function in this Python code makes of it. */
    public static PlaybookEntry map(String function, String code) {
        return of("map").with("method", function).with("gpython", code);
    }

    /** Keeps the first record for each rendering of a template. */
    public static PlaybookEntry distinct(String template) {
        return of("distinct").with("value", template);
    }

    /** A jq program, which sees the stream as one array. */
    public static PlaybookEntry jq(String expression) {
        return of("jq").with("expression", expression);
    }

    /** A tikray rule file. */
    public static PlaybookEntry rules(String path) {
        return of("rules").with("path", path);
    }

    /** Writes the records, and passes them on. */
    public static PlaybookEntry emit(String name) {
        return of("emit").with("name", name);
    }

    /** Sets any option to a string, number, boolean, list, map or node. */
    public PlaybookEntry with(String option, Object value) {
        if (!options.isObject()) {
            throw new RuleException("\"" + kind + "\" has no options");
        }
        return new PlaybookEntry(kind, JsonObject.of(options).with(option, Trees.plain(JavaValues.toTree(value))));
    }

    JsonNode json() {
        return JsonObject.empty().with(kind, options);
    }
}
