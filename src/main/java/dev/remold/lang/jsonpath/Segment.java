package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One {@code .name}, {@code [...]} or {@code ..} part of an RFC 9535 query.
 *
 * @param descends whether the selectors also apply at every depth below the value
 */
record Segment(List<Selector> selectors, boolean descends, String text) {
    /** The matches of the segments, applied one after the other, in the standard's order. */
    static List<JsonNode> matches(List<Segment> segments, JsonNode root) {
        List<JsonNode> nodes = List.of(root);
        for (Segment segment : segments) {
            List<JsonNode> next = new ArrayList<>();
            Consumer<JsonNode> collect = next::add;
            for (JsonNode node : nodes) {
                segment.select(node, collect);
            }
            nodes = next;
        }
        return nodes;
    }

    private void select(JsonNode node, Consumer<JsonNode> matches) {
        for (Selector selector : selectors) {
            selector.select(node, matches);
        }
        if (descends) {
            for (JsonNode child : Selector.children(node)) {
                select(child, matches);
            }
        }
    }

    /** The only selector, or null when there are several. */
    @Nullable
    Selector single() {
        return selectors.size() == 1 ? selectors.get(0) : null;
    }
}
