package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;

/** A persistent list: a change copies only the few 32-wide nodes above it. The owner keeps the size. */
final class Trie {
    private static final int BITS = 5;
    private static final int WIDTH = 1 << BITS;

    private final Object[] root;
    private final int shift;

    private Trie(Object[] root, int shift) {
        this.root = root;
        this.shift = shift;
    }

    static Trie of(JsonNode[] values) {
        Object[] level = values;
        int shift = 0;
        while (level.length > WIDTH) {
            Object[] parents = new Object[(level.length + WIDTH - 1) / WIDTH];
            for (int i = 0; i < parents.length; i++) {
                parents[i] = Arrays.copyOfRange(level, i * WIDTH, (i + 1) * WIDTH, Object[].class);
            }
            level = parents;
            shift += BITS;
        }
        return new Trie(Arrays.copyOf(level, WIDTH, Object[].class), shift);
    }

    JsonNode get(int index) {
        Object[] node = root;
        for (int level = shift; level > 0; level -= BITS) {
            node = (Object[]) node[(index >>> level) % WIDTH];
        }
        return (JsonNode) node[index % WIDTH];
    }

    /** Replaces an element, or appends one when the index is the size. */
    Trie with(int index, JsonNode value) {
        if (index >>> shift >= WIDTH) {
            Object[] taller = new Object[WIDTH];
            taller[0] = root;
            return new Trie(taller, shift + BITS).with(index, value);
        }
        Object[] top = root.clone();
        Object[] node = top;
        for (int level = shift; level > 0; level -= BITS) {
            int slot = (index >>> level) % WIDTH;
            Object[] child = node[slot] == null ? new Object[WIDTH] : ((Object[]) node[slot]).clone();
            node[slot] = child;
            node = child;
        }
        node[index % WIDTH] = value;
        return new Trie(top, shift);
    }

    JsonNode[] toArray(int size) {
        JsonNode[] values = new JsonNode[size];
        Arrays.setAll(values, this::get);
        return values;
    }
}
