package dev.remold.json;

import dev.remold.spi.DataException;
import java.util.Arrays;

/** The growing buffer of a writer. Not thread-safe. */
public abstract class OutputBuffer {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 64;

    /** Kept free after every reservation, for punctuation and for copying whole words. */
    private static final int SLACK = 32;

    protected byte[] buffer = new byte[128];
    protected int size;

    /** Holds the output in its first {@link #size} bytes, until the next write. */
    public final byte[] buffer() {
        return buffer;
    }

    public final int size() {
        return size;
    }

    /** Forgets what was written after the first {@code length} bytes. */
    public final void truncate(int length) {
        size = length;
    }

    public final void writeByte(char ascii) {
        reserve(1);
        buffer[size++] = (byte) ascii;
    }

    /** Writes bytes as they are. */
    public final void raw(byte[] bytes, int start, int end) {
        reserve(end - start);
        System.arraycopy(bytes, start, buffer, size, end - start);
        size += end - start;
    }

    protected final void reserve(long more) {
        if (size + more + SLACK > buffer.length) {
            grow(size + more + SLACK);
        }
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new DataException(
                    "one record of the result is too large for a buffer of 2 GB", "give an array of smaller records");
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(MAX_SIZE, Math.max(needed, buffer.length * 2L)));
    }
}
