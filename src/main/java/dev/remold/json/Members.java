package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads and changes the members of any object node by name, without decoding the others where that can be avoided. */
public final class Members {
    private Members() {}

    /** The value at the end of these names, or null. Makes no nodes for the scanned objects on the way. */
    public static @Nullable JsonNode at(JsonNode root, String[] names) {
        if (root instanceof LazyObject lazy) {
            int offset = lazy.shape == null ? lazy.offsetOf(names) : lazy.shape.offsetOf(names, lazy);
            if (offset != LazyObject.TOO_FAR) {
                return offset < 0 ? null : lazy.tape.node(lazy.at + offset);
            }
        }
        JsonNode value = root;
        for (int step = 0; value != null && step < names.length; step++) {
            value = value.get(names[step]);
        }
        return value;
    }

    /** Replaces a member in its place, or adds it at the end. */
    public static JsonNode with(JsonNode object, String name, JsonNode value) {
        JsonNode edited = EditedObject.edit(object, name, name, value);
        return edited != null ? edited : JsonObject.of(object).with(name, value);
    }

    /** Removes a member that is there. */
    public static JsonNode without(JsonNode object, String name) {
        JsonNode edited = EditedObject.edit(object, name, name, null);
        return edited != null ? edited : JsonObject.of(object).without(name);
    }

    /** Gives a member that is there, and holds {@code value}, a name that no other has. It keeps its place. */
    public static JsonNode renamed(JsonNode object, String name, String newName, JsonNode value) {
        JsonNode edited = EditedObject.edit(object, name, newName, value);
        if (edited != null) {
            return edited;
        }
        JsonObject opened = JsonObject.of(object);
        return opened.withName(opened.indexOf(name), newName);
    }

    /** Those of the named members that are there, in the order of the names, which nobody may change afterwards. */
    public static JsonNode only(JsonNode object, String[] names) {
        JsonNode[] values = new JsonNode[names.length];
        String[] found = new String[names.length];
        int size = 0;
        for (String name : names) {
            JsonNode value = object.get(name);
            if (value != null) {
                found[size] = name;
                values[size++] = value;
            }
        }
        return size == names.length
                ? JsonObject.wrap(names, values)
                : JsonObject.wrap(Arrays.copyOf(found, size), Arrays.copyOf(values, size));
    }

    /** The instance of a name that scanned objects have too, so that looking it up needs no comparing of characters. */
    public static String name(String text) {
        return text.intern();
    }
}
