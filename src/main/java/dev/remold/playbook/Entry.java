package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.load.Setting;
import dev.remold.run.Stage;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An input, a step or an output, as it is written.
 *
 * @param kind its driver or step type
 * @param setting where its options are in the file
 * @param title names it in messages
 */
record Entry(String kind, JsonNode options, Setting setting, String title) {
    String text(String key) {
        return options.path(key).asText();
    }

    /** Which of two names for one option it uses. */
    String either(String key, String other) {
        return options.has(key) || !options.has(other) ? key : other;
    }

    /** The option that names its file. */
    String fileKey() {
        return either("path", options.has("output") ? "output" : "input");
    }

    /** The stream that a {@code lookup} takes its table from, or null. */
    @Nullable
    String tableStream() {
        return kind.equals("lookup") ? options.path("pipeline").path("from").textValue() : null;
    }

    /** The nested drivers of a {@code glob}. */
    List<String> nestedDrivers() {
        return Stream.of(JsonObject.of(options).names())
                .filter(Vocabulary::readsFile)
                .toList();
    }

    /** Does something with an option's text, and addresses its mistakes to that option. */
    <T> T parse(String key, Function<String, T> parser) {
        try {
            return parser.apply(text(key));
        } catch (RuleException e) {
            throw e.under(key);
        }
    }

    /** The same entry, for one part of its work. */
    Entry part(String what) {
        return new Entry(kind, options, setting, title + ": " + what);
    }

    String label() {
        return Stage.label(title, setting.place());
    }

    List<Stage> stages(List<Step> steps) {
        return steps.stream()
                .map(step -> new Stage(step, title, setting.place(), false))
                .toList();
    }
}
