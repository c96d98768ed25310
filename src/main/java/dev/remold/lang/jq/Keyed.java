package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.json.Ordering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The builtins that order elements by a key, for an array in memory. A stream of records is folded in runs for the
 * least or greatest, and is otherwise sorted by the runner.
 */
final class Keyed extends Node {
    enum Kind {
        SORT,
        GROUP,
        UNIQUE,
        MIN,
        MAX
    }

    /** A key, and the elements that have it. */
    static final class Entry implements Comparable<Entry> {
        private final JsonNode key;

        /** Orders most numbers without reading their text again. */
        private final double approximate;

        private JsonNode first;
        private @Nullable List<JsonNode> group;

        private Entry(JsonNode key, JsonNode first) {
            this.key = key;
            this.approximate = key.isNumber() ? Numbers.toDouble(key) : Double.NaN;
            this.first = first;
        }

        private List<JsonNode> group() {
            if (group == null) {
                group = new ArrayList<>(List.of(first));
            }
            return group;
        }

        @Override
        public int compareTo(Entry other) {
            return approximate < other.approximate
                    ? -1
                    : approximate > other.approximate ? 1 : Ordering.compare(key, other.key);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry entry && Ordering.equal(key, entry.key);
        }

        @Override
        public int hashCode() {
            return Ordering.hash(key);
        }
    }

    /** What a run of elements has given so far. */
    static final class Run {
        private final List<Entry> entries = new ArrayList<>();
        private final Map<Entry, Entry> byKey = new HashMap<>();
    }

    final Kind kind;
    private final @Nullable Node key;

    /** Whether the key is the array of an expression's outputs, because there may be more or fewer than one. */
    private final boolean keyIsArray;

    /** Without a key, the elements themselves are compared. */
    Keyed(Kind kind, @Nullable Node key) {
        super(Count.ONE);
        this.kind = kind;
        this.keyIsArray = key != null && key.count != Count.ONE;
        this.key = key != null && keyIsArray ? Computation.Collect.of(key) : key;
    }

    @Override
    JsonNode one(JsonNode in, Env env) {
        if (!in.isArray()) {
            throw placed(refusal(in, env));
        }
        Run run = new Run();
        for (JsonNode element : JsonArray.of(in).asList()) {
            add(run, element, env);
        }
        return finish(run);
    }

    @Override
    Demand reads(Demand output) {
        Demand passedOn =
                switch (kind) {
                    case SORT, UNIQUE -> output.element();
                    case GROUP -> output.element().element();
                    case MIN, MAX -> output;
                };
        return Demand.ofElements(
                key == null ? Demand.ALL : key.reads(Demand.ALL).and(passedOn));
    }

    private JqError refusal(JsonNode in, Env env) {
        boolean sorts = kind != Kind.MIN && kind != Kind.MAX;
        if (key == null) {
            return sorts
                    ? JqError.about(in, "cannot be sorted, as it is not an array")
                    : JqError.about(in, in, "cannot be iterated over");
        }
        List<JsonNode> keys = new ArrayList<>();
        for (JsonNode child : Values.children(in).asList()) {
            keys.add(keyIsArray ? requireNonNull(key.one(child, env)) : JsonArray.copyOf(key.all(child, env)));
        }
        return JqError.about(
                in,
                JsonArray.copyOf(keys),
                sorts ? "cannot be sorted, as they are not both arrays" : "cannot be iterated over");
    }

    void add(Run run, JsonNode element, Env env) {
        add(run, new Entry(keyOf(element, env), element));
    }

    JsonNode keyOf(JsonNode element, Env env) {
        return key == null ? element : requireNonNull(key.one(element, env));
    }

    /** For the least or greatest. */
    void merge(Run earlier, Run later) {
        for (Entry entry : later.entries) {
            add(earlier, entry);
        }
    }

    private void add(Run run, Entry entry) {
        Entry rival =
                switch (kind) {
                    case SORT -> null;
                    case GROUP, UNIQUE -> Results.holdsNan(entry.key) ? null : run.byKey.putIfAbsent(entry, entry);
                    case MIN, MAX -> run.entries.isEmpty() ? null : run.entries.get(0);
                };
        if (rival == null) {
            run.entries.add(entry);
        } else if (kind == Kind.GROUP) {
            rival.group().add(entry.first);
        } else if (kind != Kind.UNIQUE && (entry.compareTo(rival) < 0) == (kind == Kind.MIN)) {
            run.entries.set(0, entry);
        }
    }

    JsonNode finish(Run run) {
        if (kind == Kind.MIN || kind == Kind.MAX) {
            return run.entries.isEmpty() ? NullNode.instance : run.entries.get(0).first;
        }
        Collections.sort(run.entries);
        JsonNode[] results = new JsonNode[run.entries.size()];
        for (int i = 0; i < results.length; i++) {
            Entry entry = run.entries.get(i);
            results[i] = kind == Kind.GROUP ? JsonArray.copyOf(entry.group()) : entry.first;
        }
        return JsonArray.wrap(results);
    }
}
