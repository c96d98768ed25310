package dev.remold.spark;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The bytes of a file between two seams: the first from {@code start} on, and the first from {@code end} on. A seam is
 * a closing bracket, white space that ends in a line feed, and an opening bracket, before which it cuts. That is never
 * inside a valid record, even one that is indented over several lines.
 */
final class SplitStream extends InputStream {
    private static final long NONE = Long.MAX_VALUE;

    private final FSDataInputStream in;
    private long left;
    private long lines;

    /** Takes over the stream. An {@code end} of {@link Long#MAX_VALUE} is that of the file. */
    SplitStream(FSDataInputStream in, long start, long end) throws IOException {
        this.in = in;
        try {
            long first = start == 0 ? 0 : seam(start, end);
            if (first != NONE) {
                left = (end == NONE ? NONE : seam(end, NONE)) - first;
                in.seek(first);
            }
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Where the first seam cuts whose closing bracket is in this range. */
    private long seam(long from, long to) throws IOException {
        in.seek(from);
        byte[] buffer = new byte[1 << 16];
        boolean closed = false;
        byte previous = 0;
        long position = from;
        for (int count; (count = in.read(buffer)) >= 0; ) {
            for (int i = 0; i < count; i++, position++) {
                byte next = buffer[i];
                if (closed && previous == '\n' && (next == '{' || next == '[')) {
                    return position;
                }
                if (next != ' ' && next != '\t' && next != '\r' && next != '\n') {
                    if (position >= to) {
                        return NONE;
                    }
                    closed = next == '}' || next == ']';
                }
                previous = next;
            }
        }
        return NONE;
    }

    /** The line feeds that have been read. */
    long lines() {
        return lines;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = left == 0 ? -1 : in.read(bytes, offset, (int) Math.min(length, left));
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += bytes[offset + i] == '\n' ? 1 : 0;
        }
        lines += found;
        left -= Math.max(0, count);
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
