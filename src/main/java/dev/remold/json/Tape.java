package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Arrays;

/**
 * The index of scanned bytes: four ints for each value, in document order. They hold its head (kind, flags and the id
 * of its key), its start and end in the bytes, and the number of ints that it and all inside it take.
 */
final class Tape {
    static final int START = 1;
    static final int END = 2;
    static final int SPAN = 3;
    static final int WIDTH = 4;

    static final int OBJECT = 0;
    static final int ARRAY = 1;
    static final int STRING = 2;
    static final int INTEGER = 3;
    static final int FLOAT = 4;
    static final int TRUE = 5;
    static final int FALSE = 6;
    static final int NULL = 7;
    static final int KIND = 7;

    private static final JsonNodeType[] TYPES = {
        JsonNodeType.OBJECT,
        JsonNodeType.ARRAY,
        JsonNodeType.STRING,
        JsonNodeType.NUMBER,
        JsonNodeType.NUMBER,
        JsonNodeType.BOOLEAN,
        JsonNodeType.BOOLEAN,
        JsonNodeType.NULL
    };

    /** The bytes are not in output form, so they cannot be copied as they are. */
    static final int REWRITE = 8;
    /** On a string: it has an escape. */
    static final int ESCAPED = 16;
    /** On an object: it has a key twice. */
    static final int REPEATS = 16;

    static final int KEY_SHIFT = 5;

    byte[] bytes;
    int[] slots;
    Key[] keys;

    /** Whether a scanner will overwrite this tape and its bytes. */
    final boolean recycled;

    Tape(byte[] bytes, int[] slots, Key[] keys, boolean recycled) {
        this.bytes = bytes;
        this.slots = slots;
        this.keys = keys;
        this.recycled = recycled;
    }

    JsonNode node(int at) {
        int head = slots[at];
        return switch (head & KIND) {
            case OBJECT -> new LazyObject(this, at);
            case ARRAY -> new LazyArray(this, at);
            case STRING -> new LazyText(bytes, slots[at + START], slots[at + END], head);
            case INTEGER -> NumberLiteral.integer(bytes, slots[at + START], slots[at + END]);
            case FLOAT -> new NumberLiteral(bytes, slots[at + START], slots[at + END], false);
            case TRUE -> BooleanNode.TRUE;
            case FALSE -> BooleanNode.FALSE;
            default -> NullNode.instance;
        };
    }

    static boolean isContainer(int head) {
        return (head & KIND) <= ARRAY;
    }

    Key key(int at) {
        return keys[slots[at] >>> KEY_SHIFT];
    }

    /** Where a member's key starts, in an object that is in output form. */
    int keyStart(int at) {
        return slots[at + START] - 1 - key(at).length;
    }

    /** The slot after the value and everything inside it. */
    int after(int at) {
        return at + slots[at + SPAN];
    }

    int childCount(int at) {
        int count = 0;
        for (int child = at + WIDTH, end = after(at); child < end; child = after(child)) {
            count++;
        }
        return count;
    }

    /** Whether a value of this type is inside the container, at any depth. */
    boolean holds(int at, JsonNodeType type) {
        for (int inside = at + WIDTH, end = after(at); inside < end; inside += WIDTH) {
            if (TYPES[slots[inside] & KIND] == type) {
                return true;
            }
        }
        return false;
    }

    /** A lasting tape with only this value, at slot 0. */
    Tape copy(int at) {
        int start = slots[at + START];
        int[] part = Arrays.copyOfRange(slots, at, after(at));
        for (int i = 0; i < part.length; i += WIDTH) {
            part[i + START] -= start;
            part[i + END] -= start;
        }
        return new Tape(Arrays.copyOfRange(bytes, start, slots[at + END]), part, keys, false);
    }
}
