package dev.remold.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.spi.DataException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes values as UTF-8 into a growing buffer. Scanned bytes in output form are copied raw. Not thread-safe. */
public final class JsonWriter {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 64;

    /** Kept free after every reservation, for punctuation and for copying whole words. */
    private static final int SLACK = 32;

    private static final int NAMES = 512;

    private final int maxDepth;
    private byte[] buffer = new byte[128];
    private int size;

    /** The first key met for each hash. It gets its room only once the writer has proved to be long-lived. */
    private @Nullable Key[] names = new Key[1];

    private long misses;

    public JsonWriter(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** Holds the output in its first {@link #size} bytes, until the next write. */
    public byte[] buffer() {
        return buffer;
    }

    public int size() {
        return size;
    }

    /** Forgets what was written after the first {@code length} bytes. */
    public void truncate(int length) {
        size = length;
    }

    public void writeByte(char ascii) {
        reserve(1);
        buffer[size++] = (byte) ascii;
    }

    /** Writes bytes as they are. */
    public void writeBytes(byte[] bytes) {
        raw(bytes, 0, bytes.length);
    }

    /** Writes compact JSON. */
    public void write(JsonNode node) {
        value(node, 0);
    }

    /** Writes JSON indented by two spaces, continuing a line that is indented by {@code level}. */
    public void writePretty(JsonNode node, int level) {
        pretty(node, level, 0);
    }

    private void pretty(JsonNode node, int level, int depth) {
        if (!node.isContainerNode() || node.isEmpty()) {
            value(node, depth);
            return;
        }
        checkDepth(depth);
        JsonObject object = node.isObject() ? JsonObject.of(node) : null;
        JsonArray values = object == null ? JsonArray.of(node) : object.valueArray();
        for (int i = 0; i < values.size(); i++) {
            writeByte(i > 0 ? ',' : object == null ? '[' : '{');
            newLine(level + 1);
            if (object != null) {
                string(object.name(i));
                writeByte(':');
                writeByte(' ');
            }
            pretty(values.value(i), level + 1, depth + 1);
        }
        newLine(level);
        writeByte(object == null ? ']' : '}');
    }

    public void newLine(int level) {
        reserve(1 + 2L * level);
        buffer[size++] = '\n';
        Arrays.fill(buffer, size, size + 2 * level, (byte) ' ');
        size += 2 * level;
    }

    private void value(JsonNode node, int depth) {
        if (node instanceof Patch patch) {
            patch(patch, depth);
        } else if (node instanceof EditedObject object) {
            edited(object, depth);
        } else if (node instanceof LazyText text) {
            token(text.bytes, text.start, text.end, text.flags);
        } else if (node instanceof LazyObject object) {
            scanned(object.tape, object.at, depth);
        } else if (node instanceof JsonObject object) {
            object(object, depth);
        } else if (node instanceof LazyArray array) {
            scanned(array.tape, array.at, depth);
        } else if (node instanceof LongNode number) {
            integer(number.longValue());
        } else if (node instanceof DoubleNode number) {
            floating(number.doubleValue());
        } else if (node instanceof NumberLiteral literal) {
            raw(literal.bytes, literal.start, literal.end);
        } else {
            byType(node, depth);
        }
    }

    private void byType(JsonNode node, int depth) {
        switch (Json.type(node)) {
            case STRING -> string(node.textValue());
            case ARRAY -> array(JsonArray.of(node), depth);
            case OBJECT -> object(JsonObject.of(node), depth);
            case NUMBER -> number(node);
            default -> ascii(node.asText());
        }
    }

    private void object(JsonObject object, int depth) {
        checkDepth(depth);
        writeByte('{');
        for (int i = 0; i < object.size(); i++) {
            if (i > 0) {
                buffer[size++] = ',';
            }
            name(object.name(i));
            value(object.value(i), depth + 1);
        }
        writeByte('}');
    }

    private void patch(Patch patch, int depth) {
        checkDepth(depth);
        Tape tape = patch.base.tape;
        int[] slots = tape.slots;
        int unwritten = slots[patch.base.at + Tape.START];
        for (int i = 0; i < patch.places.found; i++) {
            int field = patch.places.order[i];
            int slot = patch.base.at + patch.places.offsets[field];
            if ((patch.renamed >>> field & 1) != 0) {
                raw(tape.bytes, unwritten, tape.keyStart(slot));
                key(requireNonNull(patch.tree.fields[field].newKey));
                unwritten = slots[slot + Tape.START];
            }
            JsonNode value = patch.values[field];
            if (value != null) {
                raw(tape.bytes, unwritten, slots[slot + Tape.START]);
                value(value, depth + patch.tree.fields[field].depth);
                unwritten = slots[slot + Tape.END];
            }
        }
        raw(tape.bytes, unwritten, slots[patch.base.at + Tape.END]);
    }

    /** Each member is followed by a comma, and the last comma becomes the closing bracket. */
    private void edited(EditedObject object, int depth) {
        checkDepth(depth);
        Tape tape = object.base.tape;
        int[] slots = tape.slots;
        int at = object.base.at;
        boolean regular = (slots[at] & Tape.REWRITE) == 0;
        int end = at + slots[at + Tape.SPAN];
        int child = at + Tape.WIDTH;
        int unwritten = slots[at + Tape.START] + 1;
        int position = 0;
        writeByte('{');
        for (long edits = object.edited; edits != 0; edits &= edits - 1, position++) {
            int first = child;
            for (int next = Long.numberOfTrailingZeros(edits); position < next; position++) {
                child += slots[child + Tape.SPAN];
            }
            EditedObject edit = object.at(position);
            Key key = child < end ? tape.key(child) : null;
            if (regular && key != null && edit.value != null && Key.same(key.name, edit.name)) {
                raw(tape.bytes, unwritten, slots[child + Tape.START]);
            } else {
                members(tape, at, first, child, depth);
                if (edit.value != null) {
                    name(edit.name);
                }
            }
            if (edit.value != null) {
                value(edit.value, depth + 1);
                writeByte(',');
            }
            if (key != null) {
                unwritten = slots[child + Tape.END] + 1;
                child += slots[child + Tape.SPAN];
            }
        }
        members(tape, at, child, end, depth);
        size -= buffer[size - 1] == ',' ? 1 : 0;
        buffer[size++] = '}';
    }

    /** The members of a scanned object from slot {@code from} up to {@code to}, each followed by a comma. */
    private void members(Tape tape, int object, int from, int to, int depth) {
        if (from == to) {
            return;
        }
        if ((tape.slots[object] & Tape.REWRITE) == 0) {
            raw(
                    tape.bytes,
                    tape.keyStart(from),
                    to < tape.after(object) ? tape.keyStart(to) : tape.slots[object + Tape.END]);
            buffer[size - 1] = ',';
            return;
        }
        for (int child = from; child < to; child = tape.after(child)) {
            key(tape.key(child));
            scanned(tape, child, depth + 1);
            buffer[size++] = ',';
        }
    }

    /** Writes a key and its colon. The same few come again and again, so their bytes are kept. */
    private void name(String name) {
        int slot = name.hashCode() & (names.length - 1);
        Key known = names[slot];
        if (known != null && known.isNamed(name, name.hashCode())) {
            key(known);
            return;
        }
        int start = size;
        string(name);
        if (++misses > NAMES && names.length < NAMES) {
            names = new Key[NAMES];
        } else if (known == null && names.length == NAMES) {
            names[slot] = new Key(Arrays.copyOfRange(buffer, start, size), name, 0, 0);
        }
        buffer[size++] = ':';
    }

    private void array(JsonArray array, int depth) {
        checkDepth(depth);
        writeByte('[');
        for (int i = 0; i < array.size(); i++) {
            if (i > 0) {
                buffer[size++] = ',';
            }
            value(array.value(i), depth + 1);
        }
        writeByte(']');
    }

    private void checkDepth(int depth) {
        if (depth >= maxDepth) {
            throw new DataException(Nesting.exceeded("the result", maxDepth), Nesting.HELP);
        }
    }

    private void scanned(Tape tape, int at, int depth) {
        int head = tape.slots[at];
        if ((head & Tape.REWRITE) == 0 || (head & Tape.KIND) == Tape.STRING) {
            token(tape.bytes, tape.slots[at + Tape.START], tape.slots[at + Tape.END], head);
        } else {
            rewrite(tape, at, depth);
        }
    }

    private void rewrite(Tape tape, int at, int depth) {
        if ((tape.slots[at] & Tape.REPEATS) != 0) {
            object(JsonObject.of(tape.node(at)), depth);
            return;
        }
        boolean isObject = (tape.slots[at] & Tape.KIND) == Tape.OBJECT;
        writeByte(isObject ? '{' : '[');
        for (int child = at + Tape.WIDTH, end = tape.after(at); child < end; child = tape.after(child)) {
            if (child > at + Tape.WIDTH) {
                buffer[size++] = ',';
            }
            if (isObject) {
                key(tape.key(child));
            }
            scanned(tape, child, depth + 1);
        }
        writeByte(isObject ? '}' : ']');
    }

    private void key(Key key) {
        if (key.token.length <= 16) {
            reserve(16);
            Words.set(buffer, size, key.firstWord);
            Words.set(buffer, size + 8, key.secondWord);
            size += key.token.length;
        } else {
            raw(key.token, 0, key.token.length);
        }
        buffer[size++] = ':';
    }

    private void token(byte[] bytes, int start, int end, int flags) {
        if ((flags & Tape.REWRITE) == 0) {
            raw(bytes, start, end);
        } else {
            reescape(bytes, start, end);
        }
    }

    /** Copies a string token with its escapes in output form, which is never longer. */
    private void reescape(byte[] bytes, int start, int end) {
        reserve(end - start);
        int at = start;
        while (at < end) {
            if (bytes[at] != '\\') {
                buffer[size++] = bytes[at++];
                continue;
            }
            char unit = LazyText.escaped(bytes, at);
            at += bytes[at + 1] == 'u' ? 6 : 2;
            if (Character.isHighSurrogate(unit)) {
                codePoint(Character.toCodePoint(unit, LazyText.escaped(bytes, at)));
                at += 6;
            } else {
                codePoint(unit);
            }
        }
    }

    private void raw(byte[] bytes, int start, int end) {
        reserve(end - start);
        System.arraycopy(bytes, start, buffer, size, end - start);
        size += end - start;
    }

    private void string(String text) {
        int length = text.length();
        reserve(length);
        byte[] out = buffer;
        int at = size;
        out[at++] = '"';
        int i = 0;
        for (char c; i < length && (c = text.charAt(i)) >= ' ' && c < 0x80 && c != '"' && c != '\\'; i++) {
            out[at++] = (byte) c;
        }
        size = at;
        if (i < length) {
            restOfString(text, i);
        }
        buffer[size++] = '"';
    }

    private void restOfString(String text, int from) {
        int i = from;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                throw new DataException(
                        "a string holds half of a surrogate pair, which UTF-8 cannot express",
                        "cut strings between characters, not inside one");
            }
            reserve(6);
            codePoint(c);
            i += Character.charCount(c);
        }
    }

    private void codePoint(int c) {
        if (c >= 0x80) {
            int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            buffer[size++] = (byte) ((0xFF80 >> following) | (c >> (6 * following)));
            for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
                buffer[size++] = (byte) (0x80 | ((c >> shift) & 0x3F));
            }
        } else if (c >= ' ' && c != '"' && c != '\\') {
            buffer[size++] = (byte) c;
        } else {
            int known = "\"\\\n\r\t\b\f".indexOf(c);
            buffer[size++] = '\\';
            if (known >= 0) {
                buffer[size++] = (byte) "\"\\nrtbf".charAt(known);
            } else {
                ascii((c < 0x10 ? "u000" : "u00") + Integer.toHexString(c));
            }
        }
    }

    private void number(JsonNode number) {
        if (Numbers.isLong(number)) {
            integer(number.longValue());
        } else if (number.isFloat()) {
            floating(Numbers.toDouble(number));
        } else {
            ascii(number.asText());
            if (number.isBigDecimal() && number.decimalValue().scale() == 0) {
                ascii(".0");
            }
        }
    }

    private void integer(long value) {
        reserve(20);
        if (value > -Digits.LIMIT && value < Digits.LIMIT) {
            size = Digits.write((int) Math.abs(value), buffer, afterSign(value));
        } else {
            size = NumberOutput.outputLong(value, buffer, size);
        }
    }

    /** Writes a minus if the highest bit is set, without a branch. */
    private int afterSign(long bits) {
        buffer[size] = '-';
        return size + (int) (bits >>> 63);
    }

    private void floating(double value) {
        double magnitude = Math.abs(value);
        long millionths = (long) (magnitude * 1e6 + 0.5);
        // At most 15 digits that read back as the value are its shortest form, less their trailing zeros.
        if (magnitude >= 1e-5 && magnitude < Digits.LIMIT && (double) millionths / 1e6 == magnitude) {
            reserve(20);
            int point =
                    Digits.write((int) (millionths / 1_000_000), buffer, afterSign(Double.doubleToRawLongBits(value)));
            size = Digits.writeMillionths((int) (millionths % 1_000_000), buffer, point);
        } else if (Double.isFinite(value)) {
            ascii(Doubles.toJson(value));
        } else {
            throw new DataException("JSON has no number " + value, "replace it with null or a string");
        }
    }

    private void ascii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            buffer[size++] = (byte) text.charAt(i);
        }
    }

    private void reserve(long more) {
        if (size + more + SLACK > buffer.length) {
            grow(size + more + SLACK);
        }
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new DataException("one value of the result is larger than 2 GB", "give an array of smaller records");
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(MAX_SIZE, Math.max(needed, buffer.length * 2L)));
    }
}
