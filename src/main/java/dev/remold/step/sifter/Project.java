package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.lang.template.FieldPath;
import dev.remold.lang.template.Template;
import dev.remold.spi.Host;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code project}: renames fields, then sets others from templates, which see the record as it came in. */
final class Project {
    private record Assignment(String name, @Nullable FieldPath path, UnaryOperator<JsonNode> value) {}

    private final Map<String, String> renames = new LinkedHashMap<>();
    private final List<Assignment> assignments = new ArrayList<>();

    private Project(Options options) {
        Options rename = options.within("rename");
        rename.keys().forEach(old -> renames.put(Members.name(old), rename.name(old)));
        Options mapping = options.within("mapping");
        for (String key : mapping.keys()) {
            assignments.add(mapping.under(
                    key,
                    () -> new Assignment(
                            Members.name(key),
                            key.startsWith("$.") ? FieldPath.parse(key) : null,
                            value(mapping.json.path(key), options.host))));
        }
    }

    static Step compile(Options options) {
        return ObjectStep.changing("project", new Project(options)::apply);
    }

    private static UnaryOperator<JsonNode> value(JsonNode written, Host host) {
        if (written.isTextual()) {
            return Template.compile(written.textValue(), host.parameters())::renderNode;
        }
        if (!written.isContainerNode()) {
            return record -> written;
        }
        JsonObject object = written.isObject() ? JsonObject.of(written) : null;
        List<UnaryOperator<JsonNode>> parts = new ArrayList<>();
        for (JsonNode part : written) {
            try {
                parts.add(value(part, host));
            } catch (RuleException e) {
                throw object == null ? e.under(parts.size()) : e.under(object.name(parts.size()));
            }
        }
        return record -> {
            JsonNode[] values = new JsonNode[parts.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = parts.get(i).apply(record);
            }
            return object == null ? JsonArray.wrap(values) : object.withValues(values);
        };
    }

    private JsonNode apply(JsonNode record, Output output) {
        JsonNode result = renames.isEmpty() ? record : renameKeys(record, renames::get, "", output);
        for (int i = 0; i < assignments.size(); i++) {
            Assignment each = assignments.get(i);
            JsonNode value = each.value.apply(record);
            result = each.path == null ? Members.with(result, each.name, value) : each.path.set(result, value);
        }
        return result;
    }

    /**
     * Renames all keys at once. Of two members that get one name, a renamed one beats one that is not, and else the later
     * wins. The other counts as pruned, under this prefix.
     */
    static JsonNode renameKeys(
            JsonNode object, Function<String, @Nullable String> newName, String prefix, Output output) {
        JsonObject members = JsonObject.of(object);
        Map<String, Integer> sources = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            String renamed = newName.apply(members.name(i));
            Integer rival = renamed == null ? sources.putIfAbsent(members.name(i), i) : sources.put(renamed, i);
            if (rival != null) {
                output.pruned(prefix + members.name(renamed == null ? i : rival));
            }
        }
        JsonObject.Builder result = JsonObject.builder();
        sources.forEach((name, source) -> result.add(name, members.value(source)));
        return result.build();
    }
}
