package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.lang.template.Template;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Step;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code filter}: keeps the records that pass a test. */
final class Filter {
    private static final List<String> CHECKS = List.of("exists", "hasValue", "not");

    private Filter() {}

    static Step compile(Options options) {
        Predicate<JsonNode> keeps = test(options);
        return new ObjectStep("filter", false, (record, output) -> {
            if (keeps.test(record)) {
                output.emit(record);
            }
        });
    }

    private static Predicate<JsonNode> test(Options options) {
        Function<JsonNode, @Nullable JsonNode> subject = subject(options);
        String check = options.text("check", "");
        if (check.equals("exists") || (check.isEmpty() && !options.has("match"))) {
            return record -> subject.apply(record) != null;
        }
        if (check.equals("hasValue")) {
            return record -> hasValue(subject.apply(record));
        }
        if (!check.isEmpty() && !check.equals("not")) {
            throw options.mistake(
                    "check",
                    Diagnostic.of("unknown check \"" + check + "\"")
                            .withHelp("the checks are " + String.join(", ", CHECKS))
                            .suggesting(check, CHECKS));
        }
        Template match = options.has("match") ? options.template("match") : Template.compile("", Map.of());
        if (check.isEmpty()) {
            return record -> text(subject.apply(record)).equals(match.render(record));
        }
        return record -> {
            JsonNode value = subject.apply(record);
            return value != null && !text(value).equals(match.render(record));
        };
    }

    private static Function<JsonNode, @Nullable JsonNode> subject(Options options) {
        if (!options.text("value", "").isEmpty()) {
            return options.template("value")::renderNode;
        }
        if (!options.has("field")) {
            throw options.mistake("field", "this filter has nothing to test", "give it a field, a value or a method");
        }
        return options.path("field")::get;
    }

    private static boolean hasValue(@Nullable JsonNode value) {
        return value != null && (value.isNumber() || value.isBoolean() || !Json.isFalsy(value));
    }

    private static String text(@Nullable JsonNode value) {
        return value == null || value.isContainerNode() ? "" : Template.text(value);
    }
}
