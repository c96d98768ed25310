package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;

/** An object as two arrays, which its changed copies share where they can. */
final class SmallObject extends JsonObject {
    private static final long serialVersionUID = 1;
    static final SmallObject EMPTY = new SmallObject(new String[0], new JsonNode[0]);

    private final String[] names;
    private final JsonNode[] values;

    SmallObject(String[] names, JsonNode[] values) {
        this.names = names;
        this.values = values;
    }

    @Override
    public int size() {
        return names.length;
    }

    @Override
    public String name(int index) {
        return names[index];
    }

    @Override
    public JsonNode value(int index) {
        return values[index];
    }

    @Override
    public int indexOf(String name) {
        return search(names, names.length, name);
    }

    @Override
    public JsonObject withValue(int index, JsonNode value) {
        JsonNode[] changed = values.clone();
        changed[index] = value;
        return new SmallObject(names, changed);
    }

    @Override
    public JsonObject withValues(JsonNode[] others) {
        return new SmallObject(names, others);
    }

    @Override
    public JsonObject withName(int index, String name) {
        String[] changed = names.clone();
        changed[index] = name;
        return new SmallObject(changed, values);
    }

    @Override
    public JsonArray valueArray() {
        return JsonArray.wrap(values);
    }

    @Override
    public String[] names() {
        return names.clone();
    }

    @Override
    JsonObject append(String name, JsonNode value) {
        String[] moreNames = Arrays.copyOf(names, names.length + 1);
        JsonNode[] moreValues = Arrays.copyOf(values, names.length + 1);
        moreNames[names.length] = name;
        moreValues[names.length] = value;
        return wrap(moreNames, moreValues);
    }
}
