package dev.remold.io;

import dev.remold.json.JsonScanner;
import dev.remold.json.SyntaxFault;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Unread bytes of an input, followed by the scanner's padding, and the line and column at which they start. */
final class Window {
    /** Below this size an incomplete value is simply scanned again; above it, only when the bytes have doubled. */
    static final int CHEAP_RESCAN = 64 * 1024;

    byte[] bytes;
    int position;
    int limit;
    long line = 1;
    long column = 1;

    Window(int capacity) {
        bytes = new byte[capacity + JsonScanner.PADDING];
    }

    int size() {
        return limit - position;
    }

    void clear() {
        position = 0;
        truncate(0);
    }

    void truncate(int end) {
        limit = end;
        Arrays.fill(bytes, end, end + JsonScanner.PADDING, (byte) 0);
    }

    void append(byte[] more, int from, int to) {
        reserve(to - from);
        System.arraycopy(more, from, bytes, limit, to - from);
        truncate(limit + to - from);
    }

    void append(Window other) {
        append(other.bytes, other.position, other.limit);
    }

    /** Makes room in a new array, so that nodes standing on the old one stay valid. */
    private void reserve(int more) {
        if ((long) limit + more + JsonScanner.PADDING > bytes.length) {
            long capacity = Math.max((long) size() + more, Math.min(2L * size(), Limits.MAX_VALUE_BYTES));
            byte[] larger = new byte[Math.toIntExact(capacity + JsonScanner.PADDING)];
            System.arraycopy(bytes, position, larger, 0, size());
            limit = size();
            position = 0;
            bytes = larger;
        }
    }

    /**
     * Reads at least {@code least} bytes, and up to {@code most} if they have arrived.
     *
     * @return false when the input has ended
     */
    boolean read(InputStream in, int least, int most) throws IOException {
        reserve(most);
        int start = limit;
        int end = start;
        try {
            while (end - start < least || (end - start < most && in.available() > 0)) {
                // A file stream allocates native memory of the size that is asked for.
                int count = in.read(bytes, end, Math.min(most - (end - start), 1 << 20));
                if (count < 0) {
                    return false;
                }
                end += count;
            }
            return true;
        } finally {
            truncate(end);
        }
    }

    /** Consumes the bytes before {@code to}, which hold this many line feeds. */
    void advance(int to, long newlines) {
        if (newlines == 0) {
            column += to - position;
        } else {
            line += newlines;
            column = to - lineStart(to) + 1L;
        }
        position = to;
    }

    private int lineStart(int before) {
        int at = before;
        while (at > position && bytes[at - 1] != '\n') {
            at--;
        }
        return at;
    }

    /** Describes a fault in the unread bytes, which start with the value that holds it. */
    Diagnostic describe(SyntaxFault fault, String source, long record) {
        int at = fault.position();
        int lineStart = lineStart(at);
        long faultLine = line;
        for (int i = position; i < lineStart; i++) {
            faultLine += bytes[i] == '\n' ? 1 : 0;
        }
        long faultColumn = lineStart == position ? column : 1;
        for (int i = lineStart; i < at; i++) {
            faultColumn += (bytes[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        Diagnostic diagnostic =
                fault.describe(bytes, limit).withPlace(new Place(source, faultLine, faultColumn, record));
        return record == 0 || faultLine == line ? diagnostic : diagnostic.withRecord("starts at line " + line);
    }
}
