package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An object with a hash index, so that building one member by member takes linear time. */
final class LargeObject extends JsonObject {
    private static final long serialVersionUID = 1;

    private final transient Names names;
    private final JsonArray values;

    private LargeObject(Names names, JsonArray values) {
        this.names = names;
        this.values = values;
    }

    static LargeObject from(String[] names, JsonNode[] values) {
        return new LargeObject(new Names(names), JsonArray.wrap(values));
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public String name(int index) {
        return names.list[index];
    }

    @Override
    public JsonNode value(int index) {
        return values.value(index);
    }

    @Override
    public int indexOf(String name) {
        int index = names.indexOf(name);
        return index < size() ? index : -1;
    }

    @Override
    public JsonObject withValue(int index, JsonNode value) {
        return new LargeObject(names, values.with(index, value));
    }

    @Override
    public JsonObject withValues(JsonNode[] others) {
        return new LargeObject(names, JsonArray.wrap(others));
    }

    @Override
    public JsonArray valueArray() {
        return values;
    }

    @Override
    public String[] names() {
        return Arrays.copyOf(names.list, size());
    }

    @Override
    JsonObject append(String name, JsonNode value) {
        return new LargeObject(names.append(size(), name), values.with(size(), value));
    }

    /** A list that only grows, shared by an object and those made by adding to it. Each sees its own prefix. */
    private static final class Names {
        /** A wide record is often asked for only a few names, which does not pay for an index. */
        private static final int SEARCHES_BEFORE_INDEX = 16;

        volatile String[] list;
        private volatile int count;
        private volatile @Nullable Map<String, Integer> positions;
        private int searches;

        Names(String[] list) {
            this.list = list;
            this.count = list.length;
        }

        int indexOf(String name) {
            Map<String, Integer> index = positions;
            if (index == null) {
                if (searches++ < SEARCHES_BEFORE_INDEX) {
                    int known = count;
                    return search(list, known, name);
                }
                index = buildIndex();
            }
            return index.getOrDefault(name, -1);
        }

        private synchronized Map<String, Integer> buildIndex() {
            Map<String, Integer> index = new ConcurrentHashMap<>(count);
            for (int i = 0; i < count; i++) {
                index.put(list[i], i);
            }
            positions = index;
            return index;
        }

        synchronized Names append(int size, String name) {
            if (size != count) {
                return list[size].equals(name) ? this : new Names(Arrays.copyOf(list, size)).append(size, name);
            }
            String[] grown = size == list.length ? Arrays.copyOf(list, size * 2) : list;
            grown[size] = name;
            list = grown;
            count = size + 1;
            Map<String, Integer> index = positions;
            if (index != null) {
                index.put(name, size);
            }
            return this;
        }
    }
}
