package dev.remold.io;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Guesses, without scanning, where the last record of a block starts. */
final class RecordStarts {
    private static final int LONGEST_SEAM = 128;

    /** The bytes from the end of one element through the first key of the next, which starts at {@code offset}. */
    private static final class Seam {
        final byte[] bytes;
        final int offset;

        Seam(byte[] bytes, int offset) {
            this.bytes = bytes;
            this.offset = offset;
        }
    }

    private final boolean lines;
    private volatile @Nullable Seam seam;

    RecordStarts(boolean lines) {
        this.lines = lines;
    }

    /** Notes how two neighbouring records meet. */
    void learn(byte[] bytes, int previousEnd, int start, int end) {
        int from = previousEnd - 1;
        int to = start + 1;
        while (bytes[start] == '{' && to < end && to - from <= LONGEST_SEAM && bytes[to - 1] != ':') {
            to++;
        }
        if (!lines && to - from <= LONGEST_SEAM) {
            boolean afterContainer = bytes[from] == '}' || bytes[from] == ']';
            int first = afterContainer ? from : from + 1;
            seam = new Seam(Arrays.copyOfRange(bytes, first, to), start - first);
        }
    }

    /** A position after the block's first byte, or -1. */
    int guessLast(Window block) {
        byte[] bytes = block.bytes;
        if (lines) {
            for (int at = block.limit; at > block.position; at--) {
                // Inside a pretty-printed record, a line starts with white space or a closing bracket.
                if (bytes[at - 1] == '\n' && " \t}]".indexOf(bytes[at]) < 0) {
                    return at;
                }
            }
            return -1;
        }
        Seam known = seam;
        if (known != null) {
            int length = known.bytes.length;
            for (int at = block.limit - length; at >= block.position; at--) {
                if (bytes[at] == known.bytes[0] && Arrays.equals(bytes, at, at + length, known.bytes, 0, length)) {
                    return at + known.offset;
                }
            }
        }
        return -1;
    }
}
