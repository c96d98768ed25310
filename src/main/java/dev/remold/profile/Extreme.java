package dev.remold.profile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import java.util.Arrays;

/** The least or the greatest of some numbers or ISO dates, as it was written. */
final class Extreme {
    private final int direction;
    private final boolean numeric;
    private double rank;
    private byte[] bytes = new byte[0];
    private int length;

    /** @param direction -1 for the least, 1 for the greatest */
    Extreme(int direction, boolean numeric) {
        this.direction = direction;
        this.numeric = numeric;
        this.rank = direction * Double.NEGATIVE_INFINITY;
    }

    /** Offers a value whose order {@code roughRank} tells, unless two ranks are equal. */
    void offer(double roughRank, byte[] token, int from, int to) {
        if (direction < 0 ? roughRank <= rank : roughRank >= rank) {
            consider(roughRank, token, from, to);
        }
    }

    void offer(Extreme other) {
        if (other.length > 0) {
            offer(other.rank, other.bytes, 0, other.length);
        }
    }

    private void consider(double roughRank, byte[] token, int from, int to) {
        if (roughRank != rank || length == 0 || compareExactly(token, from, to) * direction > 0) {
            rank = roughRank;
            length = to - from;
            if (bytes.length < length) {
                bytes = new byte[length];
            }
            System.arraycopy(token, from, bytes, 0, length);
        }
    }

    /** Equal numbers go by their spelling, so that the order of the input does not decide. */
    private int compareExactly(byte[] token, int from, int to) {
        int spelling = Integer.signum(Arrays.compare(token, from, to, bytes, 0, length));
        if (spelling == 0 || !numeric) {
            return spelling;
        }
        int value = Numbers.compare(
                NumberLiteral.of(new String(token, from, to - from, ISO_8859_1)), NumberLiteral.of(text()));
        return value == 0 ? spelling : Integer.signum(value);
    }

    /** Empty when nothing was offered. */
    String text() {
        return new String(bytes, 0, length, ISO_8859_1);
    }
}
