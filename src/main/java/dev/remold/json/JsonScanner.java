package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Validates UTF-8 JSON in one pass and notes where its values lie, decoding none of them. Not thread-safe.
 *
 * <p>The bytes must be followed by {@link #PADDING} zero bytes. JSON allows a zero nowhere, so the scanner needs no
 * check for the end, and incomplete input shows as a {@link SyntaxFault} at the limit.
 */
public final class JsonScanner {
    public static final int PADDING = 24;

    private final int maxDepth;
    private final Tape tape;
    private final ScalarScanner scalars = new ScalarScanner();
    private KeyTable keys;
    private @Nullable ShapeScanner shapes;
    private byte[] bytes = new byte[0];
    private int[] slots;
    private int used;
    private int newlines;

    /** Grows at each thing that is not in output form. A container over which it stays the same is copied raw. */
    private int irregularities;

    /** @param recycled whether the caller will reset the scanner or overwrite the bytes while nodes are still held */
    public JsonScanner(int maxDepth, boolean recycled) {
        this(maxDepth, recycled, new KeyTable(), 16);
    }

    /** For one text of this length. Texts that a thread reads one after another mostly have the same keys. */
    static JsonScanner withKeysOfThread(int maxDepth, int length) {
        return new JsonScanner(maxDepth, false, KeyTable.ofThread(), Math.min(4 + length / 12, 1 << 20));
    }

    private JsonScanner(int maxDepth, boolean recycled, KeyTable keys, int values) {
        this.keys = keys;
        this.slots = new int[values * Tape.WIDTH];
        this.maxDepth = maxDepth;
        this.tape = new Tape(bytes, slots, keys.byId, recycled);
    }

    /** Turns to other bytes. The nodes given out so far become invalid, unless {@link Trees#detach detached}. */
    public void reset(byte[] padded) {
        if (keys.isCrowded()) {
            keys = new KeyTable();
            shapes = null;
        }
        if (shapes != null) {
            shapes.nextBlock();
        }
        bytes = padded;
        used = 0;
        newlines = 0;
    }

    /**
     * Scans the value that starts at {@code position}.
     *
     * @param depth how many containers are around it
     * @return a handle for {@link #node}, {@link #start} and {@link #end}
     */
    public int scan(int position, int depth) {
        int handle = used;
        value(bytes, position, keys.root, depth);
        return handle;
    }

    /** Like {@link #scan}, and faster for many values of few shapes. All must have the same depth. */
    public int scanRecord(int position, int depth) {
        shapes = shapes == null ? new ShapeScanner() : shapes;
        if (shapes.isResting()) {
            return scan(position, depth);
        }
        int handle = used;
        while (slots.length - handle < shapes.mostSlots()) {
            grow();
        }
        Shape shape = shapes.scan(bytes, position, slots, handle);
        if (shape == null) {
            int before = newlines;
            scan(position, depth);
            shapes.learn(bytes, handle, slots, newlines - before);
        } else {
            used += shape.slots;
            newlines += shape.newlines;
        }
        return handle;
    }

    public JsonNode node(int handle) {
        if (tape.bytes != bytes || tape.slots != slots || tape.keys != keys.byId) {
            tape.bytes = bytes;
            tape.slots = slots;
            tape.keys = keys.byId;
        }
        Shape shape = shapes == null ? null : shapes.of(slots[handle]);
        return shape == null ? tape.node(handle) : new LazyObject(tape, handle, shape);
    }

    public int start(int handle) {
        return slots[handle + Tape.START];
    }

    public int end(int handle) {
        return slots[handle + Tape.END];
    }

    /** The line feeds passed since the last reset. */
    public int newlines() {
        return newlines;
    }

    /** The position of the first byte from {@code position} on that is not white space. */
    public int skipSpace(int position) {
        byte[] in = bytes;
        int at = position;
        for (byte next = in[at]; next == ' ' || next == '\n' || next == '\r' || next == '\t'; next = in[++at]) {
            if (next == '\n') {
                newlines++;
            }
        }
        irregularities++;
        return at;
    }

    private int value(byte[] in, int start, Key key, int depth) {
        byte first = in[start];
        if (first == '"') {
            return text(in, start, key);
        }
        int slot = newSlot();
        if (first == '{') {
            return object(in, start, slot, key, depth + 1);
        }
        if (first == '[') {
            return array(in, start, slot, key, depth + 1);
        }
        int end = scalars.numberOrWord(in, start);
        return note(slot, scalars.head, key, start, end);
    }

    /** Apart from {@link #value}, as it is the commonest and small enough to be inlined. */
    private int text(byte[] in, int start, Key key) {
        int end = ScalarScanner.plainRun(in, start + 1);
        if (in[end] == '"') {
            return note(newSlot(), Tape.STRING, key, start, end + 1);
        }
        end = scalars.restOfString(in, end);
        irregularities += scalars.head & Tape.REWRITE;
        return note(newSlot(), scalars.head, key, start, end);
    }

    private int newSlot() {
        int slot = used;
        if (slot == slots.length) {
            grow();
        }
        used = slot + Tape.WIDTH;
        return slot;
    }

    private int note(int slot, int head, Key key, int start, int end) {
        int[] index = slots;
        index[slot + Tape.SPAN] = used - slot;
        index[slot + Tape.END] = end;
        index[slot + Tape.START] = start;
        index[slot] = head | (key.id << Tape.KEY_SHIFT);
        return end;
    }

    private void grow() {
        if (slots.length > Integer.MAX_VALUE / 2) {
            throw new DataException("one value has too many parts to hold in memory", "split it into records");
        }
        slots = Arrays.copyOf(slots, slots.length * 2);
    }

    private int object(byte[] in, int start, int slot, Key owner, int depth) {
        checkDepth(start, depth);
        int before = irregularities;
        int head = Tape.OBJECT;
        int at = next(in, start + 1);
        if (in[at] != '}') {
            long seen = 0;
            long clashes = 0;
            Key previous = null;
            Key key = owner.firstInside;
            while (true) {
                if (!key.isAt(in, at)) {
                    at = next(in, at);
                    key = key.isAt(in, at) ? key : unforeseenKey(in, at, owner, previous);
                }
                irregularities += key.flags;
                clashes |= seen & (1L << key.id);
                seen |= 1L << key.id;
                at += key.length;
                at = in[at] == ':' ? at + 1 : afterSpacedColon(in, at);
                at = in[at] == '"' ? text(in, at, key) : value(in, next(in, at), key, depth);
                if (in[at] != ',') {
                    at = next(in, at);
                    if (in[at] != ',') {
                        break;
                    }
                }
                at++;
                previous = key;
                key = key.next;
            }
            if (in[at] != '}') {
                throw new SyntaxFault("',' or '}'", at);
            }
            if (clashes != 0 && hasRepeatedKey(slot)) {
                head |= Tape.REPEATS;
                irregularities++;
            }
        }
        return note(slot, irregularities == before ? head : head | Tape.REWRITE, owner, start, at + 1);
    }

    private int afterSpacedColon(byte[] in, int from) {
        int at = next(in, from);
        if (in[at] != ':') {
            throw new SyntaxFault("':' after the key", at);
        }
        return at + 1;
    }

    private Key unforeseenKey(byte[] in, int at, Key owner, @Nullable Key previous) {
        if (in[at] != '"') {
            throw new SyntaxFault("a key in double quotes", at);
        }
        int end = scalars.restOfString(in, ScalarScanner.plainRun(in, at + 1));
        Key key = keys.find(in, at, end, scalars.head);
        if (previous == null) {
            owner.firstInside = key;
        } else {
            previous.next = key;
        }
        return key;
    }

    private boolean hasRepeatedKey(int slot) {
        long check = ++keys.repeatChecks;
        for (int child = slot + Tape.WIDTH; child < used; child += slots[child + Tape.SPAN]) {
            Key key = keys.byId[slots[child] >>> Tape.KEY_SHIFT];
            if (key.checkedIn == check) {
                return true;
            }
            key.checkedIn = check;
        }
        return false;
    }

    private int array(byte[] in, int start, int slot, Key owner, int depth) {
        checkDepth(start, depth);
        int before = irregularities;
        int at = next(in, start + 1);
        if (in[at] != ']') {
            while (true) {
                at = next(in, value(in, at, owner, depth));
                if (in[at] != ',') {
                    break;
                }
                at = next(in, at + 1);
            }
            if (in[at] != ']') {
                throw new SyntaxFault("',' or ']'", at);
            }
        }
        return note(slot, irregularities == before ? Tape.ARRAY : Tape.ARRAY | Tape.REWRITE, owner, start, at + 1);
    }

    /** Refuses a container at {@code position} that is the {@code depth}th around its content, when that is too many. */
    public void checkDepth(int position, int depth) {
        if (depth > maxDepth) {
            throw SyntaxFault.tooDeep(maxDepth, position);
        }
    }

    private int next(byte[] in, int at) {
        return in[at] > ' ' ? at : skipSpace(at);
    }
}
