package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.lang.template.Template;
import dev.remold.spi.Output;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import dev.remold.spill.TextMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code lookup}: copies columns from the row with a key, or replaces the strings in a field through the table. */
final class Lookup {
    private final List<String> copies;
    private final boolean hasValue;
    private final LookupTable table;

    private Lookup(Options options) {
        Options copy = options.within("copy");
        copies = copy.keys().stream().map(Members::name).toList();
        table = new LookupTable(options, copies.stream().map(copy::name).toList());
        hasValue = table.hasValue();
    }

    static Step compile(Options options) {
        if (!options.has("replace") && !(options.has("lookup") && options.has("copy"))) {
            throw options.mistake("lookup", "this lookup would do nothing", "give it replace, or lookup and copy");
        }
        Lookup lookup = new Lookup(options);
        if (options.has("replace")) {
            String field = options.name("replace");
            return ObjectStep.changing(
                    "lookup into " + field, (record, output) -> lookup.replace(record, field, output));
        }
        Template key = options.template("lookup");
        return ObjectStep.changing("lookup " + options.text("lookup"), (record, output) -> {
            JsonNode row = lookup.table.rows(output).get(key.render(record));
            if (row == null) {
                output.count(Event.UNMATCHED);
                return record;
            }
            return lookup.copy(row, record);
        });
    }

    private JsonNode copy(JsonNode row, JsonNode into) {
        JsonNode result = into;
        for (int i = 0; i < copies.size(); i++) {
            JsonNode cell = table.copied(row, i);
            result = cell == null ? result : Members.with(result, copies.get(i), cell);
        }
        return result;
    }

    private JsonNode replace(JsonNode record, String field, Output output) {
        TextMap rows = table.rows(output);
        JsonNode value = record.get(field);
        if (value == null) {
            output.count(Event.UNMATCHED);
            return record;
        }
        if (value.isObject()) {
            return hasValue
                    ? Members.with(
                            record, field, Project.renameKeys(value, key -> newKey(rows, key), field + ".", output))
                    : record;
        }
        JsonNode[] items = value.isArray() ? JsonArray.of(value).toArray() : new JsonNode[] {value};
        for (int i = 0; i < items.length; i++) {
            JsonNode row = items[i].isTextual() ? rows.get(items[i].textValue()) : null;
            JsonNode found = row == null ? null : copies.isEmpty() ? table.value(row) : copy(row, JsonObject.empty());
            items[i] = found == null ? items[i] : found;
        }
        return Members.with(record, field, value.isArray() ? JsonArray.wrap(items) : items[0]);
    }

    private @Nullable String newKey(TextMap rows, String key) {
        JsonNode row = rows.get(key);
        JsonNode value = row == null ? null : table.value(row);
        return value == null || value.isNull() ? null : Template.text(value);
    }
}
