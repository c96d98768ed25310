package dev.remold.convert;

import org.jspecify.annotations.Nullable;

/**
 * Numbers as Python reads them from text: space around, a sign, digits of any script, and single underscores between
 * digits. The results are in ASCII, without leading zeros.
 */
final class NumberSpelling {
    /** An exponent is cut to this many nines, which is still beyond any double but within {@code BigDecimal}. */
    private static final int EXPONENT_DIGITS = 9;

    private final Cursor in;
    private final String sign;

    private NumberSpelling(String text) {
        in = new Cursor(PythonText.strip(text, null));
        sign = sign();
    }

    /** The digits of an integer, behind a minus if it is negative. Null when the text is no integer. */
    static @Nullable String integer(String text, int base) {
        NumberSpelling spelling = new NumberSpelling(text);
        String prefix = base == 16 ? "0x" : base == 8 ? "0o" : base == 2 ? "0b" : null;
        if (prefix != null && spelling.in.takeIgnoringCase(prefix)) {
            spelling.in.take('_');
        }
        String digits = spelling.digits(base);
        if (digits.isEmpty() || !spelling.in.atEnd()) {
            return null;
        }
        String magnitude = withoutLeadingZeros(digits);
        return magnitude.equals("0") ? magnitude : spelling.sign + magnitude;
    }

    /** The JSON token of an integer or a float, or null when the text is neither. */
    static @Nullable String decimal(String text) {
        return new NumberSpelling(text).token();
    }

    private @Nullable String token() {
        String whole = digits(10);
        String fraction = in.take('.') ? digits(10) : "";
        if (whole.isEmpty() && fraction.isEmpty()) {
            return null;
        }
        StringBuilder token = new StringBuilder(sign).append(withoutLeadingZeros(whole));
        if (!fraction.isEmpty()) {
            token.append('.').append(fraction);
        }
        if (in.takeIgnoringCase("e")) {
            token.append('e').append(sign());
            String exponent = digits(10);
            if (exponent.isEmpty()) {
                return null;
            }
            exponent = withoutLeadingZeros(exponent);
            token.append(exponent.length() > EXPONENT_DIGITS ? "9".repeat(EXPONENT_DIGITS) : exponent);
        }
        return in.atEnd() ? token.toString() : null;
    }

    private String sign() {
        return in.take('+') || !in.take('-') ? "" : "-";
    }

    private String digits(int base) {
        StringBuilder digits = new StringBuilder();
        while (true) {
            int at = in.at + (in.peek(0) == '_' && !digits.isEmpty() ? 1 : 0);
            int codePoint = at < in.text.length() ? in.text.codePointAt(at) : ' ';
            int digit = codePoint < 0x80 || Character.isDigit(codePoint) ? Character.digit(codePoint, base) : -1;
            if (digit < 0) {
                return digits.toString();
            }
            digits.append(Character.forDigit(digit, base));
            in.at = at + Character.charCount(codePoint);
        }
    }

    private static String withoutLeadingZeros(String digits) {
        String rest = PythonText.lstrip(digits, "0");
        return rest.isEmpty() ? "0" : rest;
    }
}
