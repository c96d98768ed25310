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
        collect(new StringBuilder(), before, after, found);
        return found;
    }

    private static void collect(
            StringBuilder at, @Nullable JsonNode before, @Nullable JsonNode after, List<Difference> found) {
        int length = at.length();
        if (before == null || after == null) {
            found.add(new Difference(at.toString(), before, after));
        } else if (before.isObject() && after.isObject()) {
            Set<String> names = new LinkedHashSet<>();
            before.fieldNames().forEachRemaining(names::add);
            after.fieldNames().forEachRemaining(names::add);
            for (String name : names) {
                collect(at.append('/').append(Pointer.escape(name)), before.get(name), after.get(name), found);
                at.setLength(length);
            }
        } else if (before.isArray() && after.isArray()) {
            for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
                collect(at.append('/').append(i), before.get(i), after.get(i), found);
                at.setLength(length);
            }
        } else if (!Json.write(before).equals(Json.write(after))) {
            found.add(new Difference(at.toString(), before, after));
        }
    }
}
