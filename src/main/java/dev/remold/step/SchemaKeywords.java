package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the keywords and formats that JSON Schema would pass over in silence, so that a misspelt check is noticed. */
final class SchemaKeywords {
    private static final Set<String> WITH_NAMED_SCHEMAS =
            words("properties patternProperties dependentSchemas dependencies $defs definitions");
    private static final Set<String> WITH_SCHEMAS = words("items prefixItems additionalItems unevaluatedItems contains"
            + " additionalProperties unevaluatedProperties propertyNames allOf anyOf oneOf not if then else");
    /** The validator follows these only when a record needs them, which is too late to report a bad one. */
    private static final Set<String> LATE_REFERENCES = words("$dynamicRef $recursiveRef");

    private static final Set<String> NOTES = words(
            "$schema $comment $defs definitions title description default examples deprecated readOnly writeOnly");
    private static final Set<String> FORMATS = words(
            "date-time date time duration email idn-email hostname idn-hostname"
                    + " ipv4 ipv6 uri uri-reference iri iri-reference uuid uri-template json-pointer relative-json-pointer regex");

    private final Set<String> known = new HashSet<>(NOTES);

    /** Takes the keywords of the schema's draft. */
    SchemaKeywords(Set<String> keywords) {
        known.addAll(keywords);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" "));
    }

    List<Diagnostic> mistakes(JsonNode schema) {
        List<Diagnostic> mistakes = new ArrayList<>();
        for (int i = 0; schema.isArray() && i < schema.size(); i++) {
            mistakes.addAll(mistakes(schema.get(i), i));
        }
        schema.forEachEntry((key, value) -> {
            if (!known.contains(key) && !key.startsWith("x-")) {
                mistakes.add(unknown("keyword", key, known, "start a keyword of your own with x-")
                        .under(key));
            } else if (key.equals("format") && !FORMATS.contains(value.asText())) {
                mistakes.add(unknown("format", value.asText(), FORMATS, "use a pattern")
                        .under(key));
            } else if (LATE_REFERENCES.contains(key) && !value.asText().startsWith("#")) {
                mistakes.add(Diagnostic.of("a JSON Schema's " + key + " must start with #")
                        .withHelp("it reaches only into this schema, never a file or the network")
                        .under(key));
            } else if (WITH_SCHEMAS.contains(key)) {
                mistakes.addAll(mistakes(value, key));
            } else if (WITH_NAMED_SCHEMAS.contains(key)) {
                value.forEachEntry((name, inner) -> mistakes.addAll(mistakes(inner, key, name)));
            }
        });
        return mistakes;
    }

    private List<Diagnostic> mistakes(JsonNode schema, Object... path) {
        return schema.isContainerNode()
                ? mistakes(schema).stream().map(each -> each.under(path)).toList()
                : List.of();
    }

    private static Diagnostic unknown(String what, String name, Set<String> known, String help) {
        return Diagnostic.of("unknown JSON Schema " + what + " \"" + name + "\", which would check nothing")
                .withHelp(help)
                .suggesting(name, known);
    }
}
