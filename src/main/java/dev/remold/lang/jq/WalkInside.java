package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code walk(f)} short of its last {@code f}. One frame a level, so that any caller's stack holds a deep value. */
final class WalkInside extends Node {
    private final Node f;

    WalkInside(Node f) {
        super(Count.ONE);
        this.f = f;
    }

    /** An object takes the first output for each member, and an array all outputs for each element. */
    @Override
    JsonNode one(JsonNode in, Env env) {
        if (!in.isContainerNode()) {
            return in;
        }
        JsonObject object = in.isObject() ? JsonObject.of(in) : null;
        JsonArray values = object == null ? JsonArray.of(in) : object.valueArray();
        List<JsonNode> spread = object == null && !f.single ? new ArrayList<>(values.size()) : null;
        @Nullable JsonNode[] results = new JsonNode[spread == null ? values.size() : 0];
        for (int i = 0; i < values.size(); i++) {
            try {
                JsonNode child = one(values.value(i), env);
                if (spread == null) {
                    results[i] = f.first(child, env);
                } else {
                    f.each(child, env, spread::add);
                }
            } catch (JqError e) {
                throw e.under(object == null ? Integer.toString(i) : object.name(i));
            }
        }
        return spread == null ? Values.rebuild(object, results) : JsonArray.copyOf(spread);
    }
}
