package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * A slice as JMESPath, JSONPath and Python have it: negative bounds count from the end, bounds out of range are
 * clamped, and a negative step goes backwards. A step of zero selects nothing.
 */
public record Slice(@Nullable Long start, @Nullable Long stop, long step) {
    public static final Slice REVERSE = new Slice(null, null, -1);

    public JsonArray of(JsonArray array) {
        Step.Positional.Range range = positions(array.size());
        JsonNode[] values = new JsonNode[(int) range.count()];
        for (int i = 0; i < values.length; i++) {
            values[i] = array.value((int) (range.first() + i * step));
        }
        return JsonArray.wrap(values);
    }

    public Step.Positional.Range positions(long size) {
        long from = start == null ? (step < 0 ? size - 1 : 0) : clamp(start, size);
        long to = stop == null ? (step < 0 ? -1 : size) : clamp(stop, size);
        long distance = (to - from) * Long.signum(step);
        return new Step.Positional.Range(from, distance <= 0 ? 0 : Math.abs((distance - 1) / step) + 1, step);
    }

    private long clamp(long bound, long size) {
        long least = step < 0 ? -1 : 0;
        return bound < 0 ? Math.max(bound + size, least) : Math.min(bound, size + least);
    }
}
