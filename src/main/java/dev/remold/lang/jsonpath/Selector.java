package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Slice;
import java.util.List;
import java.util.function.Consumer;

/** Picks some of the children of one value. */
interface Selector {
    void select(JsonNode parent, Consumer<JsonNode> matches);

    /** The elements of an array, the values of an object, and nothing for a scalar. */
    static List<JsonNode> children(JsonNode parent) {
        if (parent.isObject()) {
            return JsonObject.of(parent).valueArray().asList();
        }
        return parent.isArray() ? JsonArray.of(parent).asList() : List.of();
    }

    record Name(String name) implements Selector {
        @Override
        public void select(JsonNode parent, Consumer<JsonNode> matches) {
            JsonNode member = parent.get(name);
            if (member != null) {
                matches.accept(member);
            }
        }
    }

    record Wildcard() implements Selector {
        @Override
        public void select(JsonNode parent, Consumer<JsonNode> matches) {
            children(parent).forEach(matches);
        }
    }

    record Index(long index) implements Selector {
        @Override
        public void select(JsonNode parent, Consumer<JsonNode> matches) {
            long position = index < 0 ? index + parent.size() : index;
            if (parent.isArray() && position >= 0 && position < parent.size()) {
                matches.accept(parent.get((int) position));
            }
        }
    }

    record Range(Slice slice) implements Selector {
        @Override
        public void select(JsonNode parent, Consumer<JsonNode> matches) {
            if (parent.isArray()) {
                slice.of(JsonArray.of(parent)).asList().forEach(matches);
            }
        }
    }
}
