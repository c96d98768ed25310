package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Is told of a value, and names the visitors of the values inside it. Scanned input is walked on its tape, with no node
 * made. Bytes are valid only during the call.
 */
public abstract class ValueVisitor {
    protected abstract void nullValue();

    protected abstract void booleanValue(boolean value);

    /** A number, as its JSON token. */
    protected abstract void number(byte[] token, int from, int to, boolean integral);

    /** A string, as UTF-8 with neither quotes nor escapes. Only one that {@code mayHaveControls} can hold any. */
    protected abstract void text(byte[] utf8, int from, int to, boolean mayHaveControls);

    /** An array. Gives the visitor of its elements, or null to pass them over. */
    protected abstract @Nullable ValueVisitor array(int size);

    /** Offers an object whose first key starts with a dollar sign. True when that has dealt with it. */
    protected abstract boolean dollarObject(JsonNode object);

    /** Offers such an object first without making a node, if it was scanned and its one member is plain text. */
    protected abstract boolean dollarText(String key, byte[] utf8, int from, int to);

    /** An object. True to have {@link #member} called for each member, and then {@link #endObject}. */
    protected abstract boolean object();

    protected abstract ValueVisitor member(String name);

    protected abstract void endObject();

    /** Walks through a value. */
    public final void visit(JsonNode value) {
        if (value instanceof LazyObject lazy) {
            visit(lazy.tape, lazy.at);
        } else if (value instanceof LazyArray lazy) {
            visit(lazy.tape, lazy.at);
        } else {
            switch (Json.type(value)) {
                case OBJECT -> visitObject(JsonObject.of(value));
                case ARRAY -> visitArray(JsonArray.of(value));
                case STRING -> {
                    byte[] utf8 = value.textValue().getBytes(UTF_8);
                    text(utf8, 0, utf8.length, true);
                }
                case NUMBER -> {
                    byte[] token = (value.isIntegralNumber() ? value.asText() : Json.write(value)).getBytes(UTF_8);
                    number(token, 0, token.length, value.isIntegralNumber());
                }
                case BOOLEAN -> booleanValue(value.booleanValue());
                default -> nullValue();
            }
        }
    }

    private void visitObject(JsonObject object) {
        if (!(object.size() > 0 && object.name(0).startsWith("$") && dollarObject(object)) && object()) {
            for (int i = 0; i < object.size(); i++) {
                member(object.name(i)).visit(object.value(i));
            }
            endObject();
        }
    }

    private void visitArray(JsonArray array) {
        ValueVisitor elements = array(array.size());
        for (int i = 0; elements != null && i < array.size(); i++) {
            elements.visit(array.value(i));
        }
    }

    private void visit(Tape tape, int at) {
        int head = tape.slots[at];
        int kind = head & Tape.KIND;
        int start = tape.slots[at + Tape.START];
        int end = tape.slots[at + Tape.END];
        if (kind == Tape.STRING && (head & Tape.ESCAPED) == 0) {
            text(tape.bytes, start + 1, end - 1, false);
        } else if (kind == Tape.OBJECT && (head & Tape.REPEATS) == 0) {
            visitObject(tape, at);
        } else if (kind == Tape.INTEGER || kind == Tape.FLOAT) {
            number(tape.bytes, start, end, kind == Tape.INTEGER);
        } else if (kind == Tape.ARRAY) {
            ValueVisitor elements = array(tape.childCount(at));
            for (int child = at + Tape.WIDTH; elements != null && child < tape.after(at); child = tape.after(child)) {
                elements.visit(tape, child);
            }
        } else if (kind == Tape.OBJECT) {
            visitObject(JsonObject.of(tape.node(at)));
        } else {
            visit(tape.node(at));
        }
    }

    private void visitObject(Tape tape, int at) {
        int first = at + Tape.WIDTH;
        int end = tape.after(at);
        if (!(first < end && tape.key(first).name.startsWith("$") && dollarObject(tape, at)) && object()) {
            for (int child = first; child < end; child = tape.after(child)) {
                member(tape.key(child).name).visit(tape, child);
            }
            endObject();
        }
    }

    private boolean dollarObject(Tape tape, int at) {
        int only = at + Tape.WIDTH;
        int[] slots = tape.slots;
        return (tape.after(only) == tape.after(at)
                        && (slots[only] & (Tape.KIND | Tape.ESCAPED)) == Tape.STRING
                        && dollarText(
                                tape.key(only).name,
                                tape.bytes,
                                slots[only + Tape.START] + 1,
                                slots[only + Tape.END] - 1))
                || dollarObject(tape.node(at));
    }
}
