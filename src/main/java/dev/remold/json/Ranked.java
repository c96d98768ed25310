package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Comparator;

/**
 * An element while it is sorted. A number is parsed once, and its double settles most comparisons. Any other key has
 * the rank NaN, which settles none.
 */
public final class Ranked {
    private final JsonNode element;
    private final JsonNode key;
    private final double rank;

    private Ranked(JsonNode element, JsonNode key) {
        this.element = element;
        this.key = key;
        this.rank = key.isNumber() && Numbers.isFinite(key) ? Numbers.toDouble(key) : Double.NaN;
    }

    /** The elements in the stable order of their keys. The order must put numbers by their value. */
    public static JsonArray sort(JsonArray elements, JsonArray keys, Comparator<JsonNode> order) {
        Ranked[] ranked = new Ranked[elements.size()];
        Arrays.setAll(ranked, i -> new Ranked(elements.value(i), keys.value(i)));
        Arrays.sort(ranked, (a, b) -> a.rank < b.rank ? -1 : a.rank > b.rank ? 1 : order.compare(a.key, b.key));
        JsonNode[] sorted = new JsonNode[ranked.length];
        Arrays.setAll(sorted, i -> ranked[i].element);
        return JsonArray.wrap(sorted);
    }
}
