package dev.remold.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes keys, strings and numbers in their output form. */
public abstract sealed class TokenWriter extends OutputBuffer permits JsonWriter {
    private static final int NAMES = 512;

    /** The first key met for each hash. It gets its room only once the writer has proved to be long-lived. */
    private @Nullable Key[] names = new Key[1];

    private long misses;

    public final void newLine(int level) {
        reserve(1 + 2L * level);
        buffer[size++] = '\n';
        Arrays.fill(buffer, size, size + 2 * level, (byte) ' ');
        size += 2 * level;
    }

    /** Writes a key and its colon. The same few come again and again, so their bytes are kept. */
    final void name(String name) {
        int slot = name.hashCode() & (names.length - 1);
        Key known = names[slot];
        if (known != null && known.isNamed(name, name.hashCode())) {
            key(known);
            return;
        }
        int start = size;
        string(name);
        if (++misses > NAMES && names.length < NAMES) {
            names = new Key[NAMES];
        } else if (known == null && names.length == NAMES) {
            names[slot] = new Key(Arrays.copyOfRange(buffer, start, size), name, 0, 0);
        }
        buffer[size++] = ':';
    }

    final void key(Key key) {
        if (key.token.length <= 16) {
            reserve(16);
            Words.set(buffer, size, key.firstWord);
            Words.set(buffer, size + 8, key.secondWord);
            size += key.token.length;
        } else {
            raw(key.token, 0, key.token.length);
        }
        buffer[size++] = ':';
    }

    final void token(byte[] bytes, int start, int end, int flags) {
        if ((flags & Tape.REWRITE) == 0) {
            raw(bytes, start, end);
        } else {
            reescape(bytes, start, end);
        }
    }

    /** Copies a string token with its escapes in output form, which is never longer. */
    private void reescape(byte[] bytes, int start, int end) {
        reserve(end - start);
        int at = start;
        while (at < end) {
            if (bytes[at] != '\\') {
                buffer[size++] = bytes[at++];
                continue;
            }
            char unit = LazyText.escaped(bytes, at);
            at += bytes[at + 1] == 'u' ? 6 : 2;
            if (Character.isHighSurrogate(unit)) {
                codePoint(Character.toCodePoint(unit, LazyText.escaped(bytes, at)));
                at += 6;
            } else {
                codePoint(unit);
            }
        }
    }

    final void string(String text) {
        int length = text.length();
        reserve(length);
        byte[] out = buffer;
        int at = size;
        out[at++] = '"';
        int i = 0;
        for (char c; i < length && (c = text.charAt(i)) >= ' ' && c < 0x80 && c != '"' && c != '\\'; i++) {
            out[at++] = (byte) c;
        }
        size = at;
        if (i < length) {
            restOfString(text, i);
        }
        buffer[size++] = '"';
    }

    private void restOfString(String text, int from) {
        int i = from;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                throw new DataException(
                        "a string holds half of a surrogate pair, which UTF-8 cannot express",
                        "cut strings between characters, not inside one");
            }
            reserve(6);
            codePoint(c);
            i += Character.charCount(c);
        }
    }

    private void codePoint(int c) {
        if (c >= 0x80) {
            int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            buffer[size++] = (byte) ((0xFF80 >> following) | (c >> (6 * following)));
            for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
                buffer[size++] = (byte) (0x80 | ((c >> shift) & 0x3F));
            }
        } else if (c >= ' ' && c != '"' && c != '\\') {
            buffer[size++] = (byte) c;
        } else {
            int known = "\"\\\n\r\t\b\f".indexOf(c);
            buffer[size++] = '\\';
            if (known >= 0) {
                buffer[size++] = (byte) "\"\\nrtbf".charAt(known);
            } else {
                ascii((c < 0x10 ? "u000" : "u00") + Integer.toHexString(c));
            }
        }
    }

    final void number(JsonNode number) {
        if (Numbers.isLong(number)) {
            integer(number.longValue());
        } else if (number.isFloat()) {
            floating(Numbers.toDouble(number));
        } else {
            ascii(number.asText());
            if (number.isBigDecimal() && number.decimalValue().scale() == 0) {
                ascii(".0");
            }
        }
    }

    final void integer(long value) {
        reserve(20);
        if (value > -Digits.LIMIT && value < Digits.LIMIT) {
            size = Digits.write((int) Math.abs(value), buffer, afterSign(value));
        } else {
            size = NumberOutput.outputLong(value, buffer, size);
        }
    }

    /** Writes a minus if the highest bit is set, without a branch. */
    private int afterSign(long bits) {
        buffer[size] = '-';
        return size + (int) (bits >>> 63);
    }

    final void floating(double value) {
        double magnitude = Math.abs(value);
        long millionths = (long) (magnitude * 1e6 + 0.5);
        // At most 15 digits that read back as the value are its shortest form, less their trailing zeros.
        if (magnitude >= 1e-5 && magnitude < Digits.LIMIT && (double) millionths / 1e6 == magnitude) {
            reserve(20);
            int point =
                    Digits.write((int) (millionths / 1_000_000), buffer, afterSign(Double.doubleToRawLongBits(value)));
            size = Digits.writeMillionths((int) (millionths % 1_000_000), buffer, point);
        } else if (Double.isFinite(value)) {
            ascii(Doubles.toJson(value));
        } else {
            throw new DataException("JSON has no number " + value, "replace it with null or a string");
        }
    }

    final void ascii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            buffer[size++] = (byte) text.charAt(i);
        }
    }
}
