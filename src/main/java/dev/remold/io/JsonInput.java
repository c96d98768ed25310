package dev.remold.io;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the records in a JSON input: its lines, its top-level array, or an array inside wrapper objects. */
public final class JsonInput {
    /** How the values of an input are laid out. */
    public enum Layout {
        /** Exactly one value. */
        DOCUMENT,
        /** Values one after another, which the rules see as one array. */
        LINES,
        /** One value, or lines if a second value follows the first. */
        EITHER,
        /** Like {@link #EITHER}, and no value at all is lines too. */
        ANY
    }

    /** A first value that is larger, and could be streamed, is taken to be the only one. */
    private static final int LOOKAHEAD = 256 * 1024;

    private final JsonCursor cursor;
    private final List<String> path;

    /** The number of wrapper objects that are open, each just after or inside its member on the path. */
    private int open;

    private JsonInput(JsonCursor cursor, List<String> path) {
        this.cursor = cursor;
        this.path = path;
    }

    /** The records of JSON Lines. The caller closes the stream. */
    public static RecordSource lines(InputStream in, String name, Limits limits) {
        return ((Document.Records) open(in, name, Layout.LINES, List.of(), limits)).source();
    }

    /**
     * Reads up to the first record. The caller closes the stream.
     *
     * @param path the members that the rules start by taking
     */
    public static Document open(InputStream in, String name, Layout layout, List<String> path, Limits limits) {
        return new JsonInput(new JsonCursor(in, name, limits), path).open(layout);
    }

    private Document open(Layout layout) {
        if (layout == Layout.LINES || (layout == Layout.ANY && cursor.peek() == JsonCursor.END)) {
            return lines();
        }
        int first = cursor.peek();
        if (first == JsonCursor.END) {
            throw new DataException(Diagnostic.of("the input is empty, which is not JSON")
                    .withPlace(new Place(cursor.name, 0, 0, 0))
                    .withHelp("if it is a collection without records, pass --jsonl"));
        }
        if (first != '[' && (first != '{' || path.isEmpty())) {
            JsonCursor.Peeked only = cursor.peekValue(0);
            return layout != Layout.DOCUMENT && only.next() != JsonCursor.END ? lines() : value(only, 0);
        }
        JsonCursor.Peeked small = layout != Layout.DOCUMENT ? peekFirstValue() : null;
        return small != null && small.next() != JsonCursor.END ? lines() : descend();
    }

    private JsonCursor.@Nullable Peeked peekFirstValue() {
        try {
            return cursor.peekSmallValue(LOOKAHEAD);
        } catch (DataException metAgainInOrder) {
            return null;
        }
    }

    private Document lines() {
        return new Document.Records(new JsonRecords(cursor, 0, () -> {}), 0, true);
    }

    private Document descend() {
        while (open < path.size() && cursor.open('{', open + 1)) {
            if (!findMember(path.get(open))) {
                int entered = open + 1;
                finish();
                return new Document.Value(NullNode.instance, entered);
            }
            open++;
        }
        if (cursor.open('[', open + 1)) {
            return new Document.Records(new JsonRecords(cursor, open + 1, this::finish), open, false);
        }
        return value(cursor.peekValue(open), open);
    }

    private Document value(JsonCursor.Peeked peeked, int entered) {
        cursor.consume(peeked);
        finish();
        return new Document.Value(peeked.value(), entered);
    }

    private boolean findMember(String name) {
        for (boolean more = !cursor.take('}'); more; more = cursor.more('}')) {
            String key = cursor.key();
            if (key.equals(name)) {
                return true;
            }
            passOver(key, open);
        }
        return false;
    }

    /** Skips a member of the wrapper that is inside {@code around} others. */
    private void passOver(String key, int around) {
        if (cursor.passedOver.size() < RecordSource.MAX_PASSED_OVER) {
            cursor.passedOver.add(Pointer.textOf(path.subList(0, around)) + "/" + Pointer.escape(key));
        }
        cursor.skipValue(around + 1);
    }

    /** Validates the rest of the wrappers and of the input. */
    private void finish() {
        for (; open > 0; open--) {
            while (cursor.more('}')) {
                String key = cursor.key();
                if (key.equals(path.get(open - 1))) {
                    throw new DataException(Diagnostic.of(
                                    "the key \"" + key + "\" comes a second time, after the rules have read the first")
                            .withPlace(cursor.place())
                            .withHelp("join the two, or remove one"));
                }
                passOver(key, open - 1);
            }
        }
        if (cursor.peek() != JsonCursor.END) {
            throw new DataException(cursor.expected("the end of the input")
                    .withHelp("if the input holds one value after another, pass --jsonl"));
        }
    }
}
