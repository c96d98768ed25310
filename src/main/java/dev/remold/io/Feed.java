package dev.remold.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a stream in chunks, for a format whose records are found by one worker at a time. Not thread-safe. */
public final class Feed {
    /** Bytes of the input, with room for one more after them. Reused. */
    public static final class Chunk {
        public byte[] bytes = new byte[0];
        public int limit;

        /** Whether the input ends with it. */
        public boolean last;
    }

    private final InputStream in;
    private final String name;
    private byte[] rest = new byte[0];
    private boolean ended;

    public Feed(InputStream in, String name) {
        this.in = in;
        this.name = name;
    }

    /** Takes what was put back and {@code more} bytes. More still for a long record, so that it is rescanned seldom. */
    public void fill(Chunk chunk, int more) {
        int wanted = (int) Math.min(Limits.MAX_VALUE_BYTES + 8L, (long) rest.length + Math.max(more, rest.length / 2));
        if (chunk.bytes.length <= wanted || chunk.bytes.length > 16L * wanted) {
            chunk.bytes = new byte[wanted + Math.min(wanted, 4096) + 1];
        }
        System.arraycopy(rest, 0, chunk.bytes, 0, rest.length);
        chunk.limit = rest.length;
        rest = new byte[0];
        try {
            while (!ended && chunk.limit < wanted) {
                int count = in.read(chunk.bytes, chunk.limit, Math.min(wanted - chunk.limit, FileRange.STEP));
                ended = count < 0;
                chunk.limit += Math.max(0, count);
            }
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
        chunk.last = ended;
    }

    /** Leaves the chunk's bytes from this position on to the next one. */
    public void putBack(Chunk chunk, int from) {
        rest = Arrays.copyOfRange(chunk.bytes, from, chunk.limit);
    }
}
