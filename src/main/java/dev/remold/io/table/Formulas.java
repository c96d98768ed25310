package dev.remold.io.table;

/** What to do with a cell that a spreadsheet would run. */
public enum Formulas {
    REFUSE,
    /** Writes it as it is. */
    KEEP,
    /** Puts an apostrophe before it. */
    MARK;

    /**
     * Whether the text starts with {@code =}, or with {@code +}, {@code -} or {@code @} and goes on to a function call,
     * {@code |} or {@code !}. Spreadsheets pass over leading tabs and line breaks.
     */
    static boolean isFormula(byte[] text, int start, int end) {
        int first = start;
        while (first < end && text[first] >= 0 && text[first] < ' ') {
            first++;
        }
        if (first == end || (text[first] != '+' && text[first] != '-' && text[first] != '@')) {
            return first < end && text[first] == '=';
        }
        boolean inName = false;
        for (int at = first + 1; at < end; at++) {
            byte next = text[at];
            if (next == '|' || next == '!' || (next == '(' && inName)) {
                return true;
            }
            inName = next < 0
                    || Character.isLetter(next)
                    || (inName && (Character.isDigit(next) || next == '.' || next == '_'));
        }
        return false;
    }
}
