package dev.remold.profile;

import java.util.Locale;

/** Counts and shares, as people read them. */
final class Counts {
    private Counts() {}

    static String of(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String of(long count, String noun) {
        return of(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Never rounds a part up to all, or down to none. */
    static String percent(long part, long whole) {
        long tenths = Math.round(1000.0 * part / whole);
        if (part == whole) {
            return "100%";
        }
        return tenths == 0 ? "<0.1%" : tenths == 1000 ? ">99.9%" : tenths / 10 + "." + tenths % 10 + "%";
    }
}
