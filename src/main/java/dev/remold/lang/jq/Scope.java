package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression may use, and the depth of its {@link Env}. The two are apart because an inlined
 * argument keeps the names of its call, but runs deeper.
 */
record Scope(@Nullable Entry names, int depth) {
    static final Scope EMPTY = new Scope(null, 0);

    /** Names are {@code $variable}, {@code *label} or {@code function/arity}. */
    record Entry(String name, Meaning meaning, @Nullable Entry outer) {}

    sealed interface Meaning {}

    /** A variable, label or argument that is the {@code depth}th entry of the environment. */
    record Slot(int depth) implements Meaning {}

    record Constant(JsonNode value) implements Meaning {}

    /** The argument of an inlined function. */
    record Inlined(Syntax syntax, Scope caller) implements Meaning {}

    /** A function, and the scope in which it was defined. */
    record Defined(Syntax syntax, Scope home, Calls.Body body) implements Meaning {}

    Scope with(String name, Meaning meaning) {
        return new Scope(new Entry(name, meaning, names), depth);
    }

    /** The scope inside one more entry of the environment. */
    Scope withSlot(String name) {
        return at(depth + 1).with(name, new Slot(depth + 1));
    }

    Scope at(int otherDepth) {
        return new Scope(names, otherDepth);
    }

    int hopsTo(Slot slot) {
        return depth - slot.depth();
    }

    @Nullable
    Meaning find(String name) {
        for (Entry entry = names; entry != null; entry = entry.outer) {
            if (entry.name.equals(name)) {
                return entry.meaning;
            }
        }
        return null;
    }

    List<String> known() {
        List<String> known = new ArrayList<>();
        for (Entry entry = names; entry != null; entry = entry.outer) {
            known.add(entry.name);
        }
        return known;
    }
}
