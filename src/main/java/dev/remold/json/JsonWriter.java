package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.spi.DataException;

/** Writes values as UTF-8 into a growing buffer. Scanned bytes in output form are copied raw. Not thread-safe. */
public final class JsonWriter extends TokenWriter {
    private final int maxDepth;

    public JsonWriter(int maxDepth) {
        this.maxDepth = maxDepth;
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
        if ((patch.base.tape.slots[patch.base.at] & Tape.REWRITE) == 0) {
            splice(patch, depth);
        } else {
            rewrite(patch, patch.base.at, 0, depth);
        }
    }

    /** Copies the bytes between the changes. */
    private void splice(Patch patch, int depth) {
        Tape tape = patch.base.tape;
        int[] slots = tape.slots;
        int unwritten = slots[patch.base.at + Tape.START];
        for (int i = 0; i < patch.places.found; i++) {
            int field = patch.places.order[i];
            int slot = patch.base.at + patch.places.offsets[field];
            if (patch.isRemoved(field)) {
                raw(tape.bytes, unwritten, tape.keyStart(slot));
                unwritten = slots[slot + Tape.END];
                if (tape.bytes[unwritten] == ',') {
                    unwritten++;
                } else if (buffer[size - 1] == ',') {
                    size--;
                }
                continue;
            }
            Key newKey = patch.newKey(field);
            if (newKey != null) {
                raw(tape.bytes, unwritten, tape.keyStart(slot));
                key(newKey);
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

    /** Writes an object of a patch member by member. Takes and gives the number of the patch's fields passed. */
    private int rewrite(Patch patch, int object, int passed, int depth) {
        Tape tape = patch.base.tape;
        int next = passed;
        writeByte('{');
        for (int child = object + Tape.WIDTH, end = tape.after(object); child < end; child = tape.after(child)) {
            int field = patch.slotOfFound(next) == child ? patch.places.order[next++] : -1;
            if (field >= 0 && patch.isRemoved(field)) {
                continue;
            }
            Key newKey = field < 0 ? null : patch.newKey(field);
            JsonNode value = field < 0 ? null : patch.values[field];
            key(newKey == null ? tape.key(child) : newKey);
            if (value != null) {
                value(value, depth + 1);
            } else if (patch.slotOfFound(next) < tape.after(child)) {
                next = rewrite(patch, child, next, depth + 1);
            } else {
                scanned(tape, child, depth + 1);
            }
            buffer[size++] = ',';
        }
        closeObject();
        return next;
    }

    /** Takes the place of the comma after the last member. */
    private void closeObject() {
        size -= buffer[size - 1] == ',' ? 1 : 0;
        writeByte('}');
    }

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
        closeObject();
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
}
