package dev.remold.json;

/** Reads and writes up to eight decimal digits as one word. A loop over them would be mispredicted for each number. */
final class Digits {
    /** The least number that does not fit. */
    static final int LIMIT = 100_000_000;

    private static final long ZEROS = 0x3030303030303030L;

    private Digits() {}

    /** Has its lowest set bit in the first byte that is no digit; zero when there is none. */
    static long others(long word) {
        return ((word ^ ZEROS) | ((word ^ ZEROS) + 0x7676767676767676L)) & 0x8080808080808080L;
    }

    /** The value of one to eight digits. Negative for other bytes, for more, and too near the array's end. */
    static long read(byte[] bytes, int start, int end) {
        if (end - start > 8 || start + 8 > bytes.length) {
            return -1;
        }
        long digits = (Words.get(bytes, start) ^ ZEROS) << (64 - 8 * (end - start));
        if (others(digits ^ ZEROS) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** Writes a number from zero to below {@link #LIMIT}, and gives its end. Needs room for eight bytes. */
    static int write(int value, byte[] out, int at) {
        long digits = spread(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Words.set(out, at, (digits | ZEROS) >>> (8 * leadingZeros));
        return at + 8 - leadingZeros;
    }

    /** Writes a point and a fraction, with at least one digit and no needless zero. Needs room for nine bytes. */
    static int writeMillionths(int millionths, byte[] out, int at) {
        long digits = spread(millionths * 100);
        out[at] = '.';
        Words.set(out, at + 1, digits | ZEROS);
        return at + 9 - (Long.numberOfLeadingZeros(digits | 1) >>> 3);
    }

    /** One digit in each byte, the first in the lowest. The products and shifts divide by 100 and by 10. */
    private static long spread(int value) {
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }
}
