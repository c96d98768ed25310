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

    /** More would not fit the scale of a {@code BigDecimal}. */
    private static final int MAX_EXPONENT_DIGITS = 9;

    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736c6166L;
    private static final long NULL = 0x6c6c756eL;

    private final int maxDepth;
    private final Tape tape;
    private KeyTable keys;
    private byte[] bytes = new byte[0];
    private int[] slots;
    private int used;
    private int newlines;

    /** Grows at each thing that is not in output form. A container over which it stays the same is copied raw. */
    private int irregularities;

    /** The tape flags of the last string. */
    private int stringFlags;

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

    public JsonNode node(int handle) {
        if (tape.bytes != bytes || tape.slots != slots || tape.keys != keys.byId) {
            tape.bytes = bytes;
            tape.slots = slots;
            tape.keys = keys.byId;
        }
        return tape.node(handle);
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
        int head;
        int end;
        if (first == '{') {
            return object(in, start, slot, key, depth + 1);
        } else if (first == '[') {
            return array(in, start, slot, key, depth + 1);
        } else if (first <= '9') {
            end = integerPart(in, start);
            head = Tape.INTEGER;
            if (in[end] == '.' || (in[end] | 0x20) == 'e') {
                end = fractionAndExponent(in, end);
                head = Tape.FLOAT;
            }
        } else {
            head = word(in, start);
            end = start + (head == Tape.FALSE ? 5 : 4);
        }
        return note(slot, head, key, start, end);
    }

    /** Apart from {@link #value}, as it is the commonest and small enough to be inlined. */
    private int text(byte[] in, int start, Key key) {
        int end = plainRun(in, start + 1);
        if (in[end] == '"') {
            return note(newSlot(), Tape.STRING, key, start, end + 1);
        }
        stringFlags = 0;
        end = restOfString(in, end);
        return note(newSlot(), Tape.STRING | stringFlags, key, start, end);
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
        int end = string(in, at);
        Key key = keys.find(in, at, end, stringFlags);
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

    private int string(byte[] in, int start) {
        int at = plainRun(in, start + 1);
        stringFlags = 0;
        return in[at] == '"' ? at + 1 : restOfString(in, at);
    }

    private static int plainRun(byte[] in, int from) {
        int at = from;
        long special;
        while ((special = Words.special(Words.get(in, at))) == 0) {
            at += 8;
        }
        return at + (Long.numberOfTrailingZeros(special) >>> 3);
    }

    private int restOfString(byte[] in, int from) {
        int at = from;
        for (byte next = in[at]; next != '"'; next = in[at]) {
            if (next < 0) {
                do {
                    at = multibyte(in, at);
                } while (in[at] < 0);
            } else if (next == '\\') {
                at = escape(in, at);
            } else {
                throw new SyntaxFault("the string to go on or end with '\"'", at);
            }
            at = plainRun(in, at);
        }
        return at + 1;
    }

    /** Passes one UTF-8 sequence, refusing overlong forms, surrogates and anything above U+10FFFF. */
    private static int multibyte(byte[] in, int at) {
        int lead = in[at] & 0xFF;
        int second = in[at + 1] & 0xFF;
        if (lead >= 0xC2 && lead <= 0xDF && (second & 0xC0) == 0x80) {
            return at + 2;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead >= 0xE0
                && lead <= 0xF4
                && second >= least
                && second <= most
                && (in[at + 2] & 0xC0) == 0x80
                && (in[at + length - 1] & 0xC0) == 0x80) {
            return at + length;
        }
        int fault = at;
        for (int i = length - 1; i > 0; i--) {
            fault = in[at + i] == 0 ? at + i : fault;
        }
        throw new SyntaxFault("UTF-8 text", fault);
    }

    private int escape(byte[] in, int at) {
        stringFlags |= Tape.ESCAPED;
        byte letter = in[at + 1];
        if (letter == '"'
                || letter == '\\'
                || letter == 'n'
                || letter == 'r'
                || letter == 't'
                || letter == 'b'
                || letter == 'f') {
            return at + 2;
        }
        stringFlags |= Tape.REWRITE;
        irregularities++;
        if (letter == '/') {
            return at + 2;
        }
        if (letter != 'u') {
            throw new SyntaxFault("an escape such as \\n or \\u00e9", at + 1, "write a backslash as \\\\");
        }
        char unit = hexUnit(in, at + 2);
        if (!Character.isSurrogate(unit)) {
            return at + 6;
        }
        int second = at + 6;
        if (Character.isHighSurrogate(unit)
                && in[second] == '\\'
                && in[second + 1] == 'u'
                && Character.isLowSurrogate(hexUnit(in, second + 2))) {
            return second + 6;
        }
        int fault = in[second] == 0 ? second : in[second + 1] == 0 ? second + 1 : at;
        throw new SyntaxFault("both halves of a surrogate pair", fault, "half a pair is no character; remove it");
    }

    static char hexUnit(byte[] in, int from) {
        int unit = 0;
        for (int at = from; at < from + 4; at++) {
            int digit = Character.digit(in[at], 16);
            if (digit < 0) {
                throw new SyntaxFault("four hexadecimal digits", at);
            }
            unit = unit << 4 | digit;
        }
        return (char) unit;
    }

    private static int integerPart(byte[] in, int start) {
        int at = in[start] == '-' ? start + 1 : start;
        if (in[at] != '0') {
            return digits(in, at, at == start ? "a value" : "a digit");
        }
        if (isDigit(in[at + 1])) {
            throw new SyntaxFault("no digit after a leading zero", at + 1, "put a code such as 007 in double quotes");
        }
        return at + 1;
    }

    private static int fractionAndExponent(byte[] in, int from) {
        int at = in[from] == '.' ? digits(in, from + 1, "a digit") : from;
        if ((in[at] | 0x20) != 'e') {
            return at;
        }
        int first = in[at + 1] == '+' || in[at + 1] == '-' ? at + 2 : at + 1;
        int end = digits(in, first, "a digit");
        if (end - first > MAX_EXPONENT_DIGITS) {
            throw new SyntaxFault("an exponent of at most " + MAX_EXPONENT_DIGITS + " digits", first);
        }
        return end;
    }

    private static int digits(byte[] in, int from, String expected) {
        int at = from;
        while (isDigit(in[at])) {
            at++;
        }
        if (at == from) {
            throw new SyntaxFault(expected, at);
        }
        return at;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static int word(byte[] in, int start) {
        long word = Words.get(in, start);
        if ((int) word == NULL) {
            return Tape.NULL;
        }
        if ((int) word == TRUE) {
            return Tape.TRUE;
        }
        if ((word & 0xFF_FFFF_FFFFL) == FALSE) {
            return Tape.FALSE;
        }
        long meant = in[start] == 'n' ? NULL : in[start] == 't' ? TRUE : FALSE;
        int differs = start + (Long.numberOfTrailingZeros(word ^ meant) >>> 3);
        throw new SyntaxFault("a value", in[differs] == 0 ? differs : start);
    }
}
