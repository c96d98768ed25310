package dev.remold.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonScanner;
import dev.remold.json.SyntaxFault;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks through the outer levels of a JSON document, holding one value at a time. */
final class JsonCursor {
    static final int END = -1;

    final InputStream in;
    final String name;
    final Limits limits;
    final List<String> passedOver = new ArrayList<>();
    Window window;
    boolean ended;
    private final JsonScanner scanner;

    /** A value in the window, and the next byte that is not white space. */
    record Peeked(JsonNode value, int end, int newlines, int next) {}

    JsonCursor(InputStream in, String name, Limits limits) {
        this.in = in;
        this.name = name;
        this.limits = limits;
        this.window = new Window(0);
        this.scanner = new JsonScanner(limits.maxDepth(), true);
        read(window, 3, Math.max(3, Math.min(limits.batchBytes(), 16 * 1024)));
        if (window.size() >= 3 && Arrays.equals(window.bytes, 0, 3, "\uFEFF".getBytes(UTF_8), 0, 3)) {
            window.position = 3;
        }
    }

    void read(Window into, int least, int most) {
        try {
            ended = ended || !into.read(in, least, most);
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }

    /** Passes white space and gives the next byte, or {@link #END}. */
    int peek() {
        while (true) {
            scanner.reset(window.bytes);
            int at = scanner.skipSpace(window.position);
            window.advance(at, scanner.newlines());
            if (at < window.limit) {
                return window.bytes[at] & 0xFF;
            }
            if (ended) {
                return END;
            }
            read(window, 1, limits.batchBytes());
        }
    }

    /** Passes the next byte if it is this one. */
    boolean take(char punctuation) {
        boolean found = peek() == punctuation;
        if (found) {
            window.advance(window.position + 1, 0);
        }
        return found;
    }

    /** Passes the bracket that opens the {@code depth}th container. */
    boolean open(char bracket, int depth) {
        try {
            if (peek() == bracket) {
                scanner.checkDepth(window.position, depth);
            }
            return take(bracket);
        } catch (SyntaxFault fault) {
            throw new DataException(window.describe(fault, name, 0));
        }
    }

    /** After a member or element: true past a comma, false past the closing bracket. */
    boolean more(char closing) {
        if (take(',')) {
            return true;
        }
        if (take(closing)) {
            return false;
        }
        throw new DataException(expected("',' or '" + closing + "'"));
    }

    /** Passes a key and its colon. */
    String key() {
        if (peek() != '"') {
            throw new DataException(expected("a key in double quotes"));
        }
        Peeked key = whole(scanner, 0);
        String text = key.value().textValue();
        consume(key);
        if (!take(':')) {
            throw new DataException(expected("':' after the key"));
        }
        return text;
    }

    Diagnostic expected(String what) {
        return window.describe(new SyntaxFault(what, window.position), name, 0);
    }

    Place place() {
        return new Place(name, window.line, window.column, 0);
    }

    /** Scans the next value without consuming it. The node stays valid. */
    Peeked peekValue(int depth) {
        return whole(new JsonScanner(limits.maxDepth(), false), depth);
    }

    /** Like {@link #peekValue}, but null when the value is larger than {@code maxBytes}. */
    @Nullable
    Peeked peekSmallValue(int maxBytes) {
        return scan(scanner, 0, maxBytes);
    }

    void consume(Peeked peeked) {
        window.advance(peeked.end(), peeked.newlines());
    }

    /** Validates and passes the next value, in little memory however large a container it is. */
    void skipValue(int depth) {
        int first = peek();
        Peeked small = first == '{' || first == '[' ? scan(scanner, depth, limits.batchBytes()) : whole(scanner, depth);
        if (small != null) {
            consume(small);
            return;
        }
        char closing = first == '{' ? '}' : ']';
        open((char) first, depth + 1);
        for (boolean more = !take(closing); more; more = more(closing)) {
            if (first == '{') {
                key();
            }
            skipValue(depth + 1);
        }
    }

    private Peeked whole(JsonScanner using, int depth) {
        Peeked peeked = scan(using, depth, Limits.MAX_VALUE_BYTES);
        if (peeked == null) {
            throw new DataException(
                    Diagnostic.of("this value is larger than 2 GB, and the rules need all of it at once")
                            .withPlace(place())
                            .withHelp("start the first rule with the path to the array of records, such as .records"));
        }
        return peeked;
    }

    private @Nullable Peeked scan(JsonScanner using, int depth, int maxBytes) {
        peek();
        while (true) {
            using.reset(window.bytes);
            try {
                int handle = using.scan(window.position, depth);
                int newlines = using.newlines();
                int next = using.skipSpace(using.end(handle));
                if (next < window.limit || ended) {
                    return new Peeked(
                            using.node(handle),
                            using.end(handle),
                            newlines,
                            next < window.limit ? window.bytes[next] & 0xFF : END);
                }
            } catch (SyntaxFault fault) {
                if (fault.position() < window.limit || ended) {
                    throw new DataException(window.describe(fault, name, 0));
                }
            }
            int size = window.size();
            if (size >= maxBytes) {
                return null;
            }
            int more = Math.min(Math.max(size, limits.batchBytes()), Limits.MAX_VALUE_BYTES - size);
            read(window, size < Window.CHEAP_RESCAN ? 1 : more, more);
        }
    }
}
