package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import org.jspecify.annotations.Nullable;

/** An object that is still only bytes and their index. */
final class LazyObject extends Container {
    private static final long serialVersionUID = 1;

    /** The answer of a search that gave up, because the object is wide enough to need an index. */
    static final int TOO_FAR = -2;

    final transient Tape tape;
    final int at;

    /** Set without a lock: the value is immutable, and a second thread merely opens it again. */
    private @Nullable JsonObject opened;

    /** The slot that was last looked up, as a change of that member often follows. Any thread's will do. */
    private int lastFound;

    /** Known for a record like many before it. */
    final transient @Nullable Shape shape;

    LazyObject(Tape tape, int at) {
        this(tape, at, null);
    }

    LazyObject(Tape tape, int at, @Nullable Shape shape) {
        this.shape = shape;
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
        return opened != null || hasRepeats() ? open().get(name) : get(name, 0);
    }

    /** Looks a name up as if the members at the positions in the mask were not there. */
    @Nullable
    JsonNode get(String name, long hidden) {
        int child = find(tape, at, name);
        if (child == TOO_FAR) {
            int index = open().indexOf(name);
            return index < JsonObject.SMALL ? null : open().value(index);
        }
        if (child < 0) {
            return null;
        }
        lastFound = child;
        return hidden != 0 && position(child) < Long.SIZE && (hidden >>> position(child) & 1) != 0
                ? null
                : tape.node(child);
    }

    /** The slot of a member of an object without repeated keys; else -1 or {@link #TOO_FAR}. */
    static int find(Tape tape, int object, String name) {
        int[] slots = tape.slots;
        Key[] keys = tape.keys;
        int hash = name.hashCode();
        int end = object + slots[object + Tape.SPAN];
        int left = JsonObject.SMALL;
        for (int child = object + Tape.WIDTH; child < end; child += slots[child + Tape.SPAN]) {
            if (keys[slots[child] >>> Tape.KEY_SHIFT].isNamed(name, hash)) {
                return child;
            }
            if (--left == 0) {
                return TOO_FAR;
            }
        }
        return -1;
    }

    /** How far from this object's slot that of the value at the end of these names is; else -1 or {@link #TOO_FAR}. */
    int offsetOf(String[] names) {
        int slot = at;
        for (String name : names) {
            int head = tape.slots[slot];
            slot = (head & Tape.KIND) != Tape.OBJECT
                    ? -1
                    : (head & Tape.REPEATS) != 0 ? TOO_FAR : find(tape, slot, name);
            if (slot < 0) {
                return slot;
            }
        }
        return slot - at;
    }

    private int position(int member) {
        int position = 0;
        for (int child = at + Tape.WIDTH; child < member; child = tape.after(child)) {
            position++;
        }
        return position;
    }

    /** The position of a member; else -1 or {@link #TOO_FAR}. For an object without repeated keys. */
    int positionOf(String name) {
        int child = lastFound;
        child = child != 0 && Key.same(tape.key(child).name, name) ? child : find(tape, at, name);
        return child < 0 ? child : position(child);
    }

    boolean hasRepeats() {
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
