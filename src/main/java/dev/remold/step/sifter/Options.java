package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.lang.template.FieldPath;
import dev.remold.lang.template.Template;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The body of one step, or a part of it. Each mistake is addressed to its option. */
final class Options {
    final JsonNode json;
    final Host host;
    private final List<Object> path;

    Options(JsonNode json, Host host) {
        this(json, host, List.of());
    }

    private Options(JsonNode json, Host host, List<Object> path) {
        this.json = json;
        this.host = host;
        this.path = path;
    }

    /** The options under a key, which are empty when it is not set. */
    Options within(String key) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(key);
        return new Options(has(key) ? json.path(key) : JsonObject.empty(), host, longer);
    }

    boolean has(String key) {
        return json.hasNonNull(key);
    }

    List<String> keys() {
        return List.of(JsonObject.of(json).names());
    }

    /** A required option. A number or boolean counts as its text. */
    String text(String key) {
        if (!has(key) || json.path(key).isContainerNode()) {
            throw has(key)
                    ? mistake(key, "expected text, found " + Json.describe(json.path(key)), "put a template in quotes")
                    : mistake(key, "\"" + key + "\" is missing", "add it to the step");
        }
        return Template.text(json.path(key));
    }

    String text(String key, String unset) {
        return has(key) ? text(key) : unset;
    }

    /** A required option that names a field. */
    String name(String key) {
        return Members.name(text(key));
    }

    List<String> names(String key) {
        return json.path(key)
                .valueStream()
                .map(Template::text)
                .map(Members::name)
                .toList();
    }

    Template template(String key) {
        return parse(key, text -> Template.compile(text, host.parameters()));
    }

    FieldPath path(String key) {
        return parse(key, FieldPath::parse);
    }

    /** A file or folder, which the host must allow. */
    Path file(String key) {
        return parse(key, text -> host.file(Template.constant(text, host.parameters())));
    }

    /** The file of a table, under either of its two names. */
    Path input() {
        return file(has("path") ? "path" : "input");
    }

    <T> T parse(String key, Function<String, T> parser) {
        String text = text(key);
        return under(key, () -> parser.apply(text));
    }

    /** Addresses the mistakes that the work finds to this key. */
    <T> T under(String key, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuleException e) {
            throw e.under(key).under(path.toArray());
        }
    }

    RuleException mistake(String key, String message, String help) {
        return mistake(key, Diagnostic.of(message).withHelp(help));
    }

    RuleException mistake(String key, Diagnostic diagnostic) {
        return new RuleException(diagnostic.under(key).under(path.toArray()));
    }
}
