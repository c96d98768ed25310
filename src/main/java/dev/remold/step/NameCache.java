package dev.remold.step;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Remembers what was computed from keys, which mostly repeat. Stops growing when they do not. Thread-safe. */
final class NameCache<T> {
    private static final int MAX_ENTRIES = 4096;
    private static final int MAX_LENGTH = 256;

    private final Map<String, T> known = new ConcurrentHashMap<>();
    private final Function<String, T> compute;
    private final AtomicInteger entries;

    NameCache(Function<String, T> compute) {
        this(compute, new AtomicInteger());
    }

    /** Caches that share {@code entries} share one bound. */
    NameCache(Function<String, T> compute, AtomicInteger entries) {
        this.compute = compute;
        this.entries = entries;
    }

    T get(String name) {
        T value = known.get(name);
        if (value == null) {
            value = compute.apply(name);
            if (name.length() <= MAX_LENGTH && entries.get() < MAX_ENTRIES && known.putIfAbsent(name, value) == null) {
                entries.incrementAndGet();
            }
        }
        return value;
    }
}
