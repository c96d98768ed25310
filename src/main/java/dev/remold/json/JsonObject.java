package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable object whose members keep their order and are reached by position. Setting one member of a large one
 * takes logarithmic time; removing or renaming one takes linear time.
 */
public abstract sealed class JsonObject extends Container permits SmallObject, LargeObject {
    private static final long serialVersionUID = 1;

    /** Up to this many members, searching and copying them all beats keeping an index. */
    static final int SMALL = 128;

    /** The members of any object node. Hold on to the result: for a plain Jackson object this is a shallow copy. */
    public static JsonObject of(JsonNode object) {
        if (object instanceof LazyObject lazy) {
            return lazy.open();
        }
        if (object instanceof Patch) {
            return of(Patch.settle(object));
        }
        return object instanceof JsonObject same
                ? same
                : object instanceof EditedObject edited ? edited.open() : copyOf(object);
    }

    private static JsonObject copyOf(JsonNode object) {
        String[] names = new String[object.size()];
        JsonNode[] values = new JsonNode[names.length];
        int i = 0;
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            names[i] = member.getKey();
            values[i++] = member.getValue();
        }
        return wrap(names, values);
    }

    /** Takes over both Java arrays, which nobody may change afterwards. The names must all differ. */
    public static JsonObject wrap(String[] names, JsonNode[] values) {
        return names.length <= SMALL ? new SmallObject(names, values) : LargeObject.from(names, values);
    }

    public static JsonObject empty() {
        return SmallObject.EMPTY;
    }

    public static Builder builder() {
        return new Builder();
    }

    public abstract String name(int index);

    public abstract JsonNode value(int index);

    /** The position of a member, or -1. */
    public abstract int indexOf(String name);

    public abstract JsonObject withValue(int index, JsonNode value);

    /** The same names with other values. Takes over the Java array. */
    public abstract JsonObject withValues(JsonNode[] values);

    /** The values in order. */
    public abstract JsonArray valueArray();

    abstract JsonObject append(String name, JsonNode value);

    /** A fresh copy of the names. */
    public abstract String[] names();

    @Override
    public final JsonNodeType getNodeType() {
        return JsonNodeType.OBJECT;
    }

    @Override
    public final @Nullable JsonNode get(String name) {
        int index = indexOf(name);
        return index < 0 ? null : value(index);
    }

    /** Replaces a member in its place, or adds it at the end. */
    public final JsonObject with(String name, JsonNode value) {
        int index = indexOf(name);
        return index < 0 ? append(name, value) : withValue(index, value);
    }

    /** Gives a member a name that no other has. */
    public JsonObject withName(int index, String name) {
        String[] names = names();
        names[index] = name;
        return wrap(names, valueArray().toArray());
    }

    public final JsonObject without(int index) {
        String[] names = new String[size() - 1];
        JsonNode[] values = new JsonNode[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = name(i < index ? i : i + 1);
            values[i] = value(i < index ? i : i + 1);
        }
        return wrap(names, values);
    }

    public final JsonObject without(String name) {
        int index = indexOf(name);
        return index < 0 ? this : without(index);
    }

    static int search(String[] names, int size, String name) {
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Collects members. A repeated name keeps its first position and its last value. */
    public static final class Builder {
        private static final int SEARCHED = 24;

        private String[] names = new String[8];
        private JsonNode[] values = new JsonNode[8];
        private int size;
        private @Nullable Map<String, Integer> positions;

        private Builder() {}

        public Builder put(String name, JsonNode value) {
            int index = size <= SEARCHED ? search(names, size, name) : indexed(name);
            if (index < 0) {
                return add(name, value);
            }
            values[index] = value;
            return this;
        }

        public Builder putAll(JsonObject object) {
            for (int i = 0; i < object.size(); i++) {
                put(object.name(i), object.value(i));
            }
            return this;
        }

        /** Like {@link #put}, but faster, for a name that is known to be new. */
        public Builder add(String name, JsonNode value) {
            if (size == names.length) {
                names = Arrays.copyOf(names, size * 2);
                values = Arrays.copyOf(values, size * 2);
            }
            names[size] = name;
            values[size++] = value;
            return this;
        }

        private int indexed(String name) {
            if (positions == null) {
                positions = new HashMap<>();
            }
            for (int i = positions.size(); i < size; i++) {
                positions.put(names[i], i);
            }
            return positions.getOrDefault(name, -1);
        }

        public JsonObject build() {
            return wrap(Arrays.copyOf(names, size), Arrays.copyOf(values, size));
        }
    }
}
