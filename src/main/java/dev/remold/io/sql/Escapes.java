package dev.remold.io.sql;

import dev.remold.spi.DataException;
import java.util.Arrays;
import java.util.HexFormat;

/** What a backslash means in a string. */
enum Escapes {
    /** The dump has not shown it yet, so a backslash is refused. */
    UNKNOWN("", ""),
    NONE("", ""),
    MYSQL("0bnrtZ", "\0\b\n\r\t\032"),
    /** In {@code E'...'}. */
    POSTGRES("bfnrt", "\b\f\n\r\t"),
    /** In the rows of COPY. */
    COPY("bfnrtv", "\b\f\n\r\t\013");

    private final String letters;
    private final String meanings;

    Escapes(String letters, String meanings) {
        this.letters = letters;
        this.meanings = meanings;
    }

    boolean isActive() {
        return !letters.isEmpty();
    }

    /** The bytes that a string's content stands for. {@code quote} is doubled in it; -1 if nothing is. */
    byte[] undo(byte[] bytes, int start, int end, int quote) {
        byte[] plain = new byte[end - start];
        int length = 0;
        for (int at = start; at < end; ) {
            int value = bytes[at++] & 0xFF;
            if (value == quote) {
                at++;
            } else if (value == '\\' && isActive()) {
                if (at == end) {
                    throw new DataException("a value ends in a lone backslash", "double it, or join the row's lines");
                }
                value = bytes[at++] & 0xFF;
                int letter = letters.indexOf(value);
                if (letter >= 0) {
                    value = meanings.charAt(letter);
                } else if (this == MYSQL) {
                    if (value == '%' || value == '_') {
                        plain[length++] = '\\';
                    }
                } else if (this == POSTGRES && (value == 'u' || value == 'U')) {
                    throw new DataException(
                            "a value has a Unicode escape, which no dump writes", "write the character itself");
                } else if (value >= '0' && value <= '7') {
                    value -= '0';
                    for (int last = Math.min(end, at + 2); at < last && bytes[at] >= '0' && bytes[at] <= '7'; ) {
                        value = value * 8 + bytes[at++] - '0';
                    }
                } else if (value == 'x' && at < end && HexFormat.isHexDigit(bytes[at] & 0xFF)) {
                    value = HexFormat.fromHexDigit(bytes[at++]);
                    if (at < end && HexFormat.isHexDigit(bytes[at] & 0xFF)) {
                        value = value * 16 + HexFormat.fromHexDigit(bytes[at++]);
                    }
                }
            }
            plain[length++] = (byte) value;
        }
        return length == plain.length ? plain : Arrays.copyOf(plain, length);
    }
}
