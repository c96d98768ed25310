package dev.remold.profile;

import dev.remold.json.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * The way from a record to some of its values, as rules spell it.
 *
 * @param pointer with a star for the elements of an array
 * @param each the same with the stars in keys escaped
 * @param key the last step, or null unless it is a key
 */
record Route(
        String pointer,
        String each,
        String jq,
        boolean inArray,
        int steps,
        @Nullable String key) {
    static final Route RECORD = new Route("", "", "", false, 0, null);

    Route member(String name) {
        String step = "/" + Pointer.escape(name);
        return new Route(
                pointer + step,
                each + step.replace("*", "~2"),
                jq + "." + Visible.identifier(name),
                inArray,
                steps + 1,
                name);
    }

    Route elements() {
        return new Route(pointer + "/*", each + "/*", jq + "[]?", true, steps + 1, null);
    }

    /** The setting that aims a value rule here. */
    String target() {
        return inArray ? "each: " + DraftFile.scalar(each) : "pointer: " + DraftFile.scalar(pointer);
    }

    /** The jq program that changes the values here that pass a filter. */
    String update(String filter, String change) {
        return "(" + (jq.isEmpty() ? "" : jq + " | ") + filter + ") |= " + change;
    }

    @Override
    public String toString() {
        return pointer.isEmpty() ? "the records" : Visible.escape(pointer);
    }
}
