package dev.remold.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads bytes eight at a time. */
final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private Words() {}

    static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void set(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** Has its lowest set bit in the first quote, backslash, control or non-ASCII byte; zero when there is none. */
    static long special(long word) {
        return (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' ') | word)
                & (ONES << 7);
    }

    /** Keeps the first {@code count} bytes of a word. */
    static long mask(int count) {
        return count >= 8 ? -1L : count <= 0 ? 0 : (1L << (count * 8)) - 1;
    }
}
