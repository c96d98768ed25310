package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.spi.Step;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/** {@code clean} and {@code dropNull}, which remove fields. */
final class Clean {
    private Clean() {}

    static Step compile(Options options) {
        Set<String> fields = new LinkedHashSet<>(options.names("fields"));
        if (fields.isEmpty()) {
            if (!options.json.path("removeEmpty").booleanValue()) {
                throw options.mistake(
                        "fields", "clean would keep nothing", "list the fields to keep, or set removeEmpty: true");
            }
            return dropping("clean", value -> value.isTextual() && Json.isFalsy(value));
        }
        if (options.text("storeExtra", "").isEmpty()) {
            String[] names = fields.toArray(new String[0]);
            return ObjectStep.changing("clean", (record, output) -> Members.only(record, names));
        }
        String extra = options.name("storeExtra");
        if (fields.contains(extra)) {
            throw options.mistake("storeExtra", "\"" + extra + "\" is also a field to keep", "choose another name");
        }
        return ObjectStep.changing("clean", (record, output) -> gather(JsonObject.of(record), fields, extra));
    }

    static Step dropNull() {
        return dropping("dropNull", JsonNode::isNull);
    }

    private static Step dropping(String describe, Predicate<JsonNode> unwanted) {
        return ObjectStep.changing(describe, (record, output) -> {
            JsonObject members = JsonObject.of(record);
            JsonObject.Builder kept = JsonObject.builder();
            boolean changed = false;
            for (int i = 0; i < members.size(); i++) {
                if (unwanted.test(members.value(i))) {
                    changed = true;
                } else {
                    kept.add(members.name(i), members.value(i));
                }
            }
            return changed ? kept.build() : record;
        });
    }

    private static JsonNode gather(JsonObject record, Set<String> fields, String extra) {
        JsonObject.Builder kept = JsonObject.builder();
        JsonObject.Builder rest = JsonObject.builder();
        for (int i = 0; i < record.size(); i++) {
            (fields.contains(record.name(i)) ? kept : rest).add(record.name(i), record.value(i));
        }
        return kept.add(extra, rest.build()).build();
    }
}
