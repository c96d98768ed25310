package dev.remold.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/**
 * The members of a caller's {@code ObjectNode} in one array, which is quicker to fill than a {@link LinkedHashMap} and
 * a third of its size. It behaves like one, and hands over to one when it grows. Not thread-safe.
 */
final class SmallMap extends AbstractMap<String, JsonNode> {
    static final int MAX_SIZE = 16;

    /** Each name, followed by its value. */
    private @Nullable Object[] pairs;

    private int end;
    private @Nullable Map<String, JsonNode> grown;

    SmallMap(int capacity) {
        pairs = new Object[2 * capacity];
    }

    /** For a new name, within the capacity. */
    void add(@Nullable String name, @Nullable JsonNode value) {
        pairs[end] = name;
        pairs[end + 1] = value;
        end += 2;
    }

    private int find(@Nullable Object name) {
        for (int at = 0; at < end; at += 2) {
            if (Objects.equals(name, pairs[at])) {
                return at;
            }
        }
        return -1;
    }

    private @Nullable JsonNode value(int at) {
        return at < 0 ? null : (JsonNode) pairs[at + 1];
    }

    private void removeAt(int at) {
        end -= 2;
        System.arraycopy(pairs, at + 2, pairs, at, end - at);
        Arrays.fill(pairs, end, end + 2, null);
    }

    @Override
    public int size() {
        return grown != null ? grown.size() : end / 2;
    }

    @Override
    public @Nullable JsonNode get(@Nullable Object name) {
        return grown != null ? grown.get(name) : value(find(name));
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return grown != null ? grown.containsKey(name) : find(name) >= 0;
    }

    @Override
    public @Nullable JsonNode put(String name, JsonNode value) {
        int at = find(name);
        if (at >= 0) {
            JsonNode old = value(at);
            pairs[at + 1] = value;
            return old;
        }
        if (size() == MAX_SIZE && grown == null) {
            grown = new LinkedHashMap<>(this);
            pairs = new Object[0];
            end = 0;
        }
        if (grown != null) {
            return grown.put(name, value);
        }
        pairs = end < pairs.length ? pairs : Arrays.copyOf(pairs, 2 * end + 2);
        add(name, value);
        return null;
    }

    @Override
    public @Nullable JsonNode remove(@Nullable Object name) {
        return grown != null ? grown.remove(name) : super.remove(name);
    }

    @Override
    public Set<Entry<String, JsonNode>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return SmallMap.this.size();
            }

            @Override
            public Iterator<Entry<String, JsonNode>> iterator() {
                return grown != null ? grown.entrySet().iterator() : new Entries();
            }

            @Override
            public Spliterator<Entry<String, JsonNode>> spliterator() {
                return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
            }
        };
    }

    private final class Entries implements Iterator<Entry<String, JsonNode>> {
        private int next;
        private int expectedEnd = end;
        private boolean mayRemove;

        @Override
        public boolean hasNext() {
            return next < expectedEnd;
        }

        @Override
        public Entry<String, JsonNode> next() {
            checkUndisturbed();
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            mayRemove = true;
            next += 2;
            return new Member((String) requireNonNull(pairs[next - 2]), requireNonNull(value(next - 2)));
        }

        @Override
        public void remove() {
            checkUndisturbed();
            if (!mayRemove) {
                throw new IllegalStateException();
            }
            mayRemove = false;
            next -= 2;
            removeAt(next);
            expectedEnd = end;
        }

        private void checkUndisturbed() {
            if (end != expectedEnd) {
                throw new ConcurrentModificationException();
            }
        }
    }

    /** Writes through to the map, for as long as that has its name. */
    private final class Member extends SimpleEntry<String, JsonNode> {
        private static final long serialVersionUID = 1;

        Member(String name, JsonNode value) {
            super(name, value);
        }

        @Override
        public JsonNode setValue(JsonNode value) {
            replace(getKey(), value);
            return super.setValue(value);
        }
    }
}
