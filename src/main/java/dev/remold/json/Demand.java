package dev.remold.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a value that something reads. It always covers the value's type, and all of a scalar. An object may
 * lose the members that are not named, unless it is also read as a collection. Immutable.
 */
public final class Demand {
    public static final Demand ALL = new Demand(Map.of(), null);

    /** Only the type of an object or array. */
    public static final Demand TYPE = new Demand(Map.of(), null);

    private final Map<String, Demand> members;
    private final String[] names;
    private final Demand[] parts;
    private final @Nullable Demand elements;

    private Demand(Map<String, Demand> members, @Nullable Demand elements) {
        this.members = members;
        this.names = members.keySet().toArray(new String[0]);
        this.parts = members.values().toArray(new Demand[0]);
        this.elements = elements;
    }

    public static Demand ofMember(String name, Demand inside) {
        return new Demand(Map.of(name, inside), null);
    }

    /** The number of an array's elements or an object's members, and this much of each. */
    public static Demand ofElements(Demand each) {
        return new Demand(Map.of(), each);
    }

    /** What is read of each element, if the value is an array. */
    public Demand element() {
        return this == ALL ? ALL : elements == null ? TYPE : elements;
    }

    public Demand and(Demand other) {
        if (this == ALL || other == ALL) {
            return ALL;
        }
        if (this == other || other == TYPE) {
            return this;
        }
        Map<String, Demand> both = new LinkedHashMap<>(members);
        other.members.forEach((name, inside) -> both.merge(name, inside, Demand::and));
        return new Demand(
                both,
                elements == null && other.elements == null ? null : element().and(other.element()));
    }

    /** Whether an object needs only the members in {@link #names}. */
    public boolean prunes() {
        return this != ALL && elements == null;
    }

    /** Shared, so nobody may change it. */
    public String[] names() {
        return names;
    }

    /** What is read of the member with this index in {@link #names}. */
    public Demand member(int index) {
        return parts[index];
    }

    /** The pointers to what an object needs. */
    public List<String> pointers() {
        List<String> pointers = new ArrayList<>();
        for (int i = 0; prunes() && i < names.length; i++) {
            List<String> inside = parts[i].pointers();
            for (String rest : inside.isEmpty() ? List.of("") : inside) {
                pointers.add("/" + Pointer.escape(names[i]) + rest);
            }
        }
        return pointers;
    }
}
