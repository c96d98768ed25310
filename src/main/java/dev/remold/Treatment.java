package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleTree;
import java.util.Arrays;

/** Clean-ups for every object at every depth. They run in a fixed order, whatever the order of the calls. */
public final class Treatment extends Rules {
    private final RuleTree settings;

    Treatment(RuleTree settings) {
        this.settings = settings;
    }

    public static Treatment create() {
        return of(JsonObject.empty());
    }

    /** Removes members that are arrays of objects, unless the first key of the first starts with {@code $}. */
    public Treatment ignoreComplexLists() {
        return of(current().with("ignore_complex_lists", BooleanNode.TRUE));
    }

    /** Removes these members. */
    public Treatment ignoreField(String... names) {
        return add("ignore_field", names);
    }

    /** Gives each key of an array of objects one type: text if any value is text, else float if any is a float. */
    public Treatment normalizeComplexLists() {
        return of(current().with("normalize_complex_lists", BooleanNode.TRUE));
    }

    /** Wraps these members in an array, unless they are arrays. */
    public Treatment convertList(String... names) {
        return add("convert_list", names);
    }

    /** Turns these members into text, unless they are null. */
    public Treatment convertString(String... names) {
        return add("convert_string", names);
    }

    /** Wraps this member in an object under {@code wrapperName}, unless it is an object. */
    public Treatment convertDict(String name, String wrapperName) {
        return add("convert_dict", JsonArray.wrap(JavaValues.texts("name", name, "wrapper_name", wrapperName)));
    }

    /** Removes these members unless they are objects whose {@code date} is not text. Every string goes. */
    public Treatment pruneInvalidDate(String... names) {
        return add("prune_invalid_date", names);
    }

    /** The result of this treatment alone. */
    public JsonNode apply(JsonNode document) {
        return CollectionTransformation.builder().treatment(this).build().apply(document);
    }

    private Treatment add(String key, String[] names) {
        return add(key, JsonArray.copyOf(Arrays.stream(names).map(TextNode::new).toList()));
    }

    private Treatment add(String key, JsonArray items) {
        return of(current().with(key, JsonArray.of(current().path(key)).concat(items)));
    }

    private JsonObject current() {
        return JsonObject.of(settings.json());
    }

    private static Treatment of(JsonNode settings) {
        return new Treatment(Environment.standard().compile("treatment", settings));
    }

    @Override
    RuleTree tree() {
        return settings;
    }
}
