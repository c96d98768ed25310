package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One place in which two values differ. The order of keys is not compared; numbers differ when their text does.
 *
 * @param before null when the second value adds this place
 * @param after null when the second value lacks it
 */
public record Difference(
        String pointer, @Nullable JsonNode before, @Nullable JsonNode after) {
    /** The innermost differences, in the order of the first value. */
    public static List<Difference> between(JsonNode before, JsonNode after) {
        List<Difference> found = new ArrayList<>();
        collect("", before, after, found);
        return found;
    }

    private static void collect(
            String at, @Nullable JsonNode before, @Nullable JsonNode after, List<Difference> found) {
        if (before == null || after == null) {
            found.add(new Difference(at, before, after));
        } else if (before.isObject() && after.isObject()) {
            Set<String> names = new LinkedHashSet<>();
            before.fieldNames().forEachRemaining(names::add);
            after.fieldNames().forEachRemaining(names::add);
            for (String name : names) {
                collect(at + "/" + Pointer.escape(name), before.get(name), after.get(name), found);
            }
        } else if (before.isArray() && after.isArray()) {
            for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
                collect(at + "/" + i, before.get(i), after.get(i), found);
            }
        } else if (!Json.write(before).equals(Json.write(after))) {
            found.add(new Difference(at, before, after));
        }
    }
}
