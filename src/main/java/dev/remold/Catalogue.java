package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.load.Registry;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.spi.StepType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Describes the rule types and converters of a registry in plain text. */
final class Catalogue {
    private static final int WIDTH = 100;

    private final StringBuilder text = new StringBuilder();

    private Catalogue() {}

    /** Those with these names, or all when there is none. */
    static String of(Registry registry, List<String> wanted) {
        Catalogue types = new Catalogue();
        Catalogue converters = new Catalogue();
        List<String> known = new ArrayList<>();
        for (StepType type : registry.stepTypes()) {
            known.add(type.name());
            if (wanted.isEmpty() || wanted.contains(type.name())) {
                types.add(type.name(), type.description(), type.schema());
            }
        }
        for (ConverterType type : registry.converters()) {
            List<String> names = Registry.names(type);
            known.addAll(names);
            if (wanted.isEmpty() || !Collections.disjoint(wanted, names)) {
                converters.add(String.join(", ", names), type.description(), type.optionsSchema());
            }
        }
        for (String name : wanted) {
            if (!known.contains(name)) {
                throw new RuleException(Diagnostic.of("no rule type or converter is named \"" + name + "\"")
                        .withHelp("leave out the name to see them all")
                        .suggesting(name, known));
            }
        }
        String all = types.under("Types of pre and post rules, and their settings")
                + converters.under("Converters for value rules, and their options");
        return all.stripTrailing() + "\n";
    }

    private String under(String heading) {
        return text.isEmpty() ? "" : heading + ":\n" + text + "\n";
    }

    private void add(String name, String description, String schemaText) {
        text.append('\n').append(name).append('\n');
        wrap(description, "  ", "  ");
        JsonNode schema = Json.parse(schemaText);
        schema.path("properties").forEachEntry((key, setting) -> {
            StringJoiner facts = new StringJoiner(", ", " (", ")").setEmptyValue("");
            if (setting.path("type").isTextual()) {
                facts.add(setting.path("type").asText());
            }
            if (schema.path("required").valueStream().map(JsonNode::asText).anyMatch(key::equals)) {
                facts.add("required");
            }
            if (setting.has("enum")) {
                facts.add("one of " + setting.path("enum"));
            }
            if (setting.has("default")) {
                facts.add("default " + setting.path("default"));
            }
            String meaning = setting.path("description").asText();
            wrap(key + facts + (meaning.isEmpty() ? "" : ": " + meaning), "  - ", "    ");
        });
    }

    private void wrap(String paragraph, String first, String others) {
        int lineStart = text.length();
        text.append(first);
        String space = "";
        for (String word : paragraph.strip().split("\\s+", -1)) {
            if (!space.isEmpty() && text.length() - lineStart + word.length() >= WIDTH) {
                lineStart = text.append('\n').length();
                space = others;
            }
            text.append(space).append(word);
            space = " ";
        }
        text.append('\n');
    }
}
