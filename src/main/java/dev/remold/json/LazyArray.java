package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import org.jspecify.annotations.Nullable;

/** An array that is still only bytes and their index. */
final class LazyArray extends Container {
    private static final long serialVersionUID = 1;

    final transient Tape tape;
    final int at;

    /** Set without a lock: the value is immutable, and a second thread merely opens it again. */
    private @Nullable JsonArray opened;

    LazyArray(Tape tape, int at) {
        this.tape = tape;
        this.at = at;
    }

    @Override
    public JsonNodeType getNodeType() {
        return JsonNodeType.ARRAY;
    }

    @Override
    public int size() {
        return open().size();
    }

    @Override
    public @Nullable JsonNode get(int index) {
        return open().get(index);
    }

    JsonArray open() {
        JsonArray array = opened;
        if (array == null) {
            JsonNode[] values = new JsonNode[tape.childCount(at)];
            for (int i = 0, child = at + Tape.WIDTH; i < values.length; i++, child = tape.after(child)) {
                values[i] = tape.node(child);
            }
            array = JsonArray.wrap(values);
            opened = array;
        }
        return array;
    }
}
