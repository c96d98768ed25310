package dev.remold.io;

/** Tells how far a record of JSON Lines reaches when it is not valid JSON. */
final class BrokenLines {
    private BrokenLines() {}

    /**
     * Where the next record starts, or -1 when the block ends too early to tell.
     *
     * <p>That is on the next line, unless the broken record seems to be indented over several. Its inner lines could
     * pass for records, so then it is on the next line that starts as the broken one did.
     */
    static int nextRecord(Window block, int start, boolean last) {
        byte[] bytes = block.bytes;
        int end = lineEnd(block, start);
        int next = end;
        while (next < block.limit && isSpace(bytes[next])) {
            next++;
        }
        boolean opens = bytes[start] == '{' || bytes[start] == '[';
        boolean indented = next < block.limit && bytes[next - 1] != '\n' && bytes[next] != bytes[start];
        if (opens && (indented || "{[,:".indexOf(bytes[trimmed(bytes, start, end) - 1]) >= 0)) {
            while (next < block.limit && !(bytes[next - 1] == '\n' && bytes[next] == bytes[start])) {
                next++;
            }
        }
        return next < block.limit || last ? next : -1;
    }

    /** The end of the text without the white space after it. */
    static int trimmed(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && isSpace(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private static int lineEnd(Window block, int from) {
        int at = from;
        while (at < block.limit && block.bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte next) {
        return next == ' ' || next == '\n' || next == '\r' || next == '\t';
    }
}
