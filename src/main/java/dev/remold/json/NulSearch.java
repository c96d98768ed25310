package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;

/** Looks for the NUL character in strings and keys. Of scanned strings, only those with an escape are read. */
public final class NulSearch {
    private NulSearch() {}

    /** False when the value has none. A scanned one may be under a key that is repeated, and so not count. */
    public static boolean mayFind(JsonNode value) {
        if (value instanceof LazyText text) {
            return inToken(text.bytes, text.start, text.end, text.flags);
        }
        if (value instanceof LazyObject object) {
            return inScanned(object.tape, object.at);
        }
        if (value instanceof LazyArray array) {
            return inScanned(array.tape, array.at);
        }
        if (!value.isContainerNode()) {
            return value.isTextual() && in(value.textValue());
        }
        JsonObject object = value.isObject() ? JsonObject.of(value) : null;
        for (int i = 0; i < value.size(); i++) {
            if (object == null ? mayFind(value.get(i)) : in(object.name(i)) || mayFind(object.value(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean inScanned(Tape tape, int at) {
        int head = tape.slots[at];
        if ((head & Tape.KIND) == Tape.STRING) {
            return inToken(tape.bytes, tape.slots[at + Tape.START], tape.slots[at + Tape.END], head);
        }
        boolean isObject = (head & Tape.KIND) == Tape.OBJECT;
        for (int child = at + Tape.WIDTH, end = tape.after(at); child < end; child = tape.after(child)) {
            if ((isObject && in(tape.key(child).name)) || inScanned(tape, child)) {
                return true;
            }
        }
        return false;
    }

    private static boolean inToken(byte[] bytes, int start, int end, int flags) {
        int at = (flags & Tape.ESCAPED) == 0 ? end : start;
        while (at < end) {
            if (bytes[at] == '\\' && LazyText.escaped(bytes, at) == 0) {
                return true;
            }
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return false;
    }

    private static boolean in(String text) {
        return text.indexOf(0) >= 0;
    }
}
