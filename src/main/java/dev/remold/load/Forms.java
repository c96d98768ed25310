package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.Diagnostic;
import java.util.List;

/**
 * The keys that a block needs. A schema may list alternatives under {@code oneOf}, each known by its first
 * {@code required} key; keys under its {@code properties} belong to it alone.
 */
final class Forms {
    private Forms() {}

    /** The required keys of the schema and of the alternative that the setting uses. Reports a mixture. */
    static List<String> required(JsonNode schema, Setting setting) {
        JsonNode forms = schema.path("oneOf");
        JsonNode chosen = forms.path(0);
        for (int i = forms.size() - 1; i >= 0; i--) {
            chosen = setting.node.get(leadingKey(forms.path(i))) == null ? chosen : forms.path(i);
        }
        for (JsonNode other : forms) {
            for (String key : keys(other)) {
                if (!keys(chosen).contains(key)
                        && setting.get(key) != null
                        && setting.node.get(leadingKey(chosen)) != null) {
                    setting.report(mixture(key, leadingKey(chosen)));
                }
            }
        }
        List<String> required = ValueCheck.texts(schema.path("required"));
        required.addAll(ValueCheck.texts(chosen.path("required")));
        for (JsonNode part : schema.path("allOf")) {
            required.addAll(required(part, setting));
        }
        return required;
    }

    static Diagnostic mixture(String key, String other) {
        return Diagnostic.of("\"" + key + "\" does not go with \"" + other + "\"")
                .withHelp("remove one of them, or make two rules")
                .under(key);
    }

    private static String leadingKey(JsonNode form) {
        return form.path("required").path(0).asText();
    }

    private static List<String> keys(JsonNode form) {
        List<String> keys = ValueCheck.texts(form.path("required"));
        keys.addAll(List.of(JsonObject.of(form.path("properties")).names()));
        return keys;
    }
}
