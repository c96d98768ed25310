package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.Output;
import org.jspecify.annotations.Nullable;

/** Stores a value where a field is absent or null. Objects on the way to it are made as needed. */
public final class DefaultStep extends BucketStep {
    private final Selection parents;
    private final KeyPath field;
    private final JsonNode value;
    private final boolean replacesNull;

    public DefaultStep(Selection selection, JsonNode value, boolean keepsNull) {
        this.parents = selection.head();
        this.field = new KeyPath(selection.tail());
        this.value = value;
        this.replacesNull = !keepsNull;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        emit(record, parents.update(record, this::fill), output);
    }

    private @Nullable JsonNode fill(JsonNode parent) {
        JsonNode present = field.get(parent);
        if (present.isMissingNode() || (replacesNull && present.isNull())) {
            return field.put(parent, value, replacesNull);
        }
        return parent;
    }

    @Override
    public String describe() {
        return "default " + Json.shorten(value, 40);
    }
}
