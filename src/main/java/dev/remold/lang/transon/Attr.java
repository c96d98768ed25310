package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Items;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code attr}: looks into the current value. */
final class Attr implements Template {
    private final Site site;
    private final Template path;
    private final Template fallback;

    Attr(Site site) {
        this.site = site;
        this.path = site.at(site.has("name") ? "name" : "names").compile();
        this.fallback = site.at("default").compile();
    }

    /** The keys that this always takes, or null when it does anything else. */
    @Nullable
    List<String> keys() {
        if (site.has("default") || !(path instanceof Constant constant)) {
            return null;
        }
        JsonNode steps = constant.value();
        List<JsonNode> keys = steps.isArray() ? JsonArray.of(steps).asList() : List.of(steps);
        return keys.stream().allMatch(JsonNode::isTextual)
                ? keys.stream().map(JsonNode::textValue).toList()
                : null;
    }

    @Override
    public JsonNode evaluate(Scope scope) {
        JsonNode steps = path.evaluate(scope);
        JsonNode value = scope.current;
        if (steps.isArray()) {
            for (int i = 0; i < steps.size(); i++) {
                value = step(value, steps.get(i));
            }
        } else {
            value = step(value, steps);
        }
        return value instanceof MissingNode ? fallback.evaluate(scope) : value;
    }

    JsonNode step(JsonNode value, JsonNode step) {
        if (value.isObject() && step instanceof TextNode) {
            return value.path(step.textValue());
        }
        if (value.isMissingNode() || step.isMissingNode()) {
            return Values.NOTHING;
        }
        if (value.isObject() && step.isValueNode()) {
            return step.isTextual() ? value.path(step.textValue()) : Values.NOTHING;
        }
        if ((value.isArray() || value.isTextual()) && step.isIntegralNumber()) {
            JsonArray items = Items.of(Values.sequence(value));
            int index = Values.integer(step);
            return items.path(index < 0 ? index + items.size() : index);
        }
        throw site.locate(new DataException(
                "cannot look up " + Json.shorten(step, 40) + " in "
                        + (value.isArray() ? "an array" : Json.describe(value)),
                "an object takes a key, and an array or string an integer; test for other values with cond"));
    }
}
