package dev.remold.io;

import java.util.Collection;
import java.util.stream.Collectors;

/** Lists names in messages. */
public final class Names {
    private Names() {}

    /** The first few, and dots for the others. */
    public static String some(Collection<String> names, int most) {
        return names.stream().limit(most).collect(Collectors.joining(", ")) + (names.size() > most ? ", ..." : "");
    }
}
