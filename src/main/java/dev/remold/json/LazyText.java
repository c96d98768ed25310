package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A string that is still its token, quotes included. */
final class LazyText extends StringNode {
    private static final long serialVersionUID = 1;

    final byte[] bytes;
    final int start;
    final int end;
    final int flags;
    private @Nullable String text;

    LazyText(byte[] bytes, int start, int end, int flags) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.flags = flags;
    }

    @Override
    public String textValue() {
        String decoded = text;
        if (decoded == null) {
            decoded = decode(bytes, start, end, flags);
            text = decoded;
        }
        return decoded;
    }

    static String decode(byte[] bytes, int start, int end, int flags) {
        if ((flags & Tape.ESCAPED) == 0) {
            return new String(bytes, start + 1, end - start - 2, UTF_8);
        }
        StringBuilder text = new StringBuilder(end - start);
        int run = start + 1;
        int at = run;
        while (at < end - 1) {
            if (bytes[at] != '\\') {
                at++;
                continue;
            }
            text.append(new String(bytes, run, at - run, UTF_8)).append(escaped(bytes, at));
            at += bytes[at + 1] == 'u' ? 6 : 2;
            run = at;
        }
        return text.append(new String(bytes, run, at - run, UTF_8)).toString();
    }

    /** The character that the escape at this backslash stands for. */
    static char escaped(byte[] bytes, int at) {
        return switch (bytes[at + 1]) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'u' -> ScalarScanner.hexUnit(bytes, at + 2);
            default -> (char) bytes[at + 1];
        };
    }

    /** Compares bytes as far as they are plain ASCII, which mostly settles it. */
    boolean startsWith(String prefix) {
        for (int i = 0; i < prefix.length(); i++) {
            byte next = bytes[start + 1 + i];
            if (next < 0 || next == '\\') {
                return textValue().startsWith(prefix);
            }
            if (next != prefix.charAt(i) || next == '"') {
                return false;
            }
        }
        return true;
    }
}
