package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code treatment} block: changes members by name and shape in every object at every depth, outermost first.
 * Members do not affect each other, so one pass gives each all its steps in order. What does not change is not copied.
 */
@SuppressWarnings("ReferenceEquality") // The same node means that nothing changed.
public final class TreatmentStep implements Step.PerRecord {
    private static final Named UNNAMED = new Named();

    /** What the settings ask for members of one name. Not changed after compiling. */
    private static final class Named {
        boolean ignore;
        boolean toList;
        boolean toText;
        boolean pruneInvalidDate;

        /** The one key of the wrapper object, as an array that all wrappers share. */
        String @Nullable [] wrapper;
    }

    private final Map<String, Named> byName = new HashMap<>();
    private final boolean ignoreComplexLists;
    private final boolean normalizeComplexLists;

    private TreatmentStep(JsonNode settings) {
        ignoreComplexLists = settings.path("ignore_complex_lists").booleanValue();
        normalizeComplexLists = settings.path("normalize_complex_lists").booleanValue();
        for (JsonNode name : settings.path("ignore_field")) {
            named(name).ignore = true;
        }
        for (JsonNode name : settings.path("convert_list")) {
            named(name).toList = true;
        }
        for (JsonNode name : settings.path("convert_string")) {
            named(name).toText = true;
        }
        for (JsonNode name : settings.path("prune_invalid_date")) {
            named(name).pruneInvalidDate = true;
        }
        for (JsonNode entry : settings.path("convert_dict")) {
            Named named = named(entry.path("name"));
            if (named.wrapper == null) { // A second entry for the name would find an object already.
                named.wrapper = new String[] {entry.path("wrapper_name").asText()};
            }
        }
    }

    private Named named(JsonNode name) {
        byName.putIfAbsent(name.asText(), new Named());
        return lookUp(name.asText());
    }

    private Named lookUp(String name) {
        return byName.getOrDefault(name, UNNAMED);
    }

    /**
     * Compiles a treatment.
     *
     * @param settings the block without its {@code meta}, with keys and types already checked
     * @throws RuleException for each entry of {@code convert_dict} that would wrap without end
     */
    public static TreatmentStep compile(JsonNode settings) {
        TreatmentStep step = new TreatmentStep(settings);
        Set<String> endless = step.namesInWrapperCircles();
        List<Diagnostic> mistakes = new ArrayList<>();
        JsonNode entries = settings.path("convert_dict");
        for (int i = 0; i < entries.size(); i++) {
            String name = entries.path(i).path("name").asText();
            String wrapper = entries.path(i).path("wrapper_name").asText();
            if (endless.remove(name) || name.equals(wrapper)) {
                String reason = name.equals(wrapper)
                        ? "name and wrapper_name are both \"" + name + "\""
                        : "the wrapper \"" + wrapper + "\" is wrapped in turn, which leads back to \"" + name + "\"";
                mistakes.add(Diagnostic.of(reason + ", so the value would be wrapped without end")
                        .withHelp("choose a wrapper_name that convert_dict does not wrap")
                        .under("convert_dict", i));
            }
        }
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        return step;
    }

    /** The names from which following the wrappers leads back to the same name. */
    private Set<String> namesInWrapperCircles() {
        Set<String> circles = new HashSet<>();
        Set<String> visited = new HashSet<>();
        for (String start : byName.keySet()) {
            List<String> path = new ArrayList<>();
            String name = start;
            for (; name != null && visited.add(name); name = wrapperOf(name)) {
                path.add(name);
            }
            int rejoined = path.indexOf(name);
            if (rejoined >= 0) {
                circles.addAll(path.subList(rejoined, path.size()));
            }
        }
        return circles;
    }

    private @Nullable String wrapperOf(String name) {
        Named named = lookUp(name);
        return named.ignore || named.wrapper == null ? null : named.wrapper[0];
    }

    @Override
    public void apply(JsonNode record, Output output) {
        output.emit(treat(record));
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        return treat(document);
    }

    @Override
    public String describe() {
        return "treatment";
    }

    private JsonNode treat(JsonNode value) {
        return value.isObject() ? treatObject(value) : value.isArray() ? treatArray(value) : value;
    }

    private JsonNode treatArray(JsonNode node) {
        JsonArray array = JsonArray.of(node);
        JsonNode[] changed = null;
        for (int i = 0; i < array.size(); i++) {
            JsonNode element = array.value(i);
            JsonNode treated = treat(element);
            if (treated != element) {
                changed = changed == null ? array.toArray() : changed;
                changed[i] = treated;
            }
        }
        return changed == null ? node : JsonArray.wrap(changed);
    }

    private JsonNode treatObject(JsonNode node) {
        JsonObject object = JsonObject.of(node);
        JsonNode[] changed = null;
        int removed = 0;
        for (int i = 0; i < object.size(); i++) {
            JsonNode value = object.value(i);
            JsonNode treated = treatMember(lookUp(object.name(i)), value);
            if (treated != value) {
                changed = changed == null ? object.valueArray().toArray() : changed;
                changed[i] = treated;
                removed += treated == null ? 1 : 0;
            }
        }
        if (changed == null) {
            return node;
        }
        return removed == 0 ? object.withValues(changed) : remaining(object, changed, object.size() - removed);
    }

    /** The members whose new value is not null. */
    private static JsonObject remaining(JsonObject object, JsonNode[] changed, int size) {
        String[] names = new String[size];
        JsonNode[] values = new JsonNode[size];
        for (int from = 0, to = 0; to < size; from++) {
            if (changed[from] != null) {
                names[to] = object.name(from);
                values[to++] = changed[from];
            }
        }
        return JsonObject.wrap(names, values);
    }

    /** The member's new value, or null to remove it. */
    private @Nullable JsonNode treatMember(Named named, JsonNode original) {
        if (named.ignore) {
            return null;
        }
        JsonNode value = original;
        if ((ignoreComplexLists || normalizeComplexLists) && Json.isArrayOfObjects(value)) {
            if (ignoreComplexLists && !startsWithDollarKey(JsonObject.of(value.path(0)))) {
                return null;
            }
            value = normalizeComplexLists ? ListNormalizer.normalize(value) : value;
        }
        if (named.toList && !value.isArray()) {
            value = JsonArray.wrap(value);
        }
        if (named.toText) {
            value = ListNormalizer.toText(value);
        }
        if (named.wrapper != null && !value.isObject()) {
            value = JsonObject.wrap(named.wrapper, new JsonNode[] {value});
        }
        if (named.pruneInvalidDate && (!value.isObject() || value.path("date").isTextual())) {
            return null;
        }
        return treat(value);
    }

    private static boolean startsWithDollarKey(JsonObject object) {
        return object.size() > 0 && object.name(0).startsWith("$");
    }
}
