package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Work on the members of an object and the elements of an array alike, which copies only what changes. */
public final class Children {
    /** What becomes of one child. */
    @FunctionalInterface
    public interface Change {
        /** An element has no name. Returning the same node leaves it as it is. */
        JsonNode apply(JsonNode value, @Nullable String name, int index);
    }

    /** A walk searches the index only in its first levels. At each, its time would grow with the square of the depth. */
    static final int SEARCHED_LEVELS = 8;

    private Children() {}

    /** The container with each child changed, or the same node if none was. Failures gain the child's pointer. */
    @SuppressWarnings("ReferenceEquality") // The same node means that nothing changed.
    public static JsonNode map(JsonNode container, Change change) {
        JsonObject object = container.isObject() ? JsonObject.of(container) : null;
        JsonArray values = object == null ? JsonArray.of(container) : object.valueArray();
        JsonNode[] changed = null;
        for (int i = 0; i < values.size(); i++) {
            JsonNode value = values.value(i);
            String name = object == null ? null : object.name(i);
            JsonNode result;
            try {
                result = change.apply(value, name, i);
            } catch (DataException e) {
                throw within("/" + (name == null ? Integer.toString(i) : Pointer.escape(name)), e);
            }
            if (result != value) {
                changed = changed == null ? values.toArray() : changed;
                changed[i] = result;
            }
        }
        return changed == null ? container : object == null ? JsonArray.wrap(changed) : object.withValues(changed);
    }

    /** The same failure, seen from the value in which {@code pointer} starts. */
    public static DataException within(String pointer, DataException failure) {
        Diagnostic diagnostic = failure.diagnostic();
        return failure.with(diagnostic.withPointer(pointer + diagnostic.pointer()));
    }

    /**
     * False only when no key at any depth starts with the prefix. Asks the input's index, and decodes nothing.
     *
     * @param level how far the caller's walk has descended; see {@link #SEARCHED_LEVELS}
     */
    public static boolean mayHoldKey(JsonNode value, String prefix, int level) {
        if (level >= SEARCHED_LEVELS) {
            return value.isContainerNode();
        }
        if (value instanceof LazyObject object) {
            return holdsKey(object.tape, object.at, prefix);
        }
        return value instanceof LazyArray array ? holdsKey(array.tape, array.at, prefix) : value.isContainerNode();
    }

    private static boolean holdsKey(Tape tape, int at, String prefix) {
        boolean isObject = (tape.slots[at] & Tape.KIND) == Tape.OBJECT;
        for (int child = at + Tape.WIDTH, end = tape.after(at); child < end; child = tape.after(child)) {
            if ((isObject && tape.key(child).name.startsWith(prefix))
                    || (tape.slots[child + Tape.SPAN] > Tape.WIDTH && holdsKey(tape, child, prefix))) {
                return true;
            }
        }
        return false;
    }
}
