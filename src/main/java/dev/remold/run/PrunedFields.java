package dev.remold.run;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** How often a stage removed each field. Records whose keys are data cannot make it grow without end. */
final class PrunedFields implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MAX_NAMES = 1000;

    private final Map<String, long[]> counts = new HashMap<>();
    private long others;

    void add(String name, long times) {
        counts.computeIfAbsent(name, unused -> new long[1])[0] += times;
        if (counts.size() == 2 * MAX_NAMES) {
            trim();
        }
    }

    void add(PrunedFields more) {
        more.counts.forEach((name, times) -> add(name, times[0]));
        others += more.others;
    }

    /** Keeps the names that sort first, so that it does not matter which worker met them. */
    private void trim() {
        for (String name : counts.keySet().stream().sorted().skip(MAX_NAMES).toList()) {
            others += requireNonNull(counts.remove(name))[0];
        }
    }

    /** By name, and last the rest under {@code (others)}. */
    Map<String, Long> toMap() {
        if (counts.isEmpty()) {
            return Map.of();
        }
        trim();
        Map<String, Long> sorted = new LinkedHashMap<>();
        new TreeMap<>(counts).forEach((name, times) -> sorted.put(name, times[0]));
        if (others > 0) {
            sorted.merge("(others)", others, Long::sum);
        }
        return Collections.unmodifiableMap(sorted);
    }
}
