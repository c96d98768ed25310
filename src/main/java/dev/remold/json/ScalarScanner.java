package dev.remold.json;

/** Validates one string, number or word in padded bytes, and gives its end. Not thread-safe. */
final class ScalarScanner {
    /** More would not fit the scale of a {@code BigDecimal}. */
    private static final int MAX_EXPONENT_DIGITS = 9;

    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736c6166L;
    private static final long NULL = 0x6c6c756eL;

    /** The {@link Tape} kind and flags of the last value. */
    int head;

    int numberOrWord(byte[] in, int start) {
        if (in[start] > '9') {
            head = word(in, start);
            return start + (head == Tape.FALSE ? 5 : 4);
        }
        int end = integerPart(in, start);
        if (in[end] == '.' || (in[end] | 0x20) == 'e') {
            head = Tape.FLOAT;
            return fractionAndExponent(in, end);
        }
        head = Tape.INTEGER;
        return end;
    }

    /** The position of the next quote, backslash, control or non-ASCII byte. */
    static int plainRun(byte[] in, int from) {
        int at = from;
        long special;
        while ((special = Words.special(Words.get(in, at))) == 0) {
            at += 8;
        }
        return at + (Long.numberOfTrailingZeros(special) >>> 3);
    }

    /** Passes a string from the end of its first {@link #plainRun}. */
    int restOfString(byte[] in, int from) {
        head = Tape.STRING;
        int at = from;
        for (byte next = in[at]; next != '"'; next = in[at]) {
            if (next < 0) {
                do {
                    at = multibyte(in, at);
                } while (in[at] < 0);
            } else if (next == '\\') {
                at = escape(in, at);
            } else {
                throw new SyntaxFault("the string to go on or end with '\"'", at);
            }
            at = plainRun(in, at);
        }
        return at + 1;
    }

    /** Passes one UTF-8 sequence, refusing overlong forms, surrogates and anything above U+10FFFF. */
    private static int multibyte(byte[] in, int at) {
        int lead = in[at] & 0xFF;
        int second = in[at + 1] & 0xFF;
        if (lead >= 0xC2 && lead <= 0xDF && (second & 0xC0) == 0x80) {
            return at + 2;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead >= 0xE0
                && lead <= 0xF4
                && second >= least
                && second <= most
                && (in[at + 2] & 0xC0) == 0x80
                && (in[at + length - 1] & 0xC0) == 0x80) {
            return at + length;
        }
        int fault = at;
        for (int i = length - 1; i > 0; i--) {
            fault = in[at + i] == 0 ? at + i : fault;
        }
        throw new SyntaxFault("UTF-8 text", fault);
    }

    private int escape(byte[] in, int at) {
        head |= Tape.ESCAPED;
        byte letter = in[at + 1];
        if (letter == '"'
                || letter == '\\'
                || letter == 'n'
                || letter == 'r'
                || letter == 't'
                || letter == 'b'
                || letter == 'f') {
            return at + 2;
        }
        head |= Tape.REWRITE;
        if (letter == '/') {
            return at + 2;
        }
        if (letter != 'u') {
            throw new SyntaxFault("an escape such as \\n or \\u00e9", at + 1, "write a backslash as \\\\");
        }
        char unit = hexUnit(in, at + 2);
        if (!Character.isSurrogate(unit)) {
            return at + 6;
        }
        int second = at + 6;
        if (Character.isHighSurrogate(unit)
                && in[second] == '\\'
                && in[second + 1] == 'u'
                && Character.isLowSurrogate(hexUnit(in, second + 2))) {
            return second + 6;
        }
        int fault = in[second] == 0 ? second : in[second + 1] == 0 ? second + 1 : at;
        throw new SyntaxFault("both halves of a surrogate pair", fault, "half a pair is no character; remove it");
    }

    static char hexUnit(byte[] in, int from) {
        int unit = 0;
        for (int at = from; at < from + 4; at++) {
            int digit = Character.digit(in[at], 16);
            if (digit < 0) {
                throw new SyntaxFault("four hexadecimal digits", at);
            }
            unit = unit << 4 | digit;
        }
        return (char) unit;
    }

    private static int integerPart(byte[] in, int start) {
        int at = in[start] == '-' ? start + 1 : start;
        if (in[at] != '0') {
            return digits(in, at, at == start ? "a value" : "a digit");
        }
        if (isDigit(in[at + 1])) {
            throw new SyntaxFault("no digit after a leading zero", at + 1, "put a code such as 007 in double quotes");
        }
        return at + 1;
    }

    private static int fractionAndExponent(byte[] in, int from) {
        int at = in[from] == '.' ? digits(in, from + 1, "a digit") : from;
        if ((in[at] | 0x20) != 'e') {
            return at;
        }
        int first = in[at + 1] == '+' || in[at + 1] == '-' ? at + 2 : at + 1;
        int end = digits(in, first, "a digit");
        if (end - first > MAX_EXPONENT_DIGITS) {
            throw new SyntaxFault("an exponent of at most " + MAX_EXPONENT_DIGITS + " digits", first);
        }
        return end;
    }

    private static int digits(byte[] in, int from, String expected) {
        int at = from;
        long others;
        while ((others = Digits.others(Words.get(in, at))) == 0) {
            at += 8;
        }
        at += Long.numberOfTrailingZeros(others) >>> 3;
        if (at == from) {
            throw new SyntaxFault(expected, at);
        }
        return at;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static int word(byte[] in, int start) {
        long word = Words.get(in, start);
        if ((int) word == NULL) {
            return Tape.NULL;
        }
        if ((int) word == TRUE) {
            return Tape.TRUE;
        }
        if ((word & 0xFF_FFFF_FFFFL) == FALSE) {
            return Tape.FALSE;
        }
        long meant = in[start] == 'n' ? NULL : in[start] == 't' ? TRUE : FALSE;
        int differs = start + (Long.numberOfTrailingZeros(word ^ meant) >>> 3);
        throw new SyntaxFault("a value", in[differs] == 0 ? differs : start);
    }
}
