package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable array. Replacing or appending one element of a large one takes logarithmic time. */
public abstract sealed class JsonArray extends Container {
    private static final long serialVersionUID = 1;
    private static final int SMALL = 64;

    /** The elements of any array node. Hold on to the result: for a plain Jackson array this is a shallow copy. */
    public static JsonArray of(JsonNode array) {
        if (array instanceof LazyArray lazy) {
            return lazy.open();
        }
        if (array instanceof JsonArray same) {
            return same;
        }
        JsonNode[] values = new JsonNode[array.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = array.get(i);
        }
        return new Flat(values);
    }

    /** Takes over the Java array, which nobody may change afterwards. */
    public static JsonArray wrap(JsonNode... values) {
        return new Flat(values);
    }

    public static JsonArray copyOf(Collection<? extends JsonNode> values) {
        return new Flat(values.toArray(new JsonNode[0]));
    }

    /** An array that fetches each element when it is asked for, on any thread. The elements must be lasting nodes. */
    public static JsonArray stored(int size, IntFunction<JsonNode> elements) {
        return new Stored(size, elements);
    }

    /** Whether the node is a {@link #stored} array, which may be larger than memory. */
    public static boolean isStored(JsonNode node) {
        return node instanceof Stored;
    }

    public static JsonArray empty() {
        return Flat.EMPTY;
    }

    /** The element at an index that is in range. */
    public abstract JsonNode value(int index);

    /** A fresh copy of the elements. */
    public abstract JsonNode[] toArray();

    abstract Trie trie();

    @Override
    public final JsonNodeType getNodeType() {
        return JsonNodeType.ARRAY;
    }

    @Override
    public final @Nullable JsonNode get(int index) {
        return index >= 0 && index < size() ? value(index) : null;
    }

    /** Replaces an element, or appends one when the index is the size. */
    public final JsonArray with(int index, JsonNode value) {
        int size = Math.max(size(), Objects.checkIndex(index, size() + 1) + 1);
        if (this instanceof Flat flat && size <= SMALL) {
            JsonNode[] values = new JsonNode[size];
            System.arraycopy(flat.values, 0, values, 0, flat.values.length);
            values[index] = value;
            return new Flat(values);
        }
        return new Large(trie().with(index, value), size);
    }

    public final JsonArray concat(JsonArray more) {
        if (size() > SMALL && more.size() < size() / SMALL + 2) {
            JsonArray joined = this;
            for (int i = 0; i < more.size(); i++) {
                joined = joined.with(joined.size(), more.value(i));
            }
            return joined;
        }
        JsonNode[] values = new JsonNode[size() + more.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = i < size() ? value(i) : more.value(i - size());
        }
        return new Flat(values);
    }

    /** The elements from {@code from} up to {@code to}, both in range. */
    public final JsonArray slice(int from, int to) {
        JsonNode[] values = new JsonNode[to - from];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(from + i);
        }
        return new Flat(values);
    }

    /** A read-only view. */
    public final List<JsonNode> asList() {
        return new AbstractList<>() {
            @Override
            public JsonNode get(int index) {
                return value(Objects.checkIndex(index, size()));
            }

            @Override
            public int size() {
                return JsonArray.this.size();
            }
        };
    }

    private static final class Flat extends JsonArray {
        private static final long serialVersionUID = 1;
        static final Flat EMPTY = new Flat(new JsonNode[0]);

        final JsonNode[] values;

        Flat(JsonNode[] values) {
            this.values = values;
        }

        @Override
        public int size() {
            return values.length;
        }

        @Override
        public JsonNode value(int index) {
            return values[index];
        }

        @Override
        public JsonNode[] toArray() {
            return values.clone();
        }

        @Override
        Trie trie() {
            return Trie.of(values);
        }
    }

    private static final class Stored extends JsonArray {
        private static final long serialVersionUID = 1;

        private final int size;
        private final transient IntFunction<JsonNode> elements;

        private Stored(int size, IntFunction<JsonNode> elements) {
            this.size = size;
            this.elements = elements;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public JsonNode value(int index) {
            return elements.apply(index);
        }

        @Override
        public JsonNode[] toArray() {
            return asList().toArray(new JsonNode[0]);
        }

        @Override
        Trie trie() {
            return Trie.of(toArray());
        }
    }

    private static final class Large extends JsonArray {
        private static final long serialVersionUID = 1;

        private final transient Trie values;
        private final int size;

        Large(Trie values, int size) {
            this.values = values;
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public JsonNode value(int index) {
            return values.get(index);
        }

        @Override
        public JsonNode[] toArray() {
            return values.toArray(size);
        }

        @Override
        Trie trie() {
            return values;
        }
    }
}
