package dev.remold.json;

import dev.remold.spi.DataException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing run of bytes, always with a scanner's padding after it. Numbers are big-endian. Not thread-safe. */
public final class Bytes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final int MAX_SIZE = Integer.MAX_VALUE - 64;

    private byte[] array = new byte[128];
    private int size;

    /** Holds the content in its first {@link #size} bytes, until more is added. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    public void truncate(int length) {
        size = length;
    }

    /** Makes the content longer by bytes that the caller will set, and gives their position. */
    public int extend(int length) {
        if (length > array.length - size - JsonScanner.PADDING) {
            grow((long) size + length + JsonScanner.PADDING);
        }
        size += length;
        return size - length;
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new DataException("one record is larger than 2 GB", "give an array of smaller records");
        }
        array = Arrays.copyOf(array, (int) Math.min(MAX_SIZE, Math.max(needed, array.length * 3L / 2)));
    }

    public void add(int oneByte) {
        int at = extend(1);
        array[at] = (byte) oneByte;
    }

    public void add(byte[] bytes, int start, int length) {
        int at = extend(length);
        System.arraycopy(bytes, start, array, at, length);
    }

    public void addInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    public void setInt(int at, int value) {
        INTS.set(array, at, value);
    }

    public void addLong(long value) {
        int at = extend(Long.BYTES);
        LONGS.set(array, at, value);
    }

    /** Adds UTF-8, in which half a surrogate pair is a character like any other. */
    public void addCodePoint(int c) {
        int following = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
        add(following == 0 ? c : (0xFF80 >> following) | (c >> (6 * following)));
        while (--following >= 0) {
            add(0x80 | ((c >> (6 * following)) & 0x3F));
        }
    }

    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** The eight bytes from {@code at} on, with zeros for those from {@code end} on. Needs padding. */
    public static long wordAt(byte[] bytes, int at, int end) {
        int length = end - at;
        return length >= Long.BYTES ? longAt(bytes, at) : length <= 0 ? 0 : longAt(bytes, at) & ~(-1L >>> (8 * length));
    }
}
