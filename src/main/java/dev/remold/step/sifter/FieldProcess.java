package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.lang.template.FieldPath;
import dev.remold.lang.template.Template;
import dev.remold.spi.Output;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import java.util.List;

/** {@code fieldProcess}: replaces a record by the object, or the items of the list, in one of its fields. */
final class FieldProcess {
    private final FieldPath field;
    private final String[] itemField;
    private final List<String> names;
    private final List<Template> templates;

    private FieldProcess(Options options) {
        field = options.path("field");
        itemField = new String[] {Members.name(options.text("itemField", ""))};
        Options mapping = options.within("mapping");
        names = mapping.keys().stream().map(Members::name).toList();
        templates = names.stream().map(mapping::template).toList();
    }

    static Step compile(Options options) {
        FieldProcess process = new FieldProcess(options);
        return new ObjectStep("fieldProcess " + process.field, false, process::apply);
    }

    private void apply(JsonNode parent, Output output) {
        JsonNode content = field.get(parent);
        if (content == null) {
            output.count(Event.UNMATCHED);
            return;
        }
        if (!content.isContainerNode()) {
            output.pruned(field.toString());
            return;
        }
        JsonNode[] inherited = new JsonNode[names.size()];
        for (int i = 0; i < inherited.length; i++) {
            inherited[i] = templates.get(i).renderNode(parent);
        }
        JsonArray items = content.isArray() ? JsonArray.of(content) : JsonArray.wrap(content);
        for (int item = 0; item < items.size(); item++) {
            JsonNode child = items.value(item);
            child = child.isObject() ? child : JsonObject.wrap(itemField, new JsonNode[] {child});
            for (int i = 0; i < inherited.length; i++) {
                child = Members.with(child, names.get(i), inherited[i]);
            }
            output.emit(child);
        }
    }
}
