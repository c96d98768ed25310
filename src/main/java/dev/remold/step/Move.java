package dev.remold.step;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a member to another place. What it leaves empty stays, and the objects that it needs are made. */
public final class Move implements Renaming {
    private final Pointer from;
    private final Pointer to;
    private final KeyPath source;
    private final KeyPath target;
    private final KeyPath holder;
    private final @Nullable Renaming inPlace;

    /** Neither pointer is empty. */
    public Move(Pointer from, Pointer to) {
        this.from = from;
        this.to = to;
        this.source = new KeyPath(from.names());
        this.target = new KeyPath(to.names());
        this.holder = source.parent();
        this.inPlace = holder.equals(target.parent()) ? new OneKey(source.last(), target.last()) : null;
    }

    @Override
    public @Nullable JsonNode apply(JsonNode object) {
        JsonNode value = source.get(object);
        if (value.isMissingNode()) {
            return null;
        }
        JsonNode parent = holder.get(object);
        if (parent.isArray()) {
            throw refusal("taking an element out would shift the others", from, "build the new fields with a jq rule");
        }
        JsonNode taken = target.get(object);
        if (inPlace != null && taken.isMissingNode()) {
            return holder.put(object, requireNonNull(inPlace.apply(parent)), false);
        }
        if (holdsOnly(taken)) {
            return target.put(object, value, false);
        }
        JsonNode rest = requireNonNull(holder.put(object, JsonObject.of(parent).without(source.last()), false));
        if (!target.get(rest).isMissingNode()) {
            throw refusal(
                    "that is already there and holds " + Json.describe(taken),
                    to,
                    "rename or remove that field in an earlier rule");
        }
        JsonNode moved = target.put(rest, value, false);
        if (moved == null) {
            throw refusal("a value on the way there is not an object", to, "move that value first");
        }
        return moved;
    }

    /** Whether the target is the source, or a wrapper around it that holds nothing else. */
    private boolean holdsOnly(JsonNode taken) {
        int depth = target.keys().size();
        List<String> keys = source.keys();
        if (depth > keys.size() || !keys.subList(0, depth).equals(target.keys())) {
            return false;
        }
        JsonNode wrapper = taken;
        for (String key : keys.subList(depth, keys.size())) {
            if (!wrapper.isObject() || wrapper.size() != 1) {
                return false;
            }
            wrapper = wrapper.path(key);
        }
        return true;
    }

    private DataException refusal(String reason, Pointer where, String help) {
        return new DataException(Diagnostic.of("cannot move " + describe() + ": " + reason)
                .withPointer(where.toString())
                .withHelp(help));
    }

    @Override
    public String describe() {
        return from + " to " + to;
    }
}
