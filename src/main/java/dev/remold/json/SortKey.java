package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Writes values as bytes whose unsigned order is that of {@link Ordering#compare}. Equal values have equal bytes, and
 * no key is the start of another. Not thread-safe.
 */
public final class SortKey {
    private static final int END = 0;
    private static final int NULL = 1;
    private static final int FALSE = 2;
    private static final int TRUE = 3;
    private static final int NAN = 4;
    private static final int NUMBER = 5;
    private static final int STRING = 6;
    private static final int ARRAY = 7;
    private static final int OBJECT = 8;

    private final Bytes out;
    private boolean holdsNan;

    public SortKey(Bytes out) {
        this.out = out;
    }

    public void write(JsonNode key) {
        holdsNan = false;
        value(key);
        out.add(holdsNan ? 1 : 0);
    }

    /** Whether two written keys belong to one group. One that holds NaN differs even from itself. */
    public static boolean same(byte[] a, int aStart, int aEnd, byte[] b, int bStart, int bEnd) {
        return Arrays.equals(a, aStart, aEnd, b, bStart, bEnd) && a[aEnd - 1] == 0;
    }

    private void value(JsonNode value) {
        if (value instanceof LazyText text && (text.flags & Tape.ESCAPED) == 0) {
            out.add(STRING);
            out.add(text.bytes, text.start + 1, text.end - text.start - 2);
            out.add(END);
            return;
        }
        switch (Json.type(value)) {
            case STRING -> text(value.textValue());
            case NUMBER -> number(value);
            case BOOLEAN -> out.add(value.booleanValue() ? TRUE : FALSE);
            case ARRAY -> array(JsonArray.of(value));
            case OBJECT -> object(JsonObject.of(value));
            default -> out.add(NULL);
        }
    }

    private void array(JsonArray array) {
        out.add(ARRAY);
        for (int i = 0; i < array.size(); i++) {
            value(array.value(i));
        }
        out.add(END);
    }

    private void object(JsonObject object) {
        String[] names = Ordering.sortedNames(object);
        out.add(OBJECT);
        for (String name : names) {
            text(name);
        }
        out.add(END);
        for (String name : names) {
            value(object.path(name));
        }
    }

    /** UTF-8, with the bytes 0 and 1 escaped so that 0 can end it. */
    private void text(String text) {
        out.add(STRING);
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c <= 1) {
                out.add(1);
                out.add(c + 1);
            } else {
                out.addCodePoint(c);
            }
            i += Character.charCount(c);
        }
        out.add(END);
    }

    /** The nearest double, then on which side of it the number lies, and only if it does, all its digits. */
    private void number(JsonNode number) {
        double nearest = Numbers.toDouble(number) + 0.0;
        if (Double.isNaN(nearest)) {
            holdsNan = true;
            out.add(NAN);
            return;
        }
        long bits = Double.doubleToRawLongBits(nearest);
        out.add(NUMBER);
        out.addLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
        int side = Numbers.fitsDouble(number) ? 0 : Integer.signum(Numbers.compare(number, new DoubleNode(nearest)));
        out.add(1 + side);
        if (side != 0) {
            digits(number.decimalValue());
        }
    }

    private void digits(BigDecimal exact) {
        int flip = exact.signum() < 0 ? -1 : 0;
        out.addLong(((long) exact.precision() - exact.scale()) ^ Long.MIN_VALUE ^ flip);
        String digits = exact.unscaledValue().abs().toString();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = 0; i < end; i++) {
            out.add(digits.charAt(i) ^ flip);
        }
        out.add(END ^ flip);
    }
}
