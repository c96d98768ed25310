package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import org.jspecify.annotations.Nullable;

/** An object that is still only bytes and their index. */
final class LazyObject extends Container {
    private static final long serialVersionUID = 1;

    final transient Tape tape;
    final int at;

    /** Set without a lock: the value is immutable, and a second thread merely opens it again. */
    private @Nullable JsonObject opened;

    LazyObject(Tape tape, int at) {
        this.tape = tape;
        this.at = at;
    }

    @Override
    public JsonNodeType getNodeType() {
        return JsonNodeType.OBJECT;
    }

    @Override
    public int size() {
        return opened != null || hasRepeats() ? open().size() : tape.childCount(at);
    }

    @Override
    public @Nullable JsonNode get(String name) {
        if (opened != null || hasRepeats()) {
            return open().get(name);
        }
        int hash = name.hashCode();
        int passed = 0;
        for (int child = at + Tape.WIDTH, end = tape.after(at); child < end; child = tape.after(child)) {
            Key key = tape.key(child);
            if (key.nameHash == hash && key.name.equals(name)) {
                return tape.node(child);
            }
            if (++passed > JsonObject.SMALL) {
                return open().get(name);
            }
        }
        return null;
    }

    private boolean hasRepeats() {
        return (tape.slots[at] & Tape.REPEATS) != 0;
    }

    JsonObject open() {
        JsonObject object = opened;
        if (object == null) {
            int size = tape.childCount(at);
            String[] names = new String[size];
            JsonNode[] values = new JsonNode[size];
            for (int i = 0, child = at + Tape.WIDTH; i < size; i++, child = tape.after(child)) {
                names[i] = tape.key(child).name;
                values[i] = tape.node(child);
            }
            object = JsonObject.wrap(names, values);
            if (hasRepeats()) {
                object = JsonObject.builder().putAll(object).build();
            }
            opened = object;
        }
        return object;
    }
}
