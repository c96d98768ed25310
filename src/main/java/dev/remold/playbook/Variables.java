package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.template.Template;
import dev.remold.load.Setting;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters of a playbook with their values, those of paths absolute. */
final class Variables {
    private static final List<String> PATH_TYPES = List.of("file", "path", "dir");

    /** @param value the playbook's own, or null when it must be given */
    record Declared(String section, String type, @Nullable String value) {
        boolean isPath() {
            return PATH_TYPES.contains(type.toLowerCase(Locale.ROOT));
        }
    }

    /** One that has no value stands for itself. */
    final Map<String, String> values = new LinkedHashMap<>();

    private final Map<String, Declared> missing = new LinkedHashMap<>();

    private Variables() {}

    /** Gives the parameters the user's values, or else the playbook's. */
    static Variables bind(Outline outline, Map<String, String> given, List<Diagnostic> mistakes) {
        Map<String, Declared> declared = declared(outline);
        for (String name : given.keySet()) {
            if (!declared.containsKey(name)) {
                mistakes.add(Diagnostic.of("the playbook has no parameter \"" + name + "\"")
                        .withPlace(new Place(outline.root.place().source(), 0, 0, 0))
                        .withHelp(declared.isEmpty() ? "it has none" : "it has " + String.join(", ", declared.keySet()))
                        .suggesting(name, declared.keySet()));
            }
        }
        Variables variables = new Variables();
        declared.forEach((name, each) -> {
            String value = given.getOrDefault(name, each.value());
            if (value == null) {
                variables.leaveOpen(name, each);
            } else {
                Path start = given.containsKey(name) ? Path.of("") : outline.folder;
                variables.values.put(name, each.isPath() ? absolute(start, value) : value);
            }
        });
        return variables;
    }

    /** Gives no parameter a value. */
    static Variables unknown(Outline outline) {
        Variables variables = new Variables();
        declared(outline).forEach(variables::leaveOpen);
        return variables;
    }

    private void leaveOpen(String name, Declared declared) {
        missing.put(name, declared);
        values.put(name, "{{" + declared.section() + "." + name + "}}");
    }

    private static String absolute(Path start, String path) {
        return Locations.isUrl(path)
                ? path
                : Locations.resolve(start, path).toAbsolutePath().normalize().toString();
    }

    void requireAll(Setting root, List<Diagnostic> mistakes) {
        missing.forEach(
                (name, each) -> mistakes.add(root.locate(Diagnostic.of("the parameter \"" + name + "\" has no value")
                        .withHelp("give it with -p " + name + "=VALUE")
                        .under(each.section(), name))));
    }

    /** Whether the options use no parameter that lacks a value. */
    boolean suffice(JsonNode options) {
        return missing.isEmpty()
                || (options.isTextual()
                        ? Collections.disjoint(mentioned(options.textValue()), missing.keySet())
                        : options.valueStream().allMatch(this::suffice));
    }

    static Map<String, Declared> declared(Outline outline) {
        Map<String, String> uses = pathUses(outline);
        Map<String, Declared> declared = new LinkedHashMap<>();
        for (String section : List.of("config", "params")) {
            outline.json
                    .path(section)
                    .forEachEntry((name, written) -> declared.put(
                            name,
                            written.isObject()
                                    ? new Declared(
                                            section,
                                            written.path("type").asText("string"),
                                            written.path("default").textValue())
                                    : new Declared(section, uses.getOrDefault(name, "string"), written.textValue())));
        }
        return declared;
    }

    /** The type that its use gives to a parameter without one. */
    private static Map<String, String> pathUses(Outline outline) {
        Map<String, String> uses = new HashMap<>();
        for (Entry input : outline.inputs.values()) {
            mentioned(input.text("commandLine")).forEach(name -> uses.put(name, "file"));
            noteStart(input.text(input.fileKey()), "file", uses);
        }
        outline.stepsAndOutputs().forEach(step -> {
            noteStart(step.text("schema"), "dir", uses);
            noteStart(step.options().path("tsv").path("input").asText(), "file", uses);
            noteStart(step.options().path("json").path("input").asText(), "file", uses);
            noteStart(step.kind().equals("rules") ? step.text("path") : "", "file", uses);
        });
        return uses;
    }

    /** Only the parameter that a path starts with is a path: in {@code dir/name.tsv}, the name is text. */
    private static void noteStart(String path, String type, Map<String, String> uses) {
        if (path.startsWith("{{")) {
            mentioned(path).stream().limit(1).forEach(name -> uses.put(name, type));
        }
    }

    private static Set<String> mentioned(String text) {
        try {
            return text.contains("{{") ? Template.parameterNames(text) : Set.of();
        } catch (RuleException notATemplate) {
            return Set.of();
        }
    }
}
