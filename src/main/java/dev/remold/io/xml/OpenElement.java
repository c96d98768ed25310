package dev.remold.io.xml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is known of an element whose end tag is still to come. Reused for the next at its depth. */
final class OpenElement {
    private static final int SEARCHED = 24;

    String name = "";
    boolean keepsSpace;
    boolean hasChildren;

    /** Where its text starts, among that of the record. */
    int textStart;

    /** The pieces of its own text. */
    final List<String> texts = new ArrayList<>();

    private final List<String> keys = new ArrayList<>();
    private final List<JsonNode> firsts = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Integer, List<JsonNode>> repeated = new HashMap<>();
    private boolean hasPrefixes;

    void add(String key, JsonNode value) {
        int index = indexOf(key);
        if (index < 0) {
            keys.add(key);
            firsts.add(value);
            hasPrefixes |= key.indexOf(':') >= 0;
        } else {
            repeated.computeIfAbsent(index, at -> new ArrayList<>(List.of(firsts.get(at))))
                    .add(value);
        }
    }

    private int indexOf(String key) {
        if (keys.size() <= SEARCHED) {
            return keys.lastIndexOf(key);
        }
        for (int i = positions.size(); i < keys.size(); i++) {
            positions.put(keys.get(i), i);
        }
        return positions.getOrDefault(key, -1);
    }

    boolean hasMembers() {
        return !keys.isEmpty();
    }

    /** Gives the members, and forgets them. */
    JsonObject takeMembers() {
        JsonNode[] values = firsts.toArray(new JsonNode[0]);
        repeated.forEach((index, all) -> values[index] = JsonArray.copyOf(all));
        String[] names = keys.toArray(new String[0]);
        if (hasPrefixes) {
            dropNeedlessPrefixes(names);
        }
        keys.clear();
        firsts.clear();
        positions.clear();
        repeated.clear();
        hasPrefixes = false;
        return JsonObject.wrap(names, values);
    }

    /** A prefix stays where it alone tells two members apart, as in {@code link} and {@code atom:link}. */
    private static void dropNeedlessPrefixes(String[] names) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < names.length; i++) {
            String bare = Elements.withoutPrefix(names[i]);
            boolean isAttribute = names[i].startsWith("-") && !bare.startsWith("-");
            positions.merge(isAttribute ? "-" + bare : bare, i, (one, another) -> -1);
        }
        positions.forEach((bare, only) -> {
            if (only >= 0) {
                names[only] = bare;
            }
        });
    }
}
