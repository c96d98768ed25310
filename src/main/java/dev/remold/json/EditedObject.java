package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scanned object with a few members changed, renamed, removed or added. Each edit is one small node on top of the
 * earlier ones, so it costs the same however wide the object is, and the other members are later copied raw.
 */
final class EditedObject extends Container {
    private static final long serialVersionUID = 1;

    /** With more edits, or one further back, searching them no longer beats opening the object. */
    private static final int MAX_EDITS = 12;

    private static final int MAX_POSITION = Long.SIZE - 1;

    final LazyObject base;
    private final @Nullable EditedObject earlier;

    /** The member's position in the base, or after its end for one that was added. */
    private final int position;

    final String name;

    /** Null for a member that was removed. */
    final @Nullable JsonNode value;

    /** One bit for each position that this edit or an earlier one covers. */
    final long edited;

    private final int depth;

    /** Set without a lock: the value is immutable, and a second thread merely opens it again. */
    private @Nullable JsonObject opened;

    private EditedObject(
            LazyObject base, @Nullable EditedObject last, int position, String name, @Nullable JsonNode value) {
        this.base = base;
        this.earlier = last != null && last.position == position ? last.earlier : last;
        this.position = position;
        this.name = name;
        this.value = value;
        this.edited = (last == null ? 0 : last.edited) | 1L << position;
        this.depth = earlier == null ? 1 : earlier.depth + 1;
    }

    /**
     * The object with the member {@code name} replaced, removed or, when it is absent, added at the end. Null when the
     * object is not one that edits can be laid over.
     */
    static @Nullable JsonNode edit(JsonNode object, String name, String newName, @Nullable JsonNode value) {
        EditedObject last = object instanceof EditedObject edited ? edited : null;
        LazyObject base =
                last != null ? last.base : object instanceof LazyObject lazy && !lazy.hasRepeats() ? lazy : null;
        if (base == null || (last != null && last.depth == MAX_EDITS)) {
            return null;
        }
        EditedObject current = last == null ? null : last.find(name);
        int position = current != null ? current.position : base.positionOf(name);
        if (current == null && (position == -1 || (position >= 0 && last != null && last.covers(position)))) {
            int afterEdits = last == null ? 0 : Long.SIZE - Long.numberOfLeadingZeros(last.edited);
            position = Math.max(base.size(), afterEdits);
        }
        return position < 0 || position > MAX_POSITION ? null : new EditedObject(base, last, position, newName, value);
    }

    boolean survivesText() {
        return (value == null || Trees.survivesText(value)) && (earlier == null || earlier.survivesText());
    }

    boolean covers(int member) {
        return member <= MAX_POSITION && (edited >>> member & 1) != 0;
    }

    /** The latest edit of a position that is covered. */
    EditedObject at(int member) {
        EditedObject edit = this;
        while (edit.position != member) {
            edit = Objects.requireNonNull(edit.earlier);
        }
        return edit;
    }

    /** The edit that holds the member of this name, if one does. */
    private @Nullable EditedObject find(String wanted) {
        long hidden = 0;
        for (EditedObject edit = this; edit != null; edit = edit.earlier) {
            if (edit.value != null && (hidden >>> edit.position & 1) == 0 && Key.same(edit.name, wanted)) {
                return edit;
            }
            hidden |= 1L << edit.position;
        }
        return null;
    }

    /** The same edits, detached, over a detached base. */
    EditedObject(EditedObject source, LazyObject lastingBase) {
        this(
                lastingBase,
                source.earlier == null ? null : new EditedObject(source.earlier, lastingBase),
                source.position,
                source.name,
                source.value == null ? null : Trees.detach(source.value));
    }

    @Override
    public JsonNodeType getNodeType() {
        return JsonNodeType.OBJECT;
    }

    @Override
    public int size() {
        return open().size();
    }

    @Override
    public @Nullable JsonNode get(String wanted) {
        EditedObject edit = find(wanted);
        return edit != null ? edit.value : base.get(wanted, edited);
    }

    JsonObject open() {
        JsonObject object = opened;
        if (object == null) {
            Tape tape = base.tape;
            JsonObject.Builder members = JsonObject.builder();
            int child = base.at + Tape.WIDTH;
            for (int member = 0, end = tape.after(base.at); child < end || covers(member); member++) {
                EditedObject edit = covers(member) ? at(member) : null;
                if (edit == null) {
                    members.add(tape.key(child).name, tape.node(child));
                } else if (edit.value != null) {
                    members.add(edit.name, edit.value);
                }
                child = child < end ? tape.after(child) : end;
            }
            object = members.build();
            opened = object;
        }
        return object;
    }
}
